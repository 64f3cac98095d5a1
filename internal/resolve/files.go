package resolve

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
)

// readFiles gives a Folder to each piece whose files a bundle or a target needs.
func (r *resolver) readFiles(plan *Resolved) {
	needed := r.needFiles(plan)
	var entries []*source.Entry
	for _, t := range r.Catalog.Tiles {
		for _, e := range t.Entries {
			if needed[e.Piece] {
				entries = append(entries, e)
			}
		}
	}
	problems := make([]diag.List, len(entries))
	par.Each(entries, func(i int, e *source.Entry) { e.Piece.Folder, problems[i] = e.Files() })
	r.problems.Add(slices.Concat(problems...).WithCode(diag.Source)...)
}

func (r *resolver) needFiles(plan *Resolved) map[*handoff.Piece]bool {
	needed := map[*handoff.Piece]bool{}
	need := func(sections []*handoff.Section) {
		for _, s := range sections {
			for _, piece := range s.Pieces {
				needed[piece] = true
			}
		}
	}
	bundled := r.Config.Bundle.Text != ""
	if bundled {
		need(plan.Always)
		need(plan.alwaysOnDemand)
	}
	for _, a := range plan.Agents {
		if bundled || r.NeedsFiles != nil && r.NeedsFiles(a, false) {
			need(a.Sections)
		}
		if bundled || r.NeedsFiles != nil && r.NeedsFiles(a, true) {
			need(a.OnDemand)
		}
	}
	return needed
}
