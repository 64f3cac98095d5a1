package report

import "github.com/skillgen/skillgen/internal/words"

// Inheritance is what an agent inherits on one target.
type Inheritance struct {
	Target string          `json:"target"`
	Tokens int             `json:"tokens"` // Of what is added to its prompt.
	Files  []InheritedFile `json:"files"`
}

// InheritedFile is a file that the original gets from its client, and how the copy gets it.
type InheritedFile struct {
	Path  string `json:"path"`
	Kind  string `json:"kind"`
	Route string `json:"route"`
	Why   string `json:"why"`
}

func (i Inheritance) print(c *console) {
	var rows [][]cell
	for _, file := range i.Files {
		rows = append(rows, []cell{{text: file.Path}, {text: file.Kind}, {text: file.Route}, {text: file.Why, style: faint}})
	}
	title := "inherited on " + i.Target
	if i.Tokens > 0 {
		title += ", which adds about " + words.Count(i.Tokens, "token") + " to the prompt"
	}
	c.section(title, rows)
}
