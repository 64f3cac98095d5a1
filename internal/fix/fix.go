// Package fix plans `audit --fix`. The platforms attach a fix to each finding that has one
// right answer. This package applies those to a preview of the project, audits that, and
// goes on until nothing is left to fix. It keeps no fix that does harm, and writes nothing.
package fix

import (
	"cmp"
	"slices"
	"sort"

	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// Plan is all that a fix changes.
type Plan struct {
	Changes disk.Changes
	Result  *audit.Report // Of the project with the changes.

	disk    *disk.FS
	after   *disk.FS
	applied []applied
	harmful map[id]string // The fixes that were tried and dropped, with the harm that each does.
}

// id tells a fix from others, in any round.
type id struct{ origin, summary string }

type applied struct {
	id
	finding *diag.Problem
}

// maxRounds is more than the faults that one file can have, each hiding the next.
const maxRounds = 20

type planner struct {
	disk    *disk.FS
	options audit.Options
	before  []*audit.Agent
}

// Make plans the fixes of a project.
func Make(d *disk.FS, options audit.Options) *Plan {
	found := audit.Run(d, options)
	plan := &Plan{Changes: disk.Changes{Texts: map[string]string{}}, Result: found, disk: d, after: d, harmful: map[id]string{}}
	for range maxRounds { // Each turn starts as a further run of the command would, so that finds nothing to do.
		p := planner{disk: d, options: options}
		p.before = p.everyone(plan)
		next := p.harmless(plan)
		settled := len(next.applied) == len(plan.applied)
		if plan = next; settled || len(plan.harmful) == 0 {
			break
		}
	}
	return plan
}

// everyone returns the agents of a plan's result, with those of the targets that the run
// is not about, since they share its files.
func (p planner) everyone(plan *Plan) []*audit.Agent {
	if p.options.Only == nil {
		return plan.Result.Agents
	}
	all := p.options
	all.Only = nil
	others := slices.DeleteFunc(audit.Run(plan.after, all).Agents, func(a *audit.Agent) bool { return slices.Contains(p.options.Only, a.Target) })
	return slices.Concat(plan.Result.Agents, others)
}

// harmless adds all the fixes to start but those that do harm, which it finds by halving.
func (p planner) harmless(start *Plan) *Plan {
	harmful := map[id]string{}
	for {
		plan, harm := p.try(start, func(fix id) bool { return harmful[fix] == "" })
		if harm == "" {
			done := *plan
			done.harmful = harmful
			return &done
		}
		var tried []id
		for _, a := range plan.applied[len(start.applied):] {
			if !slices.Contains(tried, a.id) {
				tried = append(tried, a.id)
			}
		}
		culprit := sort.Search(len(tried)-1, func(i int) bool {
			_, found := p.try(start, func(fix id) bool { return slices.Contains(tried[:i+1], fix) })
			harm = cmp.Or(found, harm)
			return found != ""
		})
		harmful[tried[culprit]] = harm
	}
}

// try applies the allowed fixes round by round, and returns the harm that they do, or "".
func (p planner) try(start *Plan, allowed func(id) bool) (*Plan, string) {
	plan := start
	for range maxRounds {
		next := plan.withRound(allowed)
		switch {
		case next != nil:
			plan, next.Result = next, audit.Run(next.after, p.options)
		case plan == start:
			return plan, ""
		default:
			return plan, harm(p.before, p.everyone(plan), start.Changes, plan.Changes)
		}
	}
	return plan, "it would undo another fix"
}

func findings(r *audit.Report) diag.List { return slices.Concat(r.Losses(), r.Warnings()) }

// Count returns how many of an audit's findings have a fix that may be applied.
func Count(d *disk.FS, r *audit.Report) (n int) {
	for _, finding := range findings(r) {
		if fix := diag.FixOf(finding); fix != nil && obstacle(d, fix) == "" {
			n++
		}
	}
	return n
}

// Explain adds to the remedy of each finding that is left why it is, where there is more
// to say than that it has several answers. d is the project that has the findings.
func (p *Plan) Explain(d *disk.FS, left diag.List) {
	for _, finding := range left {
		fix := diag.FixOf(finding)
		if fix == nil {
			continue
		}
		if why := cmp.Or(obstacle(d, fix), p.harmful[p.idOf(fix)]); why != "" {
			finding.Remedy += "; --fix leaves this, because " + why
		}
	}
}

// After returns the project as it is with the changes.
func (p *Plan) After() *disk.FS { return p.after }
