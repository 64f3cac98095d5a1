package bundle

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// CheckLacks reports each tile that must be installed after all, because the bundle
// lacks a piece that the plan delivers, or one of a tile that a program holds whole.
func CheckLacks(catalog *source.Catalog, plan *handoff.Plan, whole []*handoff.Tile) (problems diag.List) {
	lacking := map[*handoff.Tile][]string{}
	sections := slices.Clone(plan.Always)
	for _, a := range plan.Agents {
		sections = append(append(sections, a.Sections...), a.OnDemand...)
	}
	for _, s := range sections {
		for _, piece := range s.Pieces {
			if !s.Index && !catalog.Get(s.Tile.Name).HasWhole(piece) {
				lacking[s.Tile] = append(lacking[s.Tile], piece.ID)
			}
		}
	}
	for _, tile := range whole {
		for _, piece := range slices.Concat(tile.Rules, tile.Skills) {
			if !catalog.Get(tile.Name).HasText(piece) {
				lacking[tile] = append(lacking[tile], piece.ID)
			}
		}
	}
	for _, t := range catalog.Tiles {
		if ids := lacking[&t.Tile]; ids != nil && !t.Problems.Failed() {
			slices.Sort(ids)
			problems.Errorf(t.Pos(), "the tile %s is not installed, and the bundle lacks %s", t.Name, words.ShortList(slices.Compact(ids))).
				WithCode(diag.Source).Hint("run `tessl install %s`, and then `skillgen`", t.Name)
		}
	}
	return problems
}
