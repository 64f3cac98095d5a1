package render

import (
	"cmp"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
)

// Rival is a hand-written agent file that has the name of one of a target's agents.
// A client runs only one of the two.
type Rival struct {
	Of      *handoff.Agent
	Problem *diag.Problem
}

// CheckRivals reports each [Rival] of the targets' agents.
func (ts *Targets) CheckRivals(d *disk.FS, rendered ...Result) (problems diag.List) {
	known := ts.knownFiles(rendered...)
	for _, r := range rendered {
		for _, rival := range ts.rivals(d, r, known) {
			problems.Add(rival.Problem)
		}
	}
	return problems
}

// Rivals returns those of one target's agents.
func (ts *Targets) Rivals(d *disk.FS, r Result) []Rival { return ts.rivals(d, r, ts.knownFiles(r)) }

// knownFiles returns the outputs and the originals, none of which is a rival.
func (ts *Targets) knownFiles(rendered ...Result) map[string]bool {
	known := map[string]bool{}
	for _, r := range rendered {
		for _, file := range r.Files {
			known[file.Path] = true
		}
	}
	for _, a := range ts.config.Agents {
		if a.Original != nil {
			known[a.Original.Path] = true
		}
	}
	return known
}

func (ts *Targets) rivals(d *disk.FS, r Result, known map[string]bool) (rivals []Rival) {
	roster, ok := r.Generator.(generators.Roster)
	if !ok || len(r.Plan.Agents) == 0 {
		return nil
	}
	agents := make(map[string]*handoff.Agent, len(r.Plan.Agents))
	for _, a := range r.Plan.Agents {
		agents[a.Name] = a
	}
	// A client that reads another's folder prefers its own file to the one there
	// that is named after the same agent.
	skip := func(name string) bool {
		folded := disk.Fold(name) // An agent's own file has no capitals.
		return known[name] || agents[ts.placedAgent(name)] != nil || known[folded] && output.IsOneFile(d, folded, name)
	}
	for _, claim := range roster.Claims(d, skip) {
		if a := agents[claim.Name]; a != nil {
			problem := diag.Errorf(claim.Pos, "this file has the name of agent %q (%s), so %s may run it instead of %s", a.Name, a.Pos, r.Name, r.fileOf(a)).
				WithCode(diag.Name).Hint("give one of the two another name, or delete this file")
			if a.Original != nil && d.SameFile(claim.Pos.File, a.Original.Path) {
				problem.Hint("a link makes the two one file, so keep it: remove the link, or leave %s out of the agent's `targets`", r.Name)
			}
			rivals = append(rivals, Rival{a, problem})
		}
	}
	return rivals
}

// CheckLockedRivals is CheckRivals for the agents and outputs that the lock records.
func (ts *Targets) CheckLockedRivals(d *disk.FS, t Target, record *lock.Record) diag.List {
	declared := map[string]diag.Pos{}
	for _, a := range ts.config.Declared() {
		declared[a.Name] = a.Pos
	}
	r := Result{Target: t, Plan: &handoff.Plan{}}
	for _, a := range record.Agents {
		if a.ByHook != nil {
			continue
		}
		pos := cmp.Or(declared[a.Name], diag.Pos{File: lock.File})
		r.Plan.Agents = append(r.Plan.Agents, &handoff.Agent{Name: a.Name, Pos: pos})
	}
	for name := range record.AllOutputs() {
		r.Files = append(r.Files, generators.File{Path: name})
	}
	return ts.CheckRivals(d, r)
}

// placedAgent returns the agent for which some target would write name, or "".
func (ts *Targets) placedAgent(name string) string {
	for _, target := range ts.All {
		for _, place := range target.Places {
			before, after, _ := strings.Cut(place.Pattern, "*")
			if rest, ok := strings.CutPrefix(name, before); ok && after != "" && strings.HasSuffix(rest, after) {
				return strings.TrimSuffix(rest, after)
			}
		}
	}
	return ""
}

// fileOf returns the path of an agent's own file. The first place is that of agents.
func (r Result) fileOf(a *handoff.Agent) string {
	if len(r.Places) == 0 {
		return "the generated one"
	}
	return strings.Replace(r.Places[0].Pattern, "*", a.Name, 1)
}
