package cli

import (
	"strings"

	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/words"
)

var generateCommand = command{
	name:    "generate",
	summary: "Write the handoff files, and remove stale ones (the default)",
	about: `Everything is rendered before the first write, so bad input changes nothing.
A file that skillgen did not write, or that was edited by hand, stops the run.
With --no-tiles it writes nothing, and does what "check --no-tiles" does.`,
	examples: []string{"skillgen", "skillgen --target TARGET,TARGET", "skillgen generate --dry-run", "skillgen generate --watch"},
	flags:    []string{"dry-run", "force", "watch"},
	run: func(r *run) outcome {
		if r.watch {
			return r.watchInputs()
		}
		return r.generate()
	},
}

func (r *run) generate() outcome {
	if r.noTiles {
		r.command = checkCommand.name // In a JSON report, the command gives the result's shape.
		return r.check()
	}
	if problem := r.locate(); problem != nil {
		return refuse(problem)
	}
	result, problems := project.Generate(r.root, r.projectOptions())
	if result == nil {
		return refuse(problems...)
	}
	return outcome{result: &generated{result}, problems: problems}
}

type generated struct{ *project.Generated }

func (g *generated) idle() bool { return len(g.Created)+len(g.Changed)+len(g.Removed) == 0 }

func (g *generated) print(r *run) {
	if r.quiet {
		return
	}
	if g.idle() {
		r.stdout.printf("up to date: %s\n", words.Count(g.Unchanged, "file"))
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
	r.stdout.table("", rows)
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
