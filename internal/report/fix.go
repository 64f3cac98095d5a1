package report

import (
	"cmp"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/words"
)

// Fixed is what `audit --fix` has changed or, in a dry run, would change.
type Fixed struct {
	DryRun bool   `json:"dry_run"`
	Fixes  []Fix  `json:"fixes"`
	Files  int    `json:"files"` // How many change or move.
	Diff   string `json:"diff"`

	Generates bool `json:"-"` // The project has generated files, which may now be out of date.
}

// Fix is one repair.
type Fix struct {
	Path    string `json:"path"` // Of the file or folder before it.
	Code    string `json:"code"` // Of the finding that it answers.
	Summary string `json:"summary"`
}

// printFirst lists the fixes on c. f may be nil.
func (f *Fixed) printFirst(out *Printer, c *console) {
	if f == nil || len(f.Fixes) == 0 {
		return
	}
	verb := "fixed"
	if f.DryRun {
		verb = "would fix"
		resume := out.pauseCommands()
		out.printDiff(f.Diff)
		resume()
	}
	if out.Quiet {
		return
	}
	for _, fix := range f.Fixes {
		c.printf("%s %s: %s\n", c.paint(green, verb), withoutControls(fix.Path), withoutControls(fix.Summary))
	}
	c.printf("\n")
}

// print sums the fixes up. f may be nil.
func (f *Fixed) print(c *console) {
	switch {
	case f == nil:
	case f.Files == 0:
		c.printf("No file needs a change that --fix may make.\n")
	case f.DryRun:
		c.printf("This would change %s. Nothing was written.\n", words.Count(f.Files, "file"))
	case f.Generates:
		c.printf("Changed %s. Run `skillgen` to bring the generated files up to date.\n", words.Count(f.Files, "file"))
	default:
		c.printf("Changed %s.\n", words.Count(f.Files, "file"))
	}
}

// notices returns the fixes, for GitHub Actions to mark their files.
func (a *Audited) notices() (fixes diag.List) {
	for _, fix := range cmp.Or(a.Fixed, &Fixed{}).Fixes {
		fixes.Errorf(diag.Pos{File: fix.Path}, "--fix: %s", fix.Summary).WithCode(fix.Code)
	}
	return fixes
}
