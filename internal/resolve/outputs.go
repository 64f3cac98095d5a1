package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/inherit"
)

// Resolved is the whole plan, of which each output gets its part.
type Resolved struct {
	*handoff.Plan
	// DescribedBy gives, by agent name, the tile from which a description was derived.
	DescribedBy map[string]*handoff.Tile
	// Shares are what the agents inherit, on the targets of the run.
	Shares inherit.Shares

	alwaysOnDemand []*handoff.Section
	hooked         map[string][]*handoff.Agent   // By target.
	served         map[config.Name]*handoff.Tile // The tiles that outputs' options name.
	servedOnly     map[*handoff.Tile]bool        // Those of them that nothing else draws on.
}

// pickForOutputs looks up the agents and tiles that the outputs name. It comes
// after all other picks.
func (r *resolver) pickForOutputs(plan *Resolved, agents []*config.Agent) {
	plan.served, plan.servedOnly = map[config.Name]*handoff.Tile{}, map[*handoff.Tile]bool{}
	for target, outputs := range r.Config.Targets {
		for _, output := range outputs {
			r.checkAgentsOf(target, output, agents)
			for _, name := range slices.Concat(slices.Collect(maps.Values(output.Tiles))...) {
				t := r.tile("target "+target, name)
				if t == nil {
					continue
				}
				plan.served[name] = &t.Tile
				if r.used[t] == nil {
					r.used[t], plan.servedOnly[&t.Tile] = &parts{}, true
				}
			}
		}
	}
}

func (r *resolver) checkAgentsOf(target string, output config.Output, agents []*config.Agent) {
	for _, name := range output.Agents {
		i := slices.IndexFunc(agents, func(a *config.Agent) bool { return strings.EqualFold(a.Name, name.Text) })
		switch {
		case i < 0:
			r.Config.Choose(r.problems.Errorf(name.Pos, "target %s: no agent %q", target, name.Text), name, agentNames(agents))
		case agents[i].Targets != nil && !slices.Contains(agents[i].Targets, target):
			r.problems.Errorf(name.Pos, "target %s: the agent %q leaves this target out", target, name.Text).
				Hint("add %s to the agent's `targets`, or remove the agent here", target)
		}
	}
}

func agentNames(agents []*config.Agent) (names []string) {
	for _, a := range agents {
		names = append(names, a.Name)
	}
	return names
}

// ForOutput returns what one output's generator gets: its part of the plan with what
// the agents inherit, and its options with the full names of the tiles that they list.
func (p *Resolved) ForOutput(target string, output config.Output) (*handoff.Plan, generators.Options) {
	plan, options := p.For(target), maps.Clone(output.Options)
	plan.Agents = slices.DeleteFunc(plan.Agents, func(a *handoff.Agent) bool { return !output.Holds(a.Name) })

	for i, a := range plan.Agents {
		plan.Agents[i] = p.Shares.Apply(a, target)
	}
	needed := map[*handoff.Tile]bool{}
	for option, names := range output.Tiles {
		full := []string{}
		for _, name := range names {
			if t := p.served[name]; t != nil && !slices.Contains(full, t.Name) {
				full, needed[t] = append(full, t.Name), true
			}
		}
		options[option] = full
	}
	for _, a := range plan.Agents {
		for _, s := range slices.Concat(a.Sections, a.OnDemand) {
			needed[s.Tile] = true
		}
	}
	plan.Tiles = slices.DeleteFunc(slices.Clone(plan.Tiles), func(t *handoff.Tile) bool {
		return !needed[t] && (output.Agents != nil || p.servedOnly[t])
	})
	return plan, options
}
