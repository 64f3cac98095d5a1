package cli

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// reportVersion is the version of the JSON report. Fields may be added without
// raising it.
const reportVersion = 1

// result is a command's answer. It prints itself as text, and is marshalled as
// it is for --format json.
type result interface{ print(r *run) }

// opening is a result with a part that stands before the problems.
type opening interface{ printFirst(r *run) }

// failures is a result that has failures to annotate, for --format github.
type failures interface{ failures() diag.List }

type jsonReport struct {
	Version     int           `json:"version"`
	Command     string        `json:"command"`
	Status      int           `json:"status"`
	Diagnostics []jsonProblem `json:"diagnostics"`
	Result      result        `json:"result"`
}

type jsonProblem struct {
	Severity string `json:"severity"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
	Remedy   string `json:"remedy"`
	Code     string `json:"code"`
}

func severity(p *diag.Problem) string {
	if p.Warning {
		return "warning"
	}
	return "error"
}

// report prints an outcome, and returns its exit status.
func (r *run) report(o outcome) int {
	problems := slices.DeleteFunc(diag.Sorted(o.problems.WithCode(diag.Usage)), func(p *diag.Problem) bool {
		return p.Warning && slices.Contains(r.allow, p.Code)
	})
	for _, p := range problems {
		p.Warning = p.Warning && !r.strict
	}
	status := exitOK
	if problems.Failed() {
		status = exitError
	} else if o.failed {
		status = exitFailed
	}
	problems = append(problems, o.losses...)
	if first, ok := o.result.(opening); ok && r.format != formatJSON {
		first.printFirst(r)
		_ = r.stdout.Flush() // It keeps its error for the last Flush.
	}
	shown := slices.DeleteFunc(slices.Clone(problems), func(p *diag.Problem) bool { return p.Warning && r.quiet })
	r.printProblems(shown)
	_ = r.stderr.Flush() // There is nowhere left to report that to.

	if r.format == formatJSON {
		report := jsonReport{reportVersion, r.command, status, []jsonProblem{}, o.result}
		for _, p := range problems {
			report.Diagnostics = append(report.Diagnostics, jsonProblem{severity(p), p.Pos.File, p.Pos.Line, p.Pos.Col, p.Message, p.Remedy, p.Code})
		}
		if c, ok := o.result.(*checked); ok {
			c.printJSON(r, report)
		} else {
			r.printJSON(report)
		}
	} else if o.result != nil {
		o.result.print(r)
	}
	if r.format == formatGitHub {
		if f, ok := o.result.(failures); ok {
			shown = append(shown, f.failures()...)
		}
		r.annotate(shown)
	}
	if err := r.stdout.Flush(); err != nil {
		r.printProblem(diag.Errorf(diag.Pos{}, "cannot write the result: %v", err).WithCode(diag.File))
		status = exitError
	}
	_ = r.stderr.Flush()
	return status
}

func (r *run) printJSON(value any) {
	_, _ = r.stdout.Write(toJSON(value)) // Flush reports a failed write.
}

// printProblems prints the warnings that share a code and a remedy together,
// with that remedy once. So it does where --strict has made errors of them.
func (r *run) printProblems(problems diag.List) {
	groupable := slices.Clone(diag.Warnings)
	for _, target := range r.allTargets() {
		groupable = append(groupable, target.Warnings...)
	}
	type kind struct {
		code, remedy string
		warning      bool
	}
	var groups []diag.List
	index := map[kind]int{}
	for _, p := range problems {
		key := kind{p.Code, p.Remedy, p.Warning}
		i, known := index[key]
		if !known || !p.Warning && !slices.Contains(groupable, p.Code) {
			i, groups = len(groups), append(groups, nil)
			index[key] = i
		}
		groups[i] = append(groups[i], p)
	}
	for _, group := range groups {
		for _, p := range group[:len(group)-1] {
			r.stderr.printf("%s\n", r.headline(p))
		}
		r.printProblem(group[len(group)-1])
	}
}

// printProblem ends with the code, so that a group has it once.
func (r *run) printProblem(p *diag.Problem) {
	text := r.headline(p)
	if p.Remedy != "" {
		text += "\n    " + oneLine(p.Remedy)
	}
	r.stderr.printf("%s%s\n", text, r.stderr.paint(faint, codeSuffix(p)))
}

func (r *run) headline(p *diag.Problem) string {
	c, place := r.stderr, "skillgen"
	if p.Pos.File != "" {
		place = oneLine(p.Pos.String())
	}
	if p.Warning {
		return c.paint(bold, place+":") + " " + c.paint(yellow, "warning:") + " " + oneLine(p.Message)
	}
	return c.paint(bold, place+":") + " " + c.paint(red, oneLine(p.Message))
}

func codeSuffix(p *diag.Problem) string {
	if p.Code == "" {
		return ""
	}
	return " [" + p.Code + "]"
}

// annotate prints GitHub Actions workflow commands, whose paths start at the
// top of the repository.
func (r *run) annotate(problems diag.List) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	below := ""
	if r.root != "" {
		below, _ = disk.Rel(cmp.Or(disk.Repo(r.root), r.root), r.root)
	}
	for _, p := range problems {
		place := ""
		if p.Pos.File != "" {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", property.Replace(path.Join(below, p.Pos.File)), max(p.Pos.Line, 1), max(p.Pos.Col, 1))
		}
		r.stdout.printf("::%s %stitle=skillgen::%s\n", severity(p), place, data.Replace(strings.TrimSpace(p.Message+"\n"+p.Remedy)+codeSuffix(p)))
	}
}
