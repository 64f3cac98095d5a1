package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/words"
)

// Explained is the result of `explain`.
type Explained struct {
	Agent       string            `json:"agent"`
	Tokens      int               `json:"tokens"`
	Budget      int               `json:"budget"`
	TokensSaved int               `json:"tokens_saved"`
	Pieces      []ExplainedPiece  `json:"pieces"`
	Targets     []ExplainedTarget `json:"targets"`
	Inherited   []Inheritance     `json:"inherited,omitempty"`
	Abilities   []Abilities       `json:"abilities"`
}

// ExplainedPiece is a rule, a skill, or the index of the skills on demand.
type ExplainedPiece struct {
	Kind     string   `json:"kind"`
	ID       string   `json:"id"`
	Path     string   `json:"path"`
	Receipt  string   `json:"receipt"`
	Bytes    int      `json:"bytes"`
	Tokens   int      `json:"tokens"`
	OnDemand bool     `json:"on_demand"`
	Files    []string `json:"files"`
}

// ExplainedTarget is how one target delivers the pieces.
type ExplainedTarget struct {
	Target     string     `json:"target"`
	Deliveries []Delivery `json:"deliveries"`
}

// Delivery is how one piece reaches the agent.
type Delivery struct {
	ID    string           `json:"id"`
	Route generators.Route `json:"route"`
	Path  string           `json:"path"`
	Why   string           `json:"why"`
}

func (e *Explained) print(out *Printer) {
	e.printSizes(out.stdout)
	e.printFiles(out.stdout)
	for _, target := range e.Targets {
		var rows [][]cell
		for _, d := range target.Deliveries {
			rows = append(rows, []cell{{text: d.ID}, {text: string(d.Route)}, {text: d.Path}, {text: d.Why, style: faint}})
		}
		out.stdout.section(target.Target, rows)
	}
	for _, inheritance := range e.Inherited {
		inheritance.print(out.stdout)
	}
	e.printAbilities(out.stdout)
}

func (e *Explained) printSizes(c *console) {
	limit := "no budget"
	if e.Budget > 0 {
		limit = fmt.Sprintf("%d%% of its budget of %d", 100*e.Tokens/e.Budget, e.Budget)
	}
	c.printf("%s: about %s, %s\n\n", c.paint(bold, e.Agent), words.Count(e.Tokens, "token"), limit)

	rows := [][]cell{cells(faint, "PIECE", "KIND", "TOKENS")}
	add := func(name, kind string, tokens int) {
		rows = append(rows, []cell{{text: name}, {text: kind}, number(tokens), bar(tokens, cmp.Or(e.Budget, e.Tokens))})
	}
	rest := e.Tokens
	for _, piece := range e.Pieces {
		if !piece.OnDemand {
			add(piece.ID, piece.Kind, piece.Tokens)
			rest -= piece.Tokens
		}
	}
	add("prompt, handshake and headings", "", rest)
	add("total", "", e.Tokens)
	c.table("  ", rows)
}

func (e *Explained) printFiles(c *console) {
	var onDemand, files [][]cell
	for _, piece := range e.Pieces {
		if piece.OnDemand {
			onDemand = append(onDemand, []cell{{text: piece.ID}, number(piece.Tokens), {text: piece.Path}})
		}
		for _, file := range piece.Files {
			files = append(files, cells(plain, piece.ID, file))
		}
	}
	c.section(fmt.Sprintf("on demand, which saves about %s per run", words.Count(e.TokensSaved, "token")), onDemand)
	c.section("files", files)
}

// bar draws n as a share of full. Whatever is there gets at least one block.
func bar(n, full int) cell {
	const width = 24
	full = max(full, 1) // An agent whose tiles are missing has no text.
	roundedUp := (n*width + full - 1) / full
	filled := min(max(roundedUp, 0), width)
	drawn := cell{text: strings.Repeat("█", filled) + strings.Repeat("░", width-filled), style: cyan}
	if n > full {
		drawn.style = red
	}
	return drawn
}
