package skillgen

import (
	"errors"
	"fmt"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/root"
)

// Options are the commands' flags. The zero value gives their defaults.
type Options struct {
	Extra   []generators.Generator // Platforms of your own.
	Targets []string               // If set, only these targets; the others' files are left alone.
	Strict  bool                   // Every warning is an error.
	Force   bool                   // Generate replaces files that were edited by hand, or are not skillgen's.
	DryRun  bool                   // Generate says what would change, and writes nothing.
	NoTiles bool                   // Check goes by the lock alone, and gives no diff.
}

// platforms returns all that there are, if those include each of the Targets.
func (o Options) platforms() ([]generators.Generator, *diag.Problem) {
	all, problem := platforms.With(o.Extra)
	if problem != nil {
		return nil, problem
	}
	return all, platforms.CheckNames(all, o.Targets)
}

// only is nil for all targets, also if Targets is empty.
func (o Options) only() []string { return append([]string(nil), o.Targets...) }

func (o Options) prepare(dir string) (top string, options project.Options, err error) {
	all, problem := o.platforms()
	if problem == nil {
		top, problem = root.OfProject(dir)
	}
	options = project.Options{Generators: all, Only: o.only(), Strict: o.Strict, Force: o.Force, DryRun: o.DryRun, NoTiles: o.NoTiles}
	return top, options, o.errorOf(diag.List{problem})
}

// errorOf returns the errors among problems as one, each with its remedy, or nil.
func (o Options) errorOf(problems diag.List) error {
	var all diag.List
	all.Add(problems...)
	var errs []error
	for _, problem := range diag.Sorted(all) {
		switch {
		case problem.Warning && !o.Strict:
		case problem.Remedy == "":
			errs = append(errs, problem)
		default:
			errs = append(errs, fmt.Errorf("%w\n    %s", problem, problem.Remedy))
		}
	}
	return errors.Join(errs...)
}
