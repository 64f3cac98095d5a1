package disk

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Move gives a file or a folder another path. Neither path has a link in it.
type Move struct{ From, To string }

// Changes are what a preview shows, and what the disk does not have yet.
type Changes struct {
	Texts map[string]string // New contents, by the name under which the disk has each file.
	Moves []Move            // In order.
}

// Preview returns the project as it would be after the changes. It writes nothing, and
// needs no Close.
func (d *FS) Preview(changes Changes) *FS {
	changes.Texts, changes.Moves = maps.Clone(changes.Texts), slices.Clone(changes.Moves)
	p := &FS{Root: d.Root, Repo: d.Repo, Git: d.Git, fromRepo: d.fromRepo, excludes: d.excludes, changes: &changes, actual: d}
	p.asGit.disk, p.asInput.disk, p.asInput.admitted = p, p, map[string]bool{}
	return p
}

// Origin returns the name under which the disk has what is name after the changes.
// That is "" if it has moved away.
func (c *Changes) Origin(name string) string {
	for _, m := range slices.Backward(c.Moves) {
		switch {
		case Within(m.To, name):
			name = m.From + name[len(m.To):]
		case Within(m.From, name):
			return ""
		}
	}
	return name
}

// Destination is the reverse of Origin.
func (c *Changes) Destination(name string) string {
	for _, m := range c.Moves {
		if Within(m.From, name) {
			name = m.To + name[len(m.From):]
		}
	}
	return name
}

// stored returns the absolute path that has the kind and the content of abs, which has
// no link before its end.
func (d *FS) stored(abs string) string {
	if d.changes == nil {
		return abs
	}
	name, _ := Rel(d.Root, abs)
	origin := d.changes.Origin(name)
	switch {
	case origin == "":
		return "" // No system has such a path.
	case origin != name:
		return d.actual.Abs(origin)
	}
	leadsToMoved := func(m Move) bool { return Within(name, m.To) }
	if _, err := os.Lstat(abs); err != nil && slices.ContainsFunc(d.changes.Moves, leadsToMoved) {
		return d.Root // Any folder stands in for one that a move makes.
	}
	return abs
}

// readDir lists a folder that has no link in its name.
func (d *FS) readDir(dir string) ([]fs.DirEntry, error) {
	if d.changes == nil {
		return os.ReadDir(d.Abs(dir))
	}
	stored := d.stored(d.Abs(dir))
	entries, err := os.ReadDir(stored)
	if stored == d.Root && dir != "." {
		entries = nil
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return d.changes.Origin(path.Join(dir, e.Name())) == "" })
	for _, m := range d.changes.Moves {
		below, within := Rel(dir, d.changes.Destination(m.To))
		name, _, _ := strings.Cut(below, "/")
		if !within || name == "." {
			continue
		}
		i, listed := search(entries, name)
		if info, err := os.Lstat(d.stored(d.Abs(dir) + string(os.PathSeparator) + name)); err == nil && !listed {
			entries = slices.Insert(entries, i, fs.DirEntry(movedEntry{fs.FileInfoToDirEntry(info), name}))
		}
	}
	return entries, err
}

type movedEntry struct {
	fs.DirEntry
	name string
}

func (e movedEntry) Name() string { return e.name }

// changed returns the new content of a file that has no link in its name, if it has one.
func (d *FS) changed(name string) (text string, ok bool) {
	if d.changes != nil {
		text, ok = d.changes.Texts[d.changes.Origin(name)]
	}
	return text, ok
}
