package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/words"
)

// Listed is the result of `list`.
type Listed struct {
	Tiles  []ListedTile  `json:"tiles"`
	Agents []ListedAgent `json:"agents"`
}

// ListedAgent is an agent, with the size of its prompt.
type ListedAgent struct {
	Name        string `json:"name"`
	Tokens      int    `json:"tokens"`
	TokensSaved int    `json:"tokens_saved"`
}

// ListedTile is a tile, with its rules and skills.
type ListedTile struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Path    string        `json:"path"`
	State   TileState     `json:"state"`
	Pieces  []ListedPiece `json:"pieces"`
}

// ListedPiece is a rule or a skill, with the agents that get it.
type ListedPiece struct {
	Kind     string   `json:"kind"`
	Name     string   `json:"name"`
	Path     string   `json:"path"`
	Tokens   int      `json:"tokens"`
	Always   bool     `json:"always"`
	Agents   []string `json:"agents"`
	OnDemand []string `json:"on_demand"` // Those of its agents that get it on demand.
	Files    []string `json:"files"`
}

// TileState says whether a tile can be used, and where it comes from.
type TileState string

// The states of a tile.
const (
	TileInstalled TileState = "installed"
	TileLocal     TileState = "local"    // It is in the working tree.
	TileUnlisted  TileState = "unlisted" // It is installed, but the project does not ask for it.
	TileBundled   TileState = "bundled"  // It is not installed, and is read from the bundle.
	TileMissing   TileState = "missing"
	TileBroken    TileState = "broken"
)

func (l *Listed) print(out *Printer) {
	if len(l.Tiles) == 0 {
		return // A diagnostic has said so.
	}
	rows := [][]cell{cells(faint, "NAME", "KIND", "TOKENS", "FILES", "AGENTS")}
	for _, t := range l.Tiles {
		name := cell{text: strings.TrimSpace(t.Name + " " + t.Version), style: bold}
		rows = append(rows, []cell{name, {text: "tile"}, {}, {}, t.note()})
		for _, p := range t.Pieces {
			rows = append(rows, []cell{{text: "  " + p.Name}, {text: p.Kind}, number(p.Tokens), numberOrBlank(len(p.Files)), {text: p.who()}})
		}
	}
	out.stdout.table("", rows)
	gap := "\n"
	for _, a := range l.Agents {
		if a.TokensSaved > 0 {
			out.stdout.printf("%son_demand saves %s about %s per run\n", gap, a.Name, words.Count(a.TokensSaved, "token"))
			gap = ""
		}
	}
}

func (t ListedTile) note() cell {
	switch {
	case t.State != TileInstalled && t.State != TileLocal:
		return cell{text: string(t.State), style: yellow}
	case len(t.Pieces) == 0:
		return cell{text: "no rules or skills", style: faint}
	}
	return cell{}
}

func (p ListedPiece) who() string {
	var names []string
	if p.Always {
		names = append(names, "(always)")
	}
	for _, name := range p.Agents {
		if slices.Contains(p.OnDemand, name) {
			name += " (on demand)"
		}
		names = append(names, name)
	}
	return cmp.Or(words.ShortList(names), "-")
}
