package cli

import (
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

var checkCommand = command{
	name:    "check",
	summary: "Fail if the generated files are out of date, with a diff and the reasons",
	about: `It writes nothing. The diff goes to standard output, and applies in the project
root with "git apply". Why each file drifted goes to standard error.
With --no-tiles there is no diff, since nothing can be rendered.`,
	examples: []string{"skillgen check", "skillgen check --no-tiles", "skillgen check --strict --format github"},
	run:      (*run).check,
}

func (r *run) check() report.Outcome {
	if problem := r.locate(); problem != nil {
		return report.Refusal(problem)
	}
	result, problems := project.Check(r.root, r.projectOptions())
	if result == nil {
		return report.Refusal(problems...)
	}
	return report.Outcome{Result: &report.Checked{Checked: result}, Problems: problems, Failed: len(result.Drift) > 0}
}
