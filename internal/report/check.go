package report

import (
	"bytes"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/words"
)

// Checked is the result of `check`.
type Checked struct{ *project.Checked }

func (c *Checked) printFirst(out *Printer) {
	if !out.Quiet {
		printSummary(out.stderr, c.Summary)
	}
}

func (c *Checked) print(out *Printer) {
	if len(c.Drift) == 0 {
		switch { // Standard output is for the diff alone.
		case out.refused:
			out.stderr.printf("failed: no file has drifted, but --strict takes a warning for an error\n")
		case !out.Quiet:
			out.stderr.printf("up to date: %s\n", words.Count(c.Files, "file"))
		}
		return
	}
	c.printDiffs(out)
	_ = out.stdout.Flush() // The reasons come after the diff; Report sees any error again.
	for _, p := range c.failures() {
		out.stderr.printf("%s\n", out.headline(p))
	}
	out.stderr.printf("drift: %s\n", c.remedy())
}

func (c *Checked) printDiffs(out *Printer) {
	if !c.NoTiles {
		defer out.pauseCommands()()
	}
	for _, text := range c.Diffs() {
		out.printDiff(text)
	}
}

// printJSON prints the report that holds c, with one diff in memory at a time.
func (c *Checked) printJSON(out *Printer, report any) {
	const key = `"diff": ` // It cannot occur within a string, whose quotes are escaped.
	rest := toJSON(report)
	for _, text := range c.Diffs() {
		before, after, _ := bytes.Cut(rest, []byte(key+`""`))
		out.stdout.printf("%s%s", before, key)
		_, _ = out.stdout.Write(bytes.TrimSpace(toJSON(text)))
		rest = after
	}
	_, _ = out.stdout.Write(rest)
}

func (c *Checked) remedy() string {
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

func (c *Checked) failures() (problems diag.List) {
	remedy := c.remedy()
	for _, d := range c.Drift {
		problems.Errorf(diag.Pos{File: d.Path}, "%s", d.Reason).WithCode(diag.Drift).Hint("%s", remedy)
	}
	return problems
}
