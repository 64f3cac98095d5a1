package scaffold

import (
	"cmp"
	"os"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/report"
)

// Options are the settings of [Init].
type Options struct {
	Platforms []generators.Generator // All that there are.
	Targets   []string               // To turn on, whatever the project shows.
	Strict    bool                   // A warning stops it too.
	Start     string                 // The folder that the user is in, as an absolute path.
}

// Init writes a first configuration. The result is nil if the problems stopped it.
func Init(d *disk.FS, options Options) (*report.Initialized, diag.List) {
	for _, name := range config.Files {
		if d.Has(name) {
			return nil, diag.List{diag.Errorf(diag.Pos{File: name}, "the project has a configuration already").
				WithCode(diag.Config).Hint("edit it, or move it away to start again")}
		}
	}
	// With no configuration these are on, and writing one must not turn them off.
	on := slices.Concat(platforms.Defaults, options.Targets)
	draft, problems := New(d, options.Platforms, on)
	if problems.Failed() || options.Strict && len(problems) > 0 {
		return nil, problems
	}
	name := config.Files[0]
	if err := createFile(d.Abs(name), draft.String()); err != nil {
		return nil, diag.List{disk.Problem(diag.Pos{File: name}, name, err)}
	}
	done := &report.Initialized{Path: name, Ignores: draft.Ignores()}
	done.Agents, done.Adopted = draft.Agents()
	done.Shown, _ = disk.Rel(options.Start, d.Abs(name))
	return done, problems
}

// createFile writes a file that must not exist, and leaves none if it fails.
func createFile(name, content string) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	err = cmp.Or(err, f.Close())
	if err != nil {
		_ = os.Remove(name)
	}
	return err
}
