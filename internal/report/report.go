// Package report has the commands' results as values, and prints them as text, as
// JSON, or for GitHub Actions. It reads no project and runs nothing.
package report

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/internal/diag"
)

// The formats.
const (
	Text   = "text"
	JSON   = "json"
	GitHub = "github" // Text, and an annotation for each problem.
)

// Formats lists them all.
var Formats = []string{Text, JSON, GitHub}

// The exit statuses.
const (
	ExitOK     = 0
	ExitFailed = 1 // Drift, a lost skill, a wrong echo or a failed proof.
	ExitError  = 2 // Bad usage, bad input or an I/O error.
)

// Result is a command's answer. It prints itself as text, and is marshalled as it
// is for JSON.
type Result interface{ print(out *Printer) }

// opener is a result with a part that is printed before the problems.
type opener interface{ printFirst(out *Printer) }

// failer is a result that has failures to annotate.
type failer interface{ failures() diag.List }

// Outcome is what a command has to report.
type Outcome struct {
	Result   Result // Nil if there is none.
	Problems diag.List
	Losses   diag.List // Errors in what was examined, which do not set the exit status: Failed does.
	Failed   bool      // The result is a failure, though nothing went wrong in finding it.
}

// Refusal is the outcome of a command that has no result.
func Refusal(problems ...*diag.Problem) Outcome { return Outcome{Problems: problems} }

// Printer writes outcomes. Its fields may be set at any time before a report.
type Printer struct {
	Format  string
	Command string // In JSON, it gives the result's shape.
	Strict  bool   // Warnings are errors.
	Quiet   bool   // It prints no warnings, progress or summary.

	Root     string   // The project root, once it is known.
	Allow    []string // The codes of the warnings to leave out.
	Warnings []string // The codes of all warnings, which --strict may turn into errors.

	stdout, stderr *console
	refused        bool // The outcome that is being reported has an error, if only under Strict.
	noting         sync.Mutex
}

// NewPrinter returns a printer of text.
func NewPrinter(stdout, stderr io.Writer) *Printer {
	return &Printer{Format: Text, stdout: newConsole(stdout), stderr: newConsole(stderr)}
}

// Report prints an outcome, and returns its exit status.
func (out *Printer) Report(o Outcome) int {
	problems, status := out.problemsAndStatus(o)
	out.refused = status == ExitError
	if first, ok := o.Result.(opener); ok && out.Format != JSON {
		first.printFirst(out)
		_ = out.stdout.Flush() // It keeps its error for the last Flush.
	}
	shown := slices.DeleteFunc(slices.Clone(problems), func(p *diag.Problem) bool { return p.Warning && out.Quiet })
	out.printProblems(shown)
	_ = out.stderr.Flush() // There is nowhere left to report that to.

	switch {
	case out.Format == JSON:
		out.printJSONReport(o.Result, problems, status)
	case o.Result != nil:
		o.Result.print(out)
	}
	if out.Format == GitHub {
		if result, ok := o.Result.(failer); ok {
			shown = append(shown, result.failures()...)
		}
		out.annotate(shown, severity)
		if result, ok := o.Result.(*Audited); ok {
			out.annotate(result.notices(), func(*diag.Problem) string { return "notice" })
		}
	}
	if err := out.stdout.Flush(); err != nil {
		out.printProblem(diag.Errorf(diag.Pos{}, "cannot write the result: %v", err).WithCode(diag.File))
		status = ExitError
	}
	_ = out.stderr.Flush()
	return status
}

// problemsAndStatus returns the problems to report, in order, and the exit status.
func (out *Printer) problemsAndStatus(o Outcome) (problems diag.List, status int) {
	problems = slices.DeleteFunc(diag.Sorted(o.Problems.WithCode(diag.Usage)), func(p *diag.Problem) bool {
		return p.Warning && slices.Contains(out.Allow, p.Code)
	})
	for _, p := range problems {
		p.Warning = p.Warning && !out.Strict
	}
	switch {
	case problems.Failed():
		status = ExitError
	case o.Failed:
		status = ExitFailed
	}
	return slices.Concat(o.Losses, problems), status
}

// Note tells the user something at once, unless the printer is quiet. Notes and
// progress may come from several goroutines, but not during a report.
func (out *Printer) Note(text string) {
	if out.Quiet {
		return
	}
	out.noting.Lock()
	defer out.noting.Unlock()
	out.stderr.printf("%s\n", text)
	_ = out.stderr.Flush()
}

// Progress notes that a target's client has run one more agent.
func (out *Printer) Progress(target, agent string, done, total int) {
	out.Note(out.stderr.paint(faint, fmt.Sprintf("%s %d/%d %s", target, done, total, agent)))
}

// Answer prints a hook's answer as bare JSON, after the problem if there is one.
func (out *Printer) Answer(answer any, problem *diag.Problem) {
	if problem != nil {
		out.printProblem(problem)
	}
	out.printJSON(answer)
	_, _ = out.stderr.Flush(), out.stdout.Flush() // A client that has hung up needs no answer.
}
