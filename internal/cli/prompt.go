package cli

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/inspect"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

var promptCommand = command{
	name:    "prompt",
	operand: "AGENT",
	summary: "Print an agent's whole system prompt",
	about: `Everything is inlined, for a task prompt, a subprocess or any framework.
With --refs it prints a reference to each rule and skill, from the project root.`,
	examples: []string{"skillgen prompt vision > prompt.md", "skillgen prompt vision --refs"},
	flags:    []string{"refs"},
	run:      (*run).prompt,
}

func (r *run) prompt() report.Outcome {
	return r.withProject(nil, func(p *project.Project, problems diag.List) report.Outcome {
		prompted, found := inspect.Prompt(p, r.agent(p))
		problems.Add(found...)
		if r.stops(problems) {
			return report.Refusal(problems...)
		}
		prompted.OnlyRefs = r.refs
		return report.Outcome{Result: prompted, Problems: problems}
	})
}
