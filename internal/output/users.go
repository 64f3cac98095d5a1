package output

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// ChangeUsersFiles makes changes to files that are not skillgen's. The caller holds the
// project's mutex. As with [Apply], a full disk changes nothing, and after a kill each
// file is old or new. A file keeps its mode, and a move replaces nothing.
func ChangeUsersFiles(d *disk.FS, changes disk.Changes) *diag.Problem {
	stage := newStaging(d)
	defer stage.clear()
	if len(changes.Texts)+len(changes.Moves) == 0 {
		return nil
	}
	var edits []*Change
	for _, name := range slices.Sorted(maps.Keys(changes.Texts)) {
		info, err := os.Stat(d.Abs(name))
		if err != nil {
			return writeError(name, err).WithCode(diag.File)
		}
		shared := &Artifact{File: generators.File{Path: name, Kind: generators.Block}} // So it is written with the care that a user's text needs.
		edits = append(edits, &Change{Artifact: shared, Existed: true, New: handoff.Text{changes.Texts[name]}, oldMode: info.Mode().Perm()})
	}
	problem := stage.open()
	if problem == nil {
		problem = forAll(edits, func(i int, c *Change) error { return c.write(stage.file(i)) })
	}
	if problem == nil {
		problem = forAll(edits, func(i int, c *Change) error { return c.install(stage.file(i), d.Abs(c.Path)) })
	}
	for _, m := range changes.Moves {
		if problem == nil {
			problem = move(d, m)
		}
	}
	if problem != nil {
		return problem.WithCode(diag.File)
	}
	return nil
}

func move(d *disk.FS, m disk.Move) *diag.Problem {
	from, to := d.Abs(m.From), d.Abs(m.To)
	err := os.MkdirAll(filepath.Dir(to), 0o777)
	if err != nil {
		return writeError(m.To, err)
	}
	// Only a listing tells another file from this one, where letter case is ignored.
	entries, _ := os.ReadDir(filepath.Dir(to))
	_, absent := os.Lstat(to)
	respells := disk.Fold(m.From) == disk.Fold(m.To)
	switch {
	case slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == filepath.Base(to) }), absent == nil && !respells:
		err = fs.ErrExist
	case respells:
		err = respell(from, to)
	default:
		err = os.Rename(from, to)
	}
	if err != nil {
		return writeError(m.To, err)
	}
	prune(d, m.From)
	return nil
}
