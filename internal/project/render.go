package project

import (
	"fmt"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Rendered is all that one target makes, in all of its outputs.
type Rendered struct {
	Target
	generators.Output
	Plan *handoff.Plan // With only the agents that its outputs hold.
}

// Render runs the generators, side by side.
func (p *Project) Render(plan *resolve.Resolved) ([]Rendered, diag.List) {
	targets := p.Targets()
	rendered := make([]Rendered, len(targets))
	par.Each(targets, func(i int, t Target) { rendered[i] = t.render(plan) })

	var problems diag.List
	for _, r := range rendered {
		problems.Add(p.finish(slices.Concat(r.Problems, p.warnUnreadable(r)), diag.Generator, r.Plan.Agents)...)
	}
	return rendered, append(problems, p.finish(p.checkReach(plan.Plan, rendered), diag.Config, plan.Agents)...)
}

// PlanFor returns the plan with only the agents that the target's outputs hold.
func (t Target) PlanFor(plan *resolve.Resolved) *handoff.Plan {
	narrow := plan.For(t.Name)
	narrow.Agents = slices.DeleteFunc(narrow.Agents, func(a *handoff.Agent) bool { return !t.holds(a) })
	return narrow
}

func (t Target) holds(a *handoff.Agent) bool {
	return slices.ContainsFunc(t.Outputs, func(output config.Output) bool { return output.Holds(a.Name) })
}

// platformsOf leaves the run's scope aside, so that --target changes no output.
func (p *Project) platformsOf(agents []*handoff.Agent) map[string][]string {
	found := make(map[string][]string, len(agents))
	for _, target := range p.all {
		outputs := p.Config.Targets[target.Name]
		on := outputs != nil || p.Config.Targets == nil && slices.Contains(platforms.Defaults, target.Name)
		for _, a := range agents {
			wanted := a.Targets == nil || slices.Contains(a.Targets, target.Name)
			held := outputs == nil || Target{Outputs: outputs}.holds(a)
			atHome := a.Original != nil && a.Original.Home == target.Name
			if on && wanted && held || atHome {
				found[a.Name] = append(found[a.Name], target.Name)
			}
		}
	}
	return found
}

func (t Target) render(plan *resolve.Resolved) Rendered {
	r := Rendered{Target: t, Plan: t.PlanFor(plan)}
	earlier := map[string]generators.File{}
	for i, output := range t.Outputs {
		out := t.Generator.Generate(plan.ForOutput(t.Name, output))
		out = checkedOutput(t.Name, output.Pos, out)
		r.Deliveries = append(r.Deliveries, out.Deliveries...)
		r.Problems.Add(out.Problems...)
		for _, file := range out.Files {
			first, repeated := earlier[file.Path]
			switch {
			case !repeated:
				r.Files = append(r.Files, file)
			case first.Content.String() != file.Content.String():
				r.Problems.Errorf(output.Pos, "target %s: this output and an earlier one would both write %s", t.Name, file.Path).
					WithCode(diag.Config).Hint("give each output a path of its own, or join the two")
			}
		}
		if i+1 < len(t.Outputs) {
			for _, file := range out.Files {
				earlier[file.Path] = file
			}
		}
	}
	for _, a := range r.Plan.Agents {
		if slices.Contains(t.BuiltIn, a.Name) {
			r.Problems.Errorf(a.Pos, "agent %q: %s has a built-in agent of that name, which would run in its place", a.Name, t.Name).
				WithCode(diag.Name).Hint("give it another name, or leave %s out of its `targets`", t.Name)
		}
	}
	return r
}

// checkReach reports what is configured, but would reach no platform.
func (p *Project) checkReach(plan *handoff.Plan, rendered []Rendered) (problems diag.List) {
	if p.options.Only != nil {
		return nil // The other targets may deliver it.
	}
	hasFiles := slices.ContainsFunc(rendered, func(r Rendered) bool { return len(r.Files) > 0 })
	if len(plan.Agents) == 0 && len(plan.Always) > 0 && len(rendered) > 0 && !hasFiles {
		problems.Errorf(diag.Pos{File: p.Config.File}, "nothing to deliver: there is no agent, and no target has a place for `always` alone").
			Hint("add an agent, or turn on a target's `instructions`")
	}
	reached := map[*handoff.Agent]bool{}
	for _, r := range rendered {
		for _, a := range r.Plan.Agents {
			reached[a] = true
		}
	}
	for _, a := range plan.Agents {
		misspelt := slices.Contains(a.Targets, "")
		atHome := a.Original != nil && a.Original.Home != ""
		if reached[a] || misspelt || atHome || len(rendered) == 0 && a.Targets == nil {
			continue
		}
		warning := problems.Warnf(a.Pos, "agent %q gets no file, because none of its targets is turned on", a.Name).
			WithCode(diag.NoTarget).Hint("add one of them to the top-level `targets`")
		if a.Targets == nil || slices.ContainsFunc(a.Targets, p.configured) {
			warning.Message = fmt.Sprintf("agent %q gets no file, because no output lists it", a.Name)
			warning.Hint("add it to the `agents` of an output under `targets`")
		}
	}
	return problems
}
