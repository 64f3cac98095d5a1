package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
)

// listing is a skill's name in an agent's file, on one target.
type listing struct {
	target string
	pos    diag.Pos
}

// noteHooked notes the listed skills that a target's hook hands over in its client's place.
func (r *Report) noteHooked(d *disk.FS, target project.Rendered) {
	runsNoHook := func(f generators.File) bool {
		return f.Kind == generators.Merge && (d.Lacks(f.Path) || len(output.WhyEntriesAreIgnored(d, f.Path)) > 0)
	}
	if slices.ContainsFunc(target.Files, runsNoHook) {
		return
	}
	for _, a := range target.Plan.Hooked {
		if a.Original == nil || target.ByHook(a) == "" {
			continue
		}
		handed, _ := d.ReadText(target.ByHook(a)) // What cannot be read is not handed over.
		isCurrent := !slices.ContainsFunc(a.Receipts(), func(receipt string) bool { return !strings.Contains(handed.Text, receipt) })
		for _, listed := range r.config.Named(a.Name).Listed {
			isIt := func(s *handoff.Section) bool { return s.Skill && d.SameFile(s.Pieces[0].Path, path.Clean(listed.Text)) }
			if isCurrent && slices.ContainsFunc(slices.Concat(a.Sections, a.OnDemand), isIt) {
				r.hooked = append(r.hooked, listing{target.Name, listed.Pos})
			}
		}
	}
}

// heedHooks takes back the loss of each such skill.
func (r *Report) heedHooks() {
	for _, agent := range r.Agents {
		for _, skill := range agent.Skills {
			if agent.Loss == nil && slices.Contains(r.hooked, listing{agent.Target, skill.Pos}) {
				skill.State, skill.Loss = generators.SkillDelivered, nil
				agent.Call = "" // This proof runs no hook.
			}
		}
	}
}
