package cli

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/report"
)

var proveCommand = command{
	name:    "prove",
	summary: "Run the real clients against a mock model, and check what each agent is sent",
	about: `It needs no API key and costs nothing. Each target's client is taken from PATH,
or from its flag. The clients run side by side and offline, each with a new home,
on a temporary copy of the files as they are on disk. None of the project's hooks
or MCP servers is started.`,
	examples: []string{"skillgen prove", "skillgen prove --strict --format json"},
	clients:  true,
	run:      (*run).prove,
}

func (r *run) prove() report.Outcome {
	ctx, stop := interruptible()
	defer stop()
	var proof *prove.Proof
	// The project is unlocked once it is copied, so a long proof blocks no other run.
	planned := r.withProject(output.Shared, func(p *project.Project, problems diag.List) report.Outcome {
		plan, found := p.Plan("")
		problems.Add(found...)
		if problems.Failed() {
			return report.Refusal(problems...)
		}
		proof, found = r.runner().Plan(p, plan)
		return report.Outcome{Problems: append(problems, found...)}
	})
	if proof == nil {
		return planned
	}
	defer proof.Close()
	proved, problems := proof.Run(ctx)
	if proved == nil {
		return report.Refusal(problems...)
	}
	return report.Outcome{Result: proved, Problems: append(planned.Problems, problems...), Failed: len(proved.Faults) > 0}
}

// runner returns the clients as the flags set them up.
func (r *run) runner() *prove.Runner {
	programs := map[string]string{}
	for target, program := range r.programs {
		programs[target] = *program
	}
	return &prove.Runner{
		Clients: r.clients, Programs: programs, Targets: r.targets,
		Dir: r.dir, Timeout: r.timeout, Progress: r.out.Progress,
	}
}
