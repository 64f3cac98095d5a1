package report

import (
	"strings"

	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/words"
)

// Generated is the result of `generate`.
type Generated struct{ *project.Generated }

// Idle reports whether there was nothing to do.
func (g *Generated) Idle() bool { return len(g.Created)+len(g.Changed)+len(g.Removed) == 0 }

func (g *Generated) printFirst(out *Printer) {
	if !out.Quiet {
		printSummary(out.stdout, g.Summary)
	}
}

func (g *Generated) print(out *Printer) {
	if out.Quiet {
		return
	}
	if g.Idle() {
		out.stdout.printf("up to date: %s\n", words.Count(g.Unchanged, "file"))
		return
	}
	var rows [][]cell
	add := func(verb string, st style, paths []string) {
		label := verb + "d"
		if g.DryRun {
			label = "would " + verb
		} else {
			paths = abridge(paths)
		}
		for _, path := range paths {
			rows = append(rows, []cell{{text: label, style: st}, {text: path}})
		}
	}
	add("create", green, g.Created)
	add("change", yellow, g.Changed)
	add("remove", red, g.Removed)
	out.stdout.table("", rows)
}

// abridge gives a folder with many of the sorted paths as one line.
func abridge(paths []string) (lines []string) {
	const few = 3
	folder := func(name string) string {
		parts := strings.SplitAfterN(name, "/", 3)
		return strings.Join(parts[:min(len(parts), 2)], "")
	}
	for len(paths) > 0 {
		n := 1
		for n < len(paths) && folder(paths[n]) == folder(paths[0]) {
			n++
		}
		if n > few {
			lines = append(lines, folder(paths[0])+" ("+words.Count(n, "file")+")")
		} else {
			lines = append(lines, paths[:n]...)
		}
		paths = paths[n:]
	}
	return lines
}
