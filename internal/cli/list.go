package cli

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/inspect"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

var listCommand = command{
	name:     "list",
	summary:  "List the tiles, rules and skills, and which agents get them",
	about:    "Each name is one that skillgen.yaml accepts, alone or as TILE/NAME. FILES counts\nthe other files that belong to a rule or skill, such as its scripts.",
	examples: []string{"skillgen list", "skillgen list --format json"},
	run:      (*run).list,
}

func (r *run) list() report.Outcome {
	return r.withProject(nil, func(p *project.Project, problems diag.List) report.Outcome {
		listed, found := inspect.List(p)
		return report.Outcome{Result: listed, Problems: append(problems, found...)}
	})
}
