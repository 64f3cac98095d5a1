package fix

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/report"
)

// Fixed returns the plan as it is reported. It reads the files as they are before the changes.
func (p *Plan) Fixed(dryRun bool) *report.Fixed {
	fixed := &report.Fixed{DryRun: dryRun, Fixes: []report.Fix{}}
	for _, a := range p.applied {
		fix := report.Fix{Path: a.origin, Code: a.finding.Code, Summary: a.summary}
		if !slices.ContainsFunc(fixed.Fixes, func(other report.Fix) bool { return other.Path == fix.Path && other.Summary == fix.Summary }) {
			fixed.Fixes = append(fixed.Fixes, fix)
		}
	}
	slices.SortStableFunc(fixed.Fixes, func(a, b report.Fix) int { return strings.Compare(a.Path, b.Path) })
	var all strings.Builder
	for _, name := range p.files() {
		old, _ := p.disk.Read(name, math.MaxInt32, nil) // One that cannot be read only moves.
		text, edited := p.Changes.Texts[name]
		if !edited {
			text = old.Text()
		}
		fixed.Files++
		if to := p.Changes.Destination(name); to != name {
			all.WriteString(diff.Renamed(p.disk.FromRepo(), name, to, old.Text(), text))
		} else {
			all.WriteString(diff.Unified(p.disk.FromRepo(), name, diff.File{Exists: true, Text: old.Text()}, diff.File{Exists: true, Text: text}))
		}
	}
	fixed.Diff = all.String()
	return fixed
}

// files returns those that change or move, as they are named now.
func (p *Plan) files() []string {
	names := slices.Collect(maps.Keys(p.Changes.Texts))
	for i, m := range p.Changes.Moves {
		earlier := disk.Changes{Moves: p.Changes.Moves[:i]}
		names = append(names, filesOf(p.disk, earlier.Origin(m.From))...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
