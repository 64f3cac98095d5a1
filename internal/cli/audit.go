package cli

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/fix"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/root"
)

var auditCommand = command{
	name:    "audit",
	summary: "Say which skills the project's agents will not get, and why",
	about: `It reads hand-written, generated and plugin agents as their clients do. It needs
no configuration. The exit status is 1 if an agent or a skill is lost.

With --fix it repairs what has one right answer, and audits the result. It never
changes the words of a prompt. With --dry-run too, it prints a diff instead.
With --prove it also runs the real clients, as ` + "`skillgen prove`" + ` does.`,
	examples: []string{"skillgen audit", "skillgen audit --fix --dry-run", "skillgen audit --prove", "skillgen audit --format github"},
	flags:    []string{"fix", "dry-run", "prove"},
	clients:  true,
	run:      (*run).audit,
}

func (r *run) audit() report.Outcome {
	dir, problem := r.workDir()
	if problem != nil {
		return report.Refusal(problem)
	}
	if problem := r.checkAuditFlags(); problem != nil {
		return report.Refusal(problem)
	}
	r.root = root.OfAgents(dir, r.platforms)
	options := audit.Options{Platforms: r.platforms, Only: r.targets, Start: dir}
	if r.fix {
		return r.auditAndFix(options)
	}
	d := disk.Open(r.root)
	defer d.Close()
	d.AskGit()
	outcome, _ := r.auditOutcome(d, audit.Run(d, options))
	return outcome
}

func (r *run) auditAndFix(options audit.Options) report.Outcome {
	if !r.dryRun {
		defer output.Exclusive(r.root)()
	}
	d := disk.Open(r.root)
	defer d.Close()
	plan := fix.Make(d, options)
	fixed, after, found := plan.Fixed(r.dryRun), plan.After(), plan.Result
	fixed.Generates = d.Has(lock.File)
	if !r.dryRun {
		if problem := output.ChangeUsersFiles(d, plan.Changes); problem != nil {
			return report.Refusal(problem)
		}
		after = disk.Open(r.root)
		defer after.Close()
		found = audit.Run(after, options)
	}
	outcome, result := r.auditOutcome(after, found)
	result.Fixed, result.Fixable = fixed, 0
	plan.Explain(after, slices.Concat(outcome.Losses, outcome.Problems))
	return outcome
}

// auditOutcome proves the agents, if that is asked for.
func (r *run) auditOutcome(d *disk.FS, found *audit.Report) (report.Outcome, *report.Audited) {
	runner := r.runner()
	var problems diag.List
	if r.proveAudit {
		ctx, stop := interruptible()
		defer stop()
		problems = found.Prove(ctx, d, runner)
	}
	result, losses := found.Result(), found.Losses()
	result.Proving, result.NotCopied, result.Fixable = r.proveAudit, runner.NotCopied(), fix.Count(d, found)
	return report.Outcome{Result: result, Problems: append(problems, found.Warnings()...), Losses: losses, Failed: len(losses) > 0}, result
}

func (r *run) checkAuditFlags() *diag.Problem {
	switch {
	case r.dryRun && !r.fix:
		return diag.Errorf(diag.Pos{}, "--dry-run shows what --fix would change").Hint("add --fix")
	case r.dryRun && r.proveAudit:
		return diag.Errorf(diag.Pos{}, "--prove cannot be used with --dry-run").Hint("a client needs the files on disk, so leave one of the two out")
	}
	for _, client := range r.clients {
		if *r.programs[client.Target] != "" && !r.proveAudit {
			return diag.Errorf(diag.Pos{}, "--%s names a client, but none runs without --prove", client.Target).Hint("add --prove")
		}
	}
	var auditable []string
	for _, platform := range r.platforms {
		if _, ok := platform.(generators.Auditor); ok {
			auditable = append(auditable, platform.Target().Name)
		}
	}
	isAuditable := func(target string) bool { return slices.Contains(auditable, target) }
	if r.proveAudit && r.targets != nil && !slices.ContainsFunc(r.targets, isAuditable) {
		return diag.Errorf(diag.Pos{}, "--target: audit reads the agents of none of these targets").Hint("%s", diag.Choose("", auditable))
	}
	return nil
}
