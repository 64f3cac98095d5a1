package cli

import (
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/root"
	"github.com/skillgen/skillgen/internal/scaffold"
)

var initCommand = command{
	name:    "init",
	summary: "Draft skillgen.yaml for the project's tiles, skills and agents",
	about: `It adopts hand-written agents. If there are none, it gives each tile an agent, and
turns on the targets whose frameworks the project depends on. It also turns on the
targets in --target or in the lock file. It warns of what it leaves out, and never
overwrites a configuration.`,
	examples: []string{"skillgen init", "skillgen init --target go", "skillgen init -C services/robot"},
	run:      (*run).init,
}

func (r *run) init() report.Outcome {
	dir, problem := r.workDir()
	if problem != nil {
		return report.Refusal(problem)
	}
	r.root = root.ForDraft(dir, r.platforms)
	d := disk.Open(r.root)
	defer d.Close()
	done, problems := scaffold.Init(d, scaffold.Options{Platforms: r.platforms, Targets: r.targets, Strict: r.strict, Start: dir})
	if done == nil {
		return report.Refusal(problems...)
	}
	return report.Outcome{Result: done, Problems: problems}
}
