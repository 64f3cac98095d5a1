package project

import (
	"slices"

	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/commit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/drift"
	"github.com/skillgen/skillgen/internal/output"
)

// Generated is what a run of [Generate] did, or would do.
type Generated struct {
	DryRun    bool                `json:"dry_run"`
	Created   []string            `json:"created"`
	Changed   []string            `json:"changed"`
	Removed   []string            `json:"removed"`
	Unchanged int                 `json:"unchanged"`
	Outputs   []string            `json:"outputs"` // Every file that there should be, apart from the lock.
	Summary   []drift.AgentChange `json:"summary"`
}

// Generate writes the outputs of the project at root, and removes the stale ones.
// The result is nil if the problems stopped it.
func Generate(root string, options Options) (*Generated, diag.List) {
	hold := output.Exclusive
	if options.DryRun {
		hold = output.Shared
	}
	release := hold(root)
	defer release()
	d := disk.Open(root)
	defer d.Close()
	p, result, problems := findChanges(d, options)
	if p == nil {
		return nil, problems
	}
	lacksOriginal := slices.ContainsFunc(problems, func(p *diag.Problem) bool { return p.Code == diag.BundleCopy })
	if !options.Force && !lacksOriginal { // Force could not restore such a copy.
		for _, c := range result.Changes {
			problems.Add(c.Refusal())
		}
	}
	problems.Add(bundle.CheckMove(p.Config.Bundle.Text, result.Changes, p.stored, p.targets.InScope))
	if !problems.Failed() {
		problems.Add(p.finish(commit.WarnIgnored(d, p.targets.All, result.Changes), diag.File, nil)...)
	}
	if problems.Failed() || options.Strict && len(problems) > 0 {
		return nil, problems
	}
	if !options.DryRun {
		if problem := output.Apply(d, result.Changes, result.Gone); problem != nil {
			return nil, append(problems, problem)
		}
		problems.Add(p.finish(commit.Warn(d, p.Config.Bundle.Text, result.made.Wanted, result.Changes), diag.File, nil)...)
	}
	return summarize(result, options.DryRun), problems
}

// findChanges runs every stage that only reads. The project is nil if it cannot be opened.
func findChanges(d *disk.FS, options Options) (*Project, *Result, diag.List) {
	d.Trace = options.Trace
	d.AskGit()
	p, problems := Open(d, options)
	if p == nil {
		return nil, nil, problems
	}
	plan, found := p.Plan("")
	d.Trace = nil // What follows reads outputs, which are no inputs.
	result, problems := p.Changes(plan, append(problems, found...))
	return p, result, problems
}

func summarize(result *Result, dryRun bool) *Generated {
	g := &Generated{dryRun, []string{}, []string{}, []string{}, result.Files, result.outputs, result.summary}
	for _, c := range result.Changes {
		switch {
		case c.New == nil:
			g.Removed = append(g.Removed, c.Path)
		case c.Existed:
			g.Changed = append(g.Changed, c.Path)
		default:
			g.Created = append(g.Created, c.Path)
		}
		if c.Content != nil {
			g.Unchanged--
		}
	}
	return g
}
