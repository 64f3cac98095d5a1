package scaffold

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// trial is what the draft would give.
type trial struct {
	*project.Project
	text     string
	plan     *resolve.Resolved
	problems diag.List
}

// open returns a trial with no project if the draft cannot be used at all.
func (d *Draft) open() trial {
	text := d.String()
	p, problems := project.Open(d.disk, project.Options{Generators: d.platforms, Draft: text})
	if p == nil {
		return trial{problems: problems}
	}
	plan, found := p.Plan("")
	return trial{p, text, plan, append(problems, found...)}
}

// try adjusts the draft until it generates, and warns of any error that remains.
func (d *Draft) try() {
	t := d.open()
	if t.Project != nil {
		d.noteListed(t)
		d.dropUnusedSources()
		d.deferLarge(t.plan)
		t = d.tryBundle(t)
	}
	if t.Project != nil {
		rendered, problems := t.Render(t.plan)
		for _, r := range rendered {
			problems = slices.DeleteFunc(problems, func(p *diag.Problem) bool { return d.refuseFor(t.Config, r, p) })
			problems.Add(d.spareHandWritten(t, r)...)
		}
		t.problems.Add(problems...)
	}
	for _, problem := range t.problems {
		if !problem.Warning {
			d.problems.Warnf(problem.Pos, "the draft will not generate yet: %s", problem.Message).WithCode(diag.LeftOut).Hint("%s", problem.Remedy)
		}
	}
}

// noteListed notes the listed skills that can be delivered, and excludes the others.
func (d *Draft) noteListed(t trial) {
	broken := map[string]bool{}
	for _, p := range t.problems {
		if !p.Warning || p.Code == diag.EmptyPiece {
			broken["./"+p.Pos.File] = true
		}
	}
	for _, declared := range t.Config.Agents {
		a := d.byName[declared.Name]
		for i, name := range declared.Listed {
			written := a.file.Skills[i].Name // Nothing is excluded yet, so the lists match.
			switch {
			case !source.IsPath(name.Text):
				why, _ := resolve.WhyNotFound(t.Catalog, name, "")
				d.exclude(a, written, name.Pos, why)
			case broken[name.Text]:
				d.exclude(a, written, name.Pos, "is empty or broken")
			default:
				d.listed[path.Dir(name.Text)] = true
			}
		}
	}
}

func (d *Draft) exclude(a *agent, skill string, pos diag.Pos, why string) {
	if slices.Contains(a.missing, skill) {
		return
	}
	a.missing = append(a.missing, skill)
	d.problems.Warnf(pos, "agent %q lists the skill %q, which %s", a.name, skill, why).
		WithCode(diag.LeftOut).Hint("the draft excludes it; add, install or fix the skill, and then remove it from `exclude`")
}

// anyModelsLimit is too large for any target, whatever its own limit. It is about
// 100,000 tokens, which would fill most of a model's context.
const anyModelsLimit = 400_000

// deferLarge puts the skills of a made agent on demand if no target could hold its
// prompt. That takes their text from every target, so one target's limit is no reason.
func (d *Draft) deferLarge(plan *resolve.Resolved) {
	for _, planned := range plan.Agents {
		a := d.byName[planned.Name]
		if a.file != nil || !slices.ContainsFunc(planned.Sections, func(s *handoff.Section) bool { return s.Skill }) {
			continue
		}
		size := planned.SystemPrompt().Len()
		a.onDemand = true
		for _, t := range d.targets {
			switch {
			case !t.On:
			case size > anyModelsLimit, t.PromptLimit > 0 && size > t.PromptLimit:
				a.tooLargeFor = append(a.tooLargeFor, t.Name)
			default:
				a.onDemand = false
			}
		}
	}
}

// tryBundle turns the bundle on where git ignores the tiles, unless their files
// cannot be copied. It returns the trial of the result.
func (d *Draft) tryBundle(without trial) trial {
	var pieces []string
	for _, t := range without.plan.Tiles {
		for _, piece := range slices.Concat(t.Rules, t.Skills) {
			pieces = append(pieces, piece.Path)
		}
	}
	if without.text != d.String() {
		without = d.open()
	}
	if d.bundle != "" || !slices.ContainsFunc(pieces, d.ignored) {
		return without
	}
	if d.bundle = d.bundleDir(); d.bundle == "" {
		return without
	}
	with := d.open()
	if !with.problems.Failed() || without.problems.Failed() {
		return with
	}
	d.bundle = ""
	for _, problem := range with.problems {
		if !problem.Warning {
			d.leaveOut("`bundle`", problem)
		}
	}
	return without
}

// refuseFor takes a target from the agents that its error is about, and reports
// whether problem was such an error.
func (d *Draft) refuseFor(c *config.Config, r project.Rendered, problem *diag.Problem) bool {
	if problem.Warning || !slices.Contains(r.Problems, problem) {
		return false
	}
	about := c.Concerned(problem.Pos, r.Plan.Agents)
	d.refuse(r.Name, problem, about...)
	return len(about) > 0
}

// refuse takes a target from agents, because of a problem.
func (d *Draft) refuse(target string, problem *diag.Problem, agents ...*handoff.Agent) {
	var names []string
	for _, planned := range agents {
		if d.byName[planned.Name].refuse(target) {
			names = append(names, planned.Name)
		}
	}
	if names != nil {
		pos := problem.Pos
		if pos.File == config.Files[0] { // The draft's lines are still to change.
			pos = d.byName[names[0]].pos()
		}
		d.problems.Warnf(pos, "%s", problem.Message).WithCode(diag.LeftOut).
			Hint("the draft leaves %s out for %s; fix that, and remove the agent's `targets`", target, words.ShortList(names))
	}
}

// spareHandWritten takes a target from each agent whose name or path a hand-written
// file has there. It returns an error for a file that is in the way of no one agent.
func (d *Draft) spareHandWritten(t trial, r project.Rendered) (problems diag.List) {
	for _, rival := range t.Rivals(r) {
		d.refuse(r.Name, rival.Problem, rival.Of)
	}
	owners := map[string][]*handoff.Agent{}
	for _, a := range r.Plan.Agents {
		for _, name := range r.Owned[a] {
			owners[name] = append(owners[name], a)
		}
	}
	for _, file := range r.Files {
		if file.Kind != generators.Whole || !d.disk.Has(file.Path) {
			continue
		}
		if in, _ := d.disk.ReadText(file.Path); t.Catalog.Generated.Has(in.Name, in.Text) {
			continue
		}
		problem := diag.Errorf(diag.Pos{File: file.Path}, "skillgen did not write this file, and %s needs its path", r.Name).Hint("move it")
		if owners[file.Path] == nil {
			problems.Add(problem)
		}
		d.refuse(r.Name, problem, owners[file.Path]...)
	}
	return problems
}

func (a *agent) pos() diag.Pos {
	if a.file == nil {
		return diag.Pos{}
	}
	return a.file.Pos
}
