package cli

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

var listCommand = command{
	name:     "list",
	summary:  "List the tiles, rules and skills, and which agents get them",
	about:    "Each name is one that skillgen.yaml accepts, alone or as TILE/NAME.",
	examples: []string{"skillgen list", "skillgen list --format json"},
	run:      func(r *run) outcome { return r.withProject(nil, listTiles) },
}

type listed struct {
	Tiles []listedTile `json:"tiles"`
}

type listedTile struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Path    string        `json:"path"`
	State   string        `json:"state"`
	Pieces  []listedPiece `json:"pieces"`
}

type listedPiece struct {
	Kind   string   `json:"kind"`
	Name   string   `json:"name"`
	Path   string   `json:"path"`
	Tokens int      `json:"tokens"`
	Always bool     `json:"always"`
	Agents []string `json:"agents"`
}

// listTiles lists even after errors, since a wrong name is what it is wanted for.
func listTiles(p *project.Project, problems diag.List) outcome {
	plan, found := p.Plan("")
	always, agents := map[*handoff.Piece]bool{}, map[*handoff.Piece][]string{}
	for _, s := range plan.Always {
		for _, piece := range s.Pieces {
			always[piece] = true
		}
	}
	for _, a := range plan.Agents {
		for _, s := range a.Sections {
			for _, piece := range s.Pieces {
				agents[piece] = append(agents[piece], a.Name)
			}
		}
	}
	result := &listed{make([]listedTile, len(p.Catalog.Tiles))}
	par.Each(p.Catalog.Tiles, func(i int, t *source.Tile) {
		t.Load()
		pieces := []listedPiece{}
		for _, e := range t.Entries {
			if piece := e.Piece; piece != nil {
				pieces = append(pieces, listedPiece{
					source.Kind(e.Skill), path.Base(e.Name()), piece.Path, handoff.Text{piece.Text}.Tokens(), always[piece], list(agents[piece]),
				})
			}
		}
		result.Tiles[i] = listedTile{t.Name, t.Version, t.Dir, state(t), pieces}
	})
	return outcome{result: result, problems: append(problems, found...)}
}

func state(t *source.Tile) string {
	switch {
	case t.Origin == source.Missing:
		return "missing"
	case t.Problems.Failed():
		return "broken"
	case t.Origin == source.WorkingTree:
		return "local"
	case !t.Wanted():
		return "unlisted"
	}
	return "installed"
}

func (l *listed) print(r *run) {
	if len(l.Tiles) == 0 {
		return // A diagnostic has said so.
	}
	rows := [][]cell{cells(faint, "NAME", "KIND", "TOKENS", "AGENTS")}
	for _, t := range l.Tiles {
		note := cell{text: t.State, style: yellow}
		if t.State == "installed" || t.State == "local" {
			if note = (cell{style: faint}); len(t.Pieces) == 0 {
				note.text = "no rules or skills"
			}
		}
		rows = append(rows, []cell{{text: strings.TrimSpace(t.Name + " " + t.Version), style: bold}, {text: "tile"}, {}, note})
		for _, piece := range t.Pieces {
			agents := piece.Agents
			if piece.Always {
				agents = append([]string{"(always)"}, agents...)
			}
			rows = append(rows, []cell{{text: "  " + piece.Name}, {text: piece.Kind}, number(piece.Tokens), {text: cmp.Or(words.ShortList(agents), "-")}})
		}
	}
	r.stdout.table("", rows)
}
