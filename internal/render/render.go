// Package render knows which targets a project has, runs their generators, and checks
// what those make.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Result is all that one target makes, in all of its outputs.
type Result struct {
	Target
	generators.Output
	Plan *handoff.Plan // With only the agents that its outputs hold.
	// Owned are the paths that carry an agent's sections, or are named for it. Several
	// agents may own one, and a program's file is no one agent's.
	Owned map[*handoff.Agent][]string
}

// Render runs the generators side by side. It drops the warnings that are allowed.
func (ts *Targets) Render(d *disk.FS, plan *resolve.Resolved) (results []Result, problems diag.List) {
	running := ts.Running()
	results = make([]Result, len(running))
	par.Each(running, func(i int, t Target) { results[i] = t.render(plan) })
	for _, r := range results {
		found := slices.Concat(r.Problems, r.warnUnreadable(d))
		problems.Add(ts.config.Unallowed(found.WithCode(diag.Generator), slices.Concat(r.Plan.Agents, r.Plan.Hooked))...)
	}
	unreached := ts.checkReach(plan.Plan, results)
	return results, append(problems, ts.config.Unallowed(unreached.WithCode(diag.Config), plan.Agents)...)
}

func (t Target) render(plan *resolve.Resolved) Result {
	r := Result{Target: t, Plan: t.PlanFor(plan)}
	planned := make(map[string]*handoff.Agent, len(r.Plan.Agents))
	for _, a := range r.Plan.Agents {
		planned[a.Name] = a
	}
	earlier := map[string]generators.File{}
	for i, output := range t.Outputs {
		out := t.Generator.Generate(plan.ForOutput(t.Name, output))
		out = checkedOutput(t.Name, output.Pos, out)
		for _, d := range out.Deliveries {
			d.Agent = cmp.Or(planned[d.Agent.Name], d.Agent) // The generator may have had a copy, with what it inherits.
			r.Deliveries = append(r.Deliveries, d)
		}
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
	r.Owned = r.ownedFiles()
	return r
}

// checkReach reports what is configured, but would reach no platform.
func (ts *Targets) checkReach(plan *handoff.Plan, rendered []Result) (problems diag.List) {
	if ts.Limited() {
		return nil // The other targets may deliver it.
	}
	hasFiles := slices.ContainsFunc(rendered, func(r Result) bool { return len(r.Files) > 0 })
	if len(plan.Agents) == 0 && len(plan.Always) > 0 && len(rendered) > 0 && !hasFiles {
		problems.Errorf(diag.Pos{File: ts.config.File}, "nothing to deliver: there is no agent, and no target has a place for `always` alone").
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
		if a.Targets == nil || slices.ContainsFunc(a.Targets, ts.IsOn) {
			warning.Message = fmt.Sprintf("agent %q gets no file, because no output lists it", a.Name)
			warning.Hint("add it to the `agents` of an output under `targets`")
		}
	}
	return problems
}

func (r Result) ownedFiles() map[*handoff.Agent][]string {
	owned := make(map[*handoff.Agent][]string, len(r.Plan.Agents))
	for _, d := range r.Deliveries {
		if d.Route == generators.Inlined || d.Route == generators.Preloaded {
			owned[d.Agent] = append(owned[d.Agent], d.Path)
		}
	}
	for _, a := range slices.Concat(r.Plan.Agents, r.Plan.Hooked) {
		for _, place := range r.Places {
			if strings.Contains(place.Pattern, "*") {
				owned[a] = append(owned[a], strings.Replace(place.Pattern, "*", a.Name, 1))
			}
		}
	}
	return owned
}

// warnUnreadable warns of skills on demand that the target's agents could not open.
func (r Result) warnUnreadable(d *disk.FS) (problems diag.List) {
	if !r.HidesIgnored {
		return nil
	}
	pieces := map[string]string{} // By the path that prompts give.
	for _, a := range r.Plan.Agents {
		for _, s := range a.OnDemand {
			pieces[s.Tile.Locate(s.Pieces[0].Path)] = s.Pieces[0].Path
		}
	}
	for name, original := range pieces {
		if rule := d.IgnoredBy(name); rule != "" {
			problems.Warnf(diag.Pos{File: original}, "git ignores this skill on demand (%s), so no agent on %s can read it", rule, r.Name).
				WithCode(diag.GitIgnored).Hint("set `bundle` to a folder that git does not ignore")
		}
	}
	return problems
}
