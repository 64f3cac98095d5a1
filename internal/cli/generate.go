package cli

import (
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/words"
)

var generateCommand = command{
	name:    "generate",
	summary: "Write the handoff files, and remove stale ones (the default)",
	about: `Everything is rendered before the first write, so bad input changes nothing.
A file that skillgen did not write, or that was edited by hand, stops the run.
With --no-tiles it writes nothing, and does what "check --no-tiles" does.`,
	examples: []string{"skillgen", "skillgen --target claude,koog", "skillgen generate --dry-run", "skillgen generate --watch"},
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
	hold := output.Exclusive
	if r.dryRun {
		hold = output.Shared
	}
	return r.withProject(hold, func(p *project.Project, problems diag.List) outcome {
		plan, found := p.Plan("")
		p.Disk.Trace = nil // What follows reads outputs, which --watch must not wake on.
		result, problems := p.Changes(plan, append(problems, found...))
		for _, c := range result.Changes {
			if !r.force {
				problems.Add(c.Refusal())
			}
		}
		if !problems.Failed() {
			problems.Add(p.WarnIgnored(result)...)
		}
		if r.stops(problems) {
			return refuse(problems...)
		}
		if !r.dryRun {
			if failures := output.Apply(p.Disk, result.Changes, result.Gone); failures != nil {
				return refuse(append(problems, failures.WithCode(diag.File)...)...)
			}
		}
		return outcome{result: summarize(result, r.dryRun), problems: problems}
	})
}

type generated struct {
	DryRun    bool     `json:"dry_run"`
	Created   []string `json:"created"`
	Changed   []string `json:"changed"`
	Removed   []string `json:"removed"`
	Unchanged int      `json:"unchanged"`
}

func summarize(result *project.Result, dryRun bool) *generated {
	g := &generated{dryRun, []string{}, []string{}, []string{}, result.Files}
	for _, c := range result.Changes {
		switch {
		case c.New == nil:
			g.Removed = append(g.Removed, c.Path)
		case c.Existed:
			g.Changed = append(g.Changed, c.Path)
		default:
			g.Created = append(g.Created, c.Path)
		}
		if c.Content != nil {
			g.Unchanged--
		}
	}
	return g
}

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
