package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Target is a generator with its outputs.
type Target struct {
	generators.Target
	Generator generators.Generator
	Outputs   []config.Output
}

// PlanFor returns the plan with only the agents that the target's outputs hold.
func (t Target) PlanFor(plan *resolve.Resolved) *handoff.Plan {
	narrow := plan.For(t.Name)
	narrow.Agents = slices.DeleteFunc(narrow.Agents, func(a *handoff.Agent) bool { return !t.holds(a) })
	return narrow
}

func (t Target) holds(a *handoff.Agent) bool {
	if a.Targets != nil && !slices.Contains(a.Targets, t.Name) {
		return false
	}
	return slices.ContainsFunc(t.Outputs, func(output config.Output) bool { return output.Holds(a.Name) })
}

// NeedsFiles reports whether the target's options ask for the files of an agent's
// pieces, or of its skills on demand.
func (t Target) NeedsFiles(a *handoff.Agent, onDemand bool) bool {
	i := slices.IndexFunc(t.Options, func(o generators.Option) bool { return o.Files })
	if i < 0 || !t.holds(a) {
		return false
	}
	return slices.ContainsFunc(t.Outputs, func(output config.Output) bool {
		return output.Holds(a.Name) && (onDemand || output.Options.Bool(t.Options[i].Name))
	})
}

// WholeTiles returns the tiles that the target's programs hold whole: those that its
// option for tiles lists, or else all. A target without such an option holds none.
func (t Target) WholeTiles(plan *resolve.Resolved) []*handoff.Tile {
	i := slices.IndexFunc(t.Options, func(o generators.Option) bool { return o.Tiles })
	if i < 0 {
		return nil
	}
	held := map[*handoff.Tile]bool{}
	for _, out := range t.Outputs {
		narrow, options := plan.ForOutput(t.Name, out)
		listed := options.List(t.Options[i].Name)
		for _, tile := range narrow.Tiles {
			held[tile] = held[tile] || listed == nil || slices.Contains(listed, tile.Name)
		}
	}
	return slices.DeleteFunc(slices.Clone(plan.Tiles), func(tile *handoff.Tile) bool { return !held[tile] })
}

// Targets are all the platforms that a run knows, as one project configures them.
type Targets struct {
	All []Target // One that is not configured has its default output.

	config *config.Config
	only   []string
	stored *lock.Stored
}

// NewTargets returns the targets of a run. If only is set, the run leaves all others alone.
func NewTargets(all []generators.Generator, only []string, c *config.Config, stored *lock.Stored) *Targets {
	ts := &Targets{config: c, only: only, stored: stored}
	for _, g := range all {
		t := Target{Target: g.Target(), Generator: g}
		t.Outputs = c.Targets[t.Name]
		if t.Outputs == nil {
			t.Outputs = []config.Output{{Options: t.WithDefaults(nil)}}
		}
		ts.All = append(ts.All, t)
	}
	return ts
}

// Get returns a target. A name that only the lock knows gives one with nothing else.
func (ts *Targets) Get(name string) Target {
	for _, t := range ts.All {
		if t.Name == name {
			return t
		}
	}
	return Target{Target: generators.Target{Name: name}}
}

// IsOn reports whether the project has a target, in this run's scope or not.
func (ts *Targets) IsOn(name string) bool {
	if ts.config.Targets != nil {
		return ts.isConfigured(name)
	}
	return ts.isConfigured(name) || slices.Contains(ts.only, name) || ts.stored.Lock().Targets[name] != nil
}

// isConfigured goes by the configuration alone, and by the defaults where that names no target.
func (ts *Targets) isConfigured(name string) bool {
	if ts.config.Targets == nil {
		return slices.Contains(platforms.Defaults, name)
	}
	return ts.config.Targets[name] != nil
}

// InScope reports whether the run may touch a target's files.
func (ts *Targets) InScope(name string) bool { return ts.only == nil || slices.Contains(ts.only, name) }

// Limited reports whether the run leaves some targets alone.
func (ts *Targets) Limited() bool { return ts.only != nil }

// Scope returns the targets whose files the run may touch, on or off.
func (ts *Targets) Scope() []Target {
	return slices.DeleteFunc(slices.Clone(ts.All), func(t Target) bool { return !ts.InScope(t.Name) })
}

// Running returns the targets that the run generates for.
func (ts *Targets) Running() []Target {
	return slices.DeleteFunc(ts.Scope(), func(t Target) bool { return !ts.IsOn(t.Name) })
}

// CheckScope reports each target that the run is limited to, but that the configuration lacks.
func (ts *Targets) CheckScope() (problems diag.List) {
	configured := slices.Sorted(maps.Keys(ts.config.Targets))
	for _, name := range ts.only {
		if ts.config.Targets != nil && !slices.Contains(configured, name) {
			problem := problems.Errorf(diag.Pos{File: ts.config.File}, "--target: %s is not among the configured targets", name).Hint("add it to `targets`")
			if configured != nil {
				problem.Remedy += ", or choose from " + strings.Join(configured, ", ")
			}
		}
	}
	return problems.WithCode(diag.Usage)
}

// Reached returns the plan with the agents of every target that is on, whatever the run's scope.
func (ts *Targets) Reached(plan *resolve.Resolved) *handoff.Plan {
	reached := map[string]bool{}
	for _, t := range ts.All {
		if !ts.IsOn(t.Name) {
			continue
		}
		narrow := t.PlanFor(plan)
		for _, a := range slices.Concat(narrow.Agents, narrow.Hooked) {
			reached[a.Name] = true
		}
	}
	narrow := *plan.Plan
	narrow.Agents = slices.DeleteFunc(slices.Clone(plan.Agents), func(a *handoff.Agent) bool { return !reached[a.Name] })
	for _, a := range plan.BuiltIn() {
		if a.OnDemand != nil { // All else that it gets is in Always.
			narrow.Agents = append(narrow.Agents, a)
		}
	}
	return &narrow
}

// WholeTiles is [Target.WholeTiles] for every target that is on, whatever the run's scope.
func (ts *Targets) WholeTiles(plan *resolve.Resolved) (tiles []*handoff.Tile) {
	for _, t := range ts.All {
		if ts.IsOn(t.Name) {
			tiles = append(tiles, t.WholeTiles(plan)...)
		}
	}
	return tiles
}

// Platforms returns the value of [handoff.Plan.Platforms]. It leaves the run's scope
// aside, so that --target changes no output.
func (ts *Targets) Platforms(agents []*handoff.Agent) map[string][]string {
	found := make(map[string][]string, len(agents))
	for _, t := range ts.All {
		for _, a := range agents {
			atHome := a.Original != nil && a.Original.Home == t.Name
			if atHome || ts.isConfigured(t.Name) && t.holds(a) {
				found[a.Name] = append(found[a.Name], t.Name)
			}
		}
	}
	return found
}

// BuiltInNames returns the names that an agent made for a tile must not take. It
// goes by the default targets, whichever are on, so that turning one on
// never renames an agent.
func BuiltInNames(all []generators.Generator) (names []string) {
	for _, g := range all {
		if target := g.Target(); slices.Contains(platforms.Defaults, target.Name) {
			names = append(names, target.BuiltIn...)
		}
	}
	return names
}
