package config

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// WarningCodes returns the codes that `allow` accepts with these targets, in order.
func WarningCodes(targets []generators.Target) []string {
	codes := diag.Core.Warnings()
	for _, target := range targets {
		codes = append(codes, target.Warnings...)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// Unallowed returns the problems without the warnings that `allow` accepts. A
// warning about agents, which are looked for among those given, is also accepted
// if each of them allows it.
func (c *Config) Unallowed(problems diag.List, agents []*handoff.Agent) diag.List {
	anyAllows := map[string]bool{}
	for _, a := range c.Agents {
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
		about := c.Concerned(p.Pos, agents)
		refuses := func(a *handoff.Agent) bool { return !slices.Contains(c.entry(a).Allow, p.Code) }
		return len(about) > 0 && !slices.ContainsFunc(about, refuses)
	})
}

// Concerned returns the agents that a place belongs to: by their own entry or
// file, else by a piece that they get, else by a tile that they draw on.
func (c *Config) Concerned(pos diag.Pos, agents []*handoff.Agent) []*handoff.Agent {
	var owners, byPiece, byTile []*handoff.Agent
	for _, a := range agents {
		if c.entry(a).owns(pos, c.File) {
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

// entry returns an agent's declaration. One that is made for a tile has none.
func (c *Config) entry(a *handoff.Agent) *Agent { return cmp.Or(c.Named(a.Name), &Agent{Agent: *a}) }

func (a *Agent) owns(pos diag.Pos, configFile string) bool {
	if pos.File == configFile {
		return a.Lines[0] <= pos.Line && pos.Line <= a.Lines[1] && pos.Line > 0
	}
	if path.Base(pos.File) == layout.TesslProject { // It places each agent that is made for a bundled tile.
		return pos == a.Pos
	}
	return pos.File != "" && (pos.File == a.Pos.File || pos.File == a.PromptFile.Text)
}
