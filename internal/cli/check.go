package cli

import (
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/diff"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/words"
)

var checkCommand = command{
	name:    "check",
	summary: "Fail if the files have drifted, with a diff and the reasons",
	about: `It writes nothing. The diff goes to standard output, and applies in the project
root with "git apply". Why each file drifted goes to standard error.
With --no-tiles there is no diff, since nothing can be rendered.`,
	examples: []string{"skillgen check", "skillgen check --no-tiles", "skillgen check --strict --format github"},
	run:      (*run).check,
}

func (r *run) check() outcome {
	return r.withProject(output.Shared, func(p *project.Project, problems diag.List) outcome {
		c := &checked{NoTiles: r.noTiles}
		if r.noTiles {
			var found diag.List
			c.Drift, c.Files, found = p.DriftFromLock()
			problems.Add(found...)
		} else {
			plan, found := p.Plan("")
			var result *project.Result
			result, problems = p.Changes(plan, append(problems, found...))
			if problems.Failed() {
				return refuse(problems...)
			}
			c.Drift, c.Files = p.DriftReasons(result), result.Files
			for i, change := range result.Changes {
				c.Drift[i].Diff = diff.Unified(change.Real,
					diff.File{Exists: change.Existed, Text: change.Old}, diff.File{Exists: change.New != nil, Text: change.New.String()})
			}
		}
		if problems.Failed() {
			return refuse(problems...)
		}
		return outcome{result: c, problems: problems, failed: len(c.Drift) > 0}
	})
}

type checked struct {
	NoTiles bool            `json:"no_tiles"`
	Files   int             `json:"files"`
	Drift   []project.Drift `json:"drift"`
}

func (c *checked) print(r *run) {
	if len(c.Drift) == 0 {
		if !r.quiet { // Standard output is for the diff alone.
			r.stderr.printf("up to date: %s\n", words.Count(c.Files, "file"))
		}
		return
	}
	c.printDiff(r)
	_ = r.stdout.Flush() // The reasons come after the diff; report sees any error again.
	for _, p := range c.failures() {
		r.stderr.printf("%s\n", r.headline(p))
	}
	r.stderr.printf("drift: %s\n", c.remedy())
}

func (c *checked) printDiff(r *run) {
	var all strings.Builder
	for _, d := range c.Drift {
		all.WriteString(d.Diff)
	}
	// A rule may quote a workflow command, which the runner would carry out.
	if r.format == formatGitHub && all.Len() > 0 {
		token := "skillgen-" + seal.Sum(all.String())
		r.stdout.printf("::stop-commands::%s\n", token)
		defer r.stdout.printf("::%s::\n", token)
	}
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	for line := range strings.Lines(all.String()) {
		r.stdout.printf("%s\n", r.stdout.paint(styles[line[0]], strings.TrimSuffix(line, "\n")))
	}
}

func (c *checked) remedy() string {
	remedy := "run `skillgen` and commit the result"
	if c.NoTiles {
		remedy = "with the tiles installed, " + remedy
	}
	for _, d := range c.Drift {
		if d.State == output.Edited || d.State == output.Foreign {
			return remedy + "; it needs --force to replace what was written by hand"
		}
	}
	return remedy
}

func (c *checked) failures() (problems diag.List) {
	remedy := c.remedy()
	for _, d := range c.Drift {
		problems.Errorf(diag.Pos{File: d.Path}, "%s", d.Reason).WithCode(diag.Drift).Hint("%s", remedy)
	}
	return problems
}
