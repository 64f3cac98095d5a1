package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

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
	runs, previous := 0, ""
	err := watch.Run(ctx, cmp.Or(disk.Repo(r.root), r.root), func(inputs *watch.Inputs) {
		r.trace = func(name string, listed bool) { inputs.Add(filepath.Join(r.root, filepath.FromSlash(name)), listed) }
		o := r.generate()
		// A run that has no news stays silent.
		g, _ := o.result.(*generated)
		problems := fmt.Sprint(diag.Sorted(o.problems))
		if runs++; runs == 1 || problems != previous || g != nil && !g.idle() {
			r.report(o)
		}
		if previous = problems; runs == 1 && !r.quiet {
			r.stderr.printf("watching for changes; press Ctrl-C to stop\n")
			_ = r.stderr.Flush()
		}
	})
	if err != nil {
		return refuse(diag.Errorf(diag.Pos{}, "cannot watch the inputs: %v", err).Hint("raise the system's limit on watched or open files"))
	}
	r.format = formatText // Each run has had its own report.
	return outcome{}
}
