package config

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// Unallowed returns the problems less the warnings that `allow` accepts. A
// warning about agents, which are looked for among those given, is also accepted
// if each of them allows it.
func (c *Config) Unallowed(problems diag.List, agents []*handoff.Agent) diag.List {
	entries := map[string]*Agent{}
	anyAllows := map[string]bool{}
	for _, a := range c.Agents {
		entries[a.Name] = a
		for _, code := range a.Allow {
			anyAllows[code] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p *diag.Problem) bool {
		switch {
		case !p.Warning:
			return false
		case slices.Contains(c.Allow, p.Code):
			return true
		case !anyAllows[p.Code]:
			return false
		}
		about := c.concerned(p.Pos, agents, entries)
		refuses := func(a *handoff.Agent) bool { return !slices.Contains(entries[a.Name].Allow, p.Code) }
		return len(about) > 0 && !slices.ContainsFunc(about, refuses)
	})
}

// concerned returns the agents that a place belongs to: by their own entry or
// file, else by a piece that they get, else by a tile that they draw on.
func (c *Config) concerned(pos diag.Pos, agents []*handoff.Agent, entries map[string]*Agent) []*handoff.Agent {
	var owners, byPiece, byTile []*handoff.Agent
	for _, a := range agents {
		if entries[a.Name].owns(pos, c.File) {
			owners = append(owners, a)
		}
		for _, s := range slices.Concat(a.Sections, a.OnDemand) {
			if slices.ContainsFunc(s.Pieces, func(piece *handoff.Piece) bool { return piece.Path == pos.File }) {
				byPiece = append(byPiece, a)
			}
			if _, within := disk.Rel(s.Tile.Dir, pos.File); within && !s.Index && pos.File != c.File {
				byTile = append(byTile, a)
			}
		}
	}
	switch {
	case owners != nil:
		return owners
	case byPiece != nil:
		return byPiece
	}
	return byTile
}

func (a *Agent) owns(pos diag.Pos, configFile string) bool {
	if pos.File == configFile {
		return a.Lines[0] <= pos.Line && pos.Line <= a.Lines[1] && pos.Line > 0
	}
	return pos.File != "" && (pos.File == a.Pos.File || pos.File == a.PromptFile.Text)
}
