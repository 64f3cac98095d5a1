// Package skillgen hands rules and skills to AI sub-agents. It is the library
// behind the command of that name.
//
// [Generate], [Check] and [Audit] do for a folder what those commands do, and
// [Options] has them with the commands' flags. [Main] is the
// whole command line, so a team can build its own skillgen with a platform of its
// own: write a [generators.Generator], and pass it to Main. The new target gets
// its key in skillgen.yaml, drift checks and the removal of stale files.
//
// An extra generator with the name of a built-in one takes its place.
package skillgen

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
)

// Main runs the command line of this process, and exits with its status.
func Main(extra ...generators.Generator) {
	delayFirstCollection()
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, extra...))
}

// delayFirstCollection lets the heap reach 80 MiB, in place of 4, before garbage is first
// collected. Most runs end before that, and most of what they allocate stays in use.
func delayFirstCollection() {
	usual := debug.SetGCPercent(2000)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// Generated is what [Generate] did. Its paths start at the project root.
type Generated struct {
	Created, Changed, Removed []string
	Warnings                  generators.Problems
}

// Generate writes the handoff files of the project in or above dir, and removes
// the stale ones. Bad input changes nothing, and the error lists every fault.
func Generate(dir string, extra ...generators.Generator) (Generated, error) {
	return Options{Extra: extra}.Generate(dir)
}

// Generate is [Generate] with the options.
func (o Options) Generate(dir string) (Generated, error) {
	root, options, err := o.prepare(dir)
	if err != nil {
		return Generated{}, err
	}
	if o.NoTiles {
		return Generated{}, errors.New("nothing can be generated with NoTiles; call Check")
	}
	done, problems := project.Generate(root, options)
	if done == nil {
		return Generated{}, o.errorOf(problems)
	}
	return Generated{done.Created, done.Changed, done.Removed, diag.Sorted(problems)}, o.errorOf(problems)
}

// ErrDrift says that the handoff files are not what [Generate] would write.
var ErrDrift = errors.New("the handoff files have drifted; run skillgen")

// Checked is what [Check] found.
type Checked struct {
	Drift    []Drift
	Warnings generators.Problems
}

// Drift is a file that is not as it should be.
type Drift struct {
	Path   string // From the project root.
	Target string
	Reason string
	Diff   string // A unified diff that fixes it.
}

// Check compares the project in or above dir with what [Generate] would write,
// and writes nothing. If there is drift, the error is [ErrDrift].
func Check(dir string, extra ...generators.Generator) (Checked, error) {
	return Options{Extra: extra}.Check(dir)
}

// Check is [Check] with the options.
func (o Options) Check(dir string) (Checked, error) {
	root, options, err := o.prepare(dir)
	if err != nil {
		return Checked{}, err
	}
	found, problems := project.Check(root, options)
	if err := o.errorOf(problems); err != nil {
		return Checked{}, err
	}
	checked := Checked{Warnings: diag.Sorted(problems)}
	for _, drift := range found.Drift {
		checked.Drift = append(checked.Drift, Drift{Path: drift.Path, Target: drift.Target, Reason: drift.Reason})
	}
	for i, diff := range found.Diffs() {
		checked.Drift[i].Diff = diff
	}
	if len(checked.Drift) > 0 {
		return checked, ErrDrift
	}
	return checked, nil
}
