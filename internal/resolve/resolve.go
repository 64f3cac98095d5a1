// Package resolve turns a configuration and a catalog of tiles into the plan:
// it looks names up, orders the sections and enforces the budgets.
package resolve

import (
	"cmp"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
)

// Input is what a plan is made from.
type Input struct {
	Config  *config.Config
	Catalog *source.Catalog
	// Locked reports whether the last generation used a tile.
	Locked func(name string) bool
	// Idle reports whether the last generation saw that a tile, as it is listed, gives no agent.
	Idle func(name, listed string) bool
	// BuiltIn are names that an agent made for a tile must not take.
	BuiltIn []string
	// Only, if set, is the one agent to resolve. No other's tiles are read.
	Only string
	// Targets are the names of the targets that the plan is for.
	Targets []string
	// NeedsFiles reports whether a target needs the files of an agent's pieces, or
	// of its skills on demand. It may be nil.
	NeedsFiles func(agent *handoff.Agent, onDemand bool) bool
	// GetsUnasked reports whether an agent that is adopted in place gets a file from its
	// client. It may be nil if none is adopted.
	GetsUnasked func(agent *handoff.Agent, file string) bool
	// Hooks are those of the targets that can have one, by name.
	Hooks map[string]Hook
	// MayBeEmpty accepts a plan with nothing to deliver.
	MayBeEmpty bool
}

type resolver struct {
	Input
	finder
	problems    diag.List
	used        map[*source.Tile]*parts
	describedBy map[string]*handoff.Tile
	hooked      map[string][]*handoff.Agent // By target.
}

// Plan resolves the input. With errors, the plan holds what could be resolved.
func Plan(in Input) (*Resolved, diag.List) {
	r := &resolver{Input: in, used: map[*source.Tile]*parts{}, describedBy: map[string]*handoff.Tile{}, hooked: map[string][]*handoff.Agent{}}
	r.finder = finder{config: in.Config, catalog: in.Catalog, problems: &r.problems}
	plan := r.plan()
	return plan, r.problems.WithCode(diag.Name)
}

func (r *resolver) plan() *Resolved {
	in := r.Input
	plan := &Resolved{Plan: &handoff.Plan{Command: in.Config.Command}, DescribedBy: r.describedBy, hooked: r.hooked}
	agents, ok := r.agents()
	if !ok {
		return plan
	}

	always := r.pick("always", in.Config.Always)
	picks := make([]picked, len(agents))
	for i, a := range agents {
		picks[i] = r.pickAgent(a)
	}
	if in.Only == "" {
		r.pickForOutputs(plan, agents)
	}
	plan.Tiles = r.load()

	everyone := r.choose(always, choice{})
	plan.Always, plan.alwaysOnDemand = r.deliver(everyone)
	for i, a := range agents {
		if agent := r.agent(a, picks[i], everyone, always.failed()); agent != nil {
			plan.Agents = append(plan.Agents, agent)
		}
	}
	r.lint(plan.Plan)
	if in.Only == "" {
		r.hookBuiltIn(plan)
		r.readFiles(plan)
		r.checkUnused()
	}
	standsAlone := in.Only == "" && len(plan.Always)+len(plan.served) > 0
	empty := len(plan.Agents) == 0 && !standsAlone
	if empty && !in.MayBeEmpty && !r.problems.Failed() {
		problem := r.problems.Errorf(r.top(), "nothing to deliver: no agent has a rule or a skill").
			Hint("run `tessl install`, or name tiles, agents or `sources` in %s", config.Files[0])
		if len(in.Config.Adopt) > 0 {
			problem.Message = "nothing to deliver: `adopt` gives no agent"
			problem.Hint("run `skillgen audit` to see why, and remove the `!` line of a file once it is repaired")
		}
	}
	return plan
}

// top is the place for a problem with the project as a whole.
func (r *resolver) top() diag.Pos { return diag.Pos{File: cmp.Or(r.Config.File, layout.TesslProject)} }

func (r *resolver) agents() (agents []*config.Agent, ok bool) {
	agents = r.Config.Agents
	if r.Config.PerTile {
		agents = perTile(r.Catalog, r.BuiltIn)
		if len(agents) > config.MaxAgents {
			r.problems.Add(config.TooManyAgents(r.top(), len(agents)))
			return nil, false
		}
	}
	if r.Only == "" {
		return agents, true
	}
	for _, a := range agents {
		if strings.EqualFold(a.Name, r.Only) {
			return []*config.Agent{a}, true
		}
	}
	problem := r.problems.Errorf(r.top(), "no agent %q", r.Only).Hint("%s", diag.Choose(r.Only, agentNames(agents)))
	if r.Config.PerTile {
		r.blameMissing(problem)
	}
	return nil, false
}

// load reads the used tiles, on all cores, and returns them by name.
func (r *resolver) load() (tiles []*handoff.Tile) {
	par.Each(r.Catalog.Tiles, func(_ int, t *source.Tile) {
		if parts := r.used[t]; parts != nil {
			parts.load(t, r.Catalog, r.Config.Bundle.Text)
		} else if r.Only == "" && t.Wanted() {
			t.Open()
		}
	})
	ids := map[string]*source.Tile{}
	for _, t := range r.Catalog.Tiles {
		if r.used[t] == nil {
			continue
		}
		tiles = append(tiles, &t.Tile)
		r.problems.Add(t.Problems.WithCode(diag.Source)...)
		// A verifier ignores the punctuation that opens an ID.
		id := strings.TrimLeft(handoff.ID(strings.Split(t.Name, "/")...), "._/-")
		if id == "" {
			r.problems.Errorf(t.Pos(), "the tile %s has no ASCII letter or digit for its receipts", t.Name).Hint("rename it")
		} else if other := ids[id]; other != nil {
			r.problems.Errorf(t.Pos(), "the tiles %s and %s would have the same receipt ID", other.Name, t.Name).Hint("rename one")
		}
		ids[id] = t
	}
	return tiles
}

// checkUnused reports the broken and missing tiles that no agent uses. One that
// the lock lists is an error, or its agent's files would vanish with it.
func (r *resolver) checkUnused() {
	inClone := r.Catalog.HasBundled()
	for _, t := range r.Catalog.Tiles {
		if r.used[t] != nil || !t.Wanted() || !t.Problems.Failed() {
			continue
		}
		fatal := t.Origin == source.WorkingTree && r.Config.PerTile || r.Locked(t.Name)
		if t.Origin == source.Missing && !fatal && r.Config.Bundle.Text != "" {
			if !r.Config.PerTile || r.Idle(t.Name, t.Dependency.String()) {
				continue // The bundle is enough.
			}
			fatal = inClone // It may be meant to bring an agent.
		}
		for _, problem := range t.Problems.WithCode(diag.Source) {
			eased := *problem // The tile itself stays broken.
			if !eased.Warning && !fatal {
				eased.Warning, eased.Code = true, diag.UnusedTile
			}
			r.problems.Add(&eased)
		}
	}
}
