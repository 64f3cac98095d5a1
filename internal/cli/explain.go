package cli

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/inspect"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

var explainCommand = command{
	name:     "explain",
	operand:  "AGENT",
	summary:  "Show how each rule and skill reaches an agent, and its size",
	about:    "It also shows what the agent inherits, and what it can do on each target.\nTokens are estimated at four bytes each. A full bar is the agent's budget or,\nif it has none, the whole prompt.",
	examples: []string{"skillgen explain vision", "skillgen explain vision --format json"},
	run:      (*run).explain,
}

func (r *run) explain() report.Outcome {
	return r.withProject(nil, func(p *project.Project, problems diag.List) report.Outcome {
		explained, problems := inspect.Explain(p, r.agent(p), problems)
		if explained == nil {
			return report.Refusal(problems...)
		}
		return report.Outcome{Result: explained, Problems: problems}
	})
}
