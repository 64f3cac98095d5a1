package cli

import (
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

var generateCommand = command{
	name:    "generate",
	summary: "Write each target's files, and remove stale ones (the default)",
	about: `Everything is rendered before the first write, so bad input changes nothing.
A file that skillgen did not write, or that was edited by hand, stops the run.
With --no-tiles it writes nothing, and does what "check --no-tiles" does.`,
	examples: []string{"skillgen", "skillgen --target TARGET,TARGET", "skillgen generate --dry-run", "skillgen generate --watch"},
	flags:    []string{"dry-run", "force", "watch"},
	run: func(r *run) report.Outcome {
		if r.watch {
			return r.watchInputs()
		}
		return r.generate()
	},
}

func (r *run) generate() report.Outcome {
	if r.noTiles {
		r.out.Command = checkCommand.name // In a JSON report, the command gives the result's shape.
		return r.check()
	}
	if problem := r.locate(); problem != nil {
		return report.Refusal(problem)
	}
	result, problems := project.Generate(r.root, r.projectOptions())
	if result == nil {
		return report.Refusal(problems...)
	}
	return report.Outcome{Result: &report.Generated{Generated: result}, Problems: problems}
}
