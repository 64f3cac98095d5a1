package inspect

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/source"
)

// List returns a result even with errors, since it helps to correct a wrong name.
func List(p *project.Project) (*report.Listed, diag.List) {
	plan, problems := p.Plan("")
	listed := &report.Listed{Tiles: make([]report.ListedTile, len(p.Catalog.Tiles)), Agents: []report.ListedAgent{}}
	for _, a := range plan.Agents {
		listed.Agents = append(listed.Agents, report.ListedAgent{Name: a.Name, Tokens: a.SystemPrompt().Tokens(), TokensSaved: a.TokensSaved()})
	}
	users := usersOf(plan.Plan)
	par.Each(p.Catalog.Tiles, func(i int, t *source.Tile) { listed.Tiles[i] = listTile(t, users) })
	return listed, problems
}

func listTile(t *source.Tile, users users) report.ListedTile {
	t.Load()
	tile := report.ListedTile{Name: t.Name, Version: t.Version, Path: t.Dir, Pieces: []report.ListedPiece{}}
	for _, e := range t.Entries {
		if e.Piece == nil || !t.HasText(e.Piece) {
			continue
		}
		tile.Pieces = append(tile.Pieces, report.ListedPiece{
			Kind:     source.Kind(e.Skill),
			Name:     path.Base(e.Name()),
			Path:     e.Piece.Path,
			Tokens:   handoff.Text{e.Piece.Text}.Tokens(),
			Always:   users.always[e.Piece],
			Agents:   orEmpty(users.agents[e.Piece]),
			OnDemand: orEmpty(users.onDemand[e.Piece]),
			Files:    otherFiles(e),
		})
	}
	tile.State = stateOf(t)
	return tile
}

// users says who gets each piece.
type users struct {
	always           map[*handoff.Piece]bool
	agents, onDemand map[*handoff.Piece][]string
}

func usersOf(plan *handoff.Plan) users {
	u := users{map[*handoff.Piece]bool{}, map[*handoff.Piece][]string{}, map[*handoff.Piece][]string{}}
	for _, s := range plan.Always {
		for _, piece := range s.Pieces {
			u.always[piece] = true
		}
	}
	for _, a := range plan.Agents {
		for _, s := range slices.Concat(a.Sections, a.OnDemand) {
			for _, piece := range s.Pieces {
				u.agents[piece] = append(u.agents[piece], a.Name)
			}
		}
		for _, s := range a.OnDemand {
			u.onDemand[s.Pieces[0]] = append(u.onDemand[s.Pieces[0]], a.Name)
		}
	}
	return u
}

func stateOf(t *source.Tile) report.TileState {
	switch {
	case t.Origin == source.Missing:
		return report.TileMissing
	case t.Problems.Failed():
		return report.TileBroken
	case t.Bundled():
		return report.TileBundled
	case t.Origin == source.WorkingTree:
		return report.TileLocal
	case !t.Wanted():
		return report.TileUnlisted
	}
	return report.TileInstalled
}
