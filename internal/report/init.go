package report

import (
	"fmt"

	"github.com/skillgen/skillgen/internal/words"
)

// Initialized is the result of `init`.
type Initialized struct {
	Path    string   `json:"path"`
	Agents  []string `json:"agents"`
	Ignores []Ignore `json:"ignores,omitempty"`

	Adopted int    `json:"-"` // How many of the agents are hand-written.
	Shown   string `json:"-"` // The path from the working directory.
}

// Ignore is what keeps one of the project's formatters off the generated files.
type Ignore struct {
	Tool  string   `json:"tool"`
	Where string   `json:"where"`
	Lines []string `json:"lines"`
}

func (i *Initialized) print(out *Printer) {
	if out.Quiet {
		return
	}
	next := "run"
	if len(i.Agents) == 0 {
		next = "write an agent or install a tile, and run"
	}
	agents := words.Count(len(i.Agents), "agent")
	if i.Adopted > 0 {
		agents += fmt.Sprintf(" (%d adopted)", i.Adopted)
	}
	out.stdout.printf("%s %s, with %s\n", out.stdout.paint(green, "created"), i.Shown, agents)
	for _, ignore := range i.Ignores {
		out.stdout.printf("To keep %s from rewriting generated files, add to %s:\n", ignore.Tool, ignore.Where)
		for _, line := range ignore.Lines {
			out.stdout.printf("    %s\n", line)
		}
	}
	out.stdout.printf("Next, %s `skillgen` to write the handoff files.\n", next)
}
