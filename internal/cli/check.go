package cli

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/diff"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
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
	if problem := r.locate(); problem != nil {
		return refuse(problem)
	}
	result, problems := project.Check(r.root, r.projectOptions())
	if result == nil {
		return refuse(problems...)
	}
	return outcome{result: &checked{result}, problems: problems, failed: len(result.Drift) > 0}
}

type checked struct{ *project.Checked }

func (c *checked) print(r *run) {
	if len(c.Drift) == 0 {
		if !r.quiet { // Standard output is for the diff alone.
			r.stderr.printf("up to date: %s\n", words.Count(c.Files, "file"))
		}
		return
	}
	c.printDiffs(r)
	_ = r.stdout.Flush() // The reasons come after the diff; report sees any error again.
	for _, p := range c.failures() {
		r.stderr.printf("%s\n", r.headline(p))
	}
	r.stderr.printf("drift: %s\n", c.remedy())
}

func (c *checked) printDiffs(r *run) {
	// A rule may quote a workflow command, which the runner would carry out.
	if r.format == formatGitHub && !c.NoTiles {
		token := "skillgen-" + strings.ToLower(rand.Text())
		r.stdout.printf("::stop-commands::%s\n", token)
		defer r.stdout.printf("::%s::\n", token)
	}
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	for _, text := range c.Diffs() {
		if !r.stdout.terminal {
			_, _ = r.stdout.WriteString(text)
			continue
		}
		for line := range strings.Lines(r.stdout.visible(diff.Readable(text))) {
			r.stdout.printf("%s\n", r.stdout.paint(styles[line[0]], strings.TrimSuffix(line, "\n")))
		}
	}
}

// printJSON prints the report that holds c, with one diff in memory at a time.
func (c *checked) printJSON(r *run, report any) {
	const key = `"diff": ` // It cannot occur within a string, whose quotes are escaped.
	rest := toJSON(report)
	for _, text := range c.Diffs() {
		before, after, _ := bytes.Cut(rest, []byte(key+`""`))
		r.stdout.printf("%s%s", before, key)
		_, _ = r.stdout.Write(bytes.TrimSpace(toJSON(text)))
		rest = after
	}
	_, _ = r.stdout.Write(rest)
}

func toJSON(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if _, isString := value.(string); !isString { // Indenting would copy it.
		encoder.SetIndent("", "  ")
	}
	_ = encoder.Encode(value) // A report holds only what JSON can.
	return text.Bytes()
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
