package cli

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/watch"
)

// watchInputs is `generate --watch`. A run that fails is reported, and waited out.
func (r *run) watchInputs() outcome {
	if r.noTiles {
		return refuse(diag.Errorf(diag.Pos{}, "--watch has nothing to do with --no-tiles").Hint("drop one of them, or unset %s", noTilesVariable))
	}
	if problem := r.locate(); problem != nil {
		return refuse(problem)
	}
	ctx, stop := interruptible()
	defer stop()
	var previous *outcome
	err := watch.Run(ctx, cmp.Or(disk.Repo(r.root), r.root), func(inputs *watch.Inputs) {
		r.trace = func(name string, listed bool) { inputs.Add(filepath.Join(r.root, filepath.FromSlash(name)), listed) }
		o := r.generate()
		for _, p := range o.problems {
			if !p.Warning && p.Pos.File != "" { // An output that stopped the run may be mended.
				r.trace(p.Pos.File, false)
			}
		}
		if previous == nil || isNews(o, *previous) {
			r.report(o)
		}
		if previous == nil && !r.quiet {
			r.stderr.printf("watching for changes; press Ctrl-C to stop\n")
			_ = r.stderr.Flush()
		}
		previous = &o
	})
	if err != nil {
		return refuse(diag.Errorf(diag.Pos{}, "cannot watch the inputs: %v", err).Hint("raise the system's limit on watched or open files"))
	}
	r.format = formatText // Each run has had its own report.
	return outcome{}
}

// isNews reports whether a run says more than the one before it: it has a new
// problem, it wrote, or it works again.
func isNews(o, previous outcome) bool {
	known := map[string]bool{}
	for _, p := range previous.problems {
		known[p.Error()] = true
	}
	if slices.ContainsFunc(o.problems, func(p *diag.Problem) bool { return !known[p.Error()] }) {
		return true
	}
	g, ok := o.result.(*generated)
	switch {
	case !ok:
		return len(o.problems) != len(previous.problems)
	case g.DryRun:
		return !reflect.DeepEqual(o.result, previous.result)
	}
	return !g.idle() || previous.result == nil
}
