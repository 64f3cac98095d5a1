package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// Entry is one rule or skill that a tile declares.
type Entry struct {
	Tile  *Tile
	Skill bool
	Key   string // Its key in the manifest, if it has one.
	Alias string // A rule's file stem, or a skill's folder.

	Title  string         // The name in a skill's front matter, after Load.
	Piece  *handoff.Piece // After Load; nil if the entry is empty, broken or left out.
	Real   string         // The piece's file, with links resolved.
	stored disk.File      // That file as it is stored.

	otherKeys       []string // Further keys under which the manifest declares the file.
	path            string
	pos             func() diag.Pos // Where it is declared. Counting lines waits for an error.
	alwaysApply     string
	isRead          bool
	found, wasFound map[string]string // For the next lock, and from the last: see [lock.Entry.Found].
}

// declared is a file as a rule or as a skill.
type declared struct {
	path  string
	skill bool
}

// Kind names a piece by whether it is a skill.
func Kind(skill bool) string {
	if skill {
		return "skill"
	}
	return "rule"
}

// newEntry returns an entry that is like the given one, for the piece in file.
func (t *Tile) newEntry(file string, e Entry) *Entry {
	e.Tile, e.path = t, file
	dir, base := path.Dir(file), path.Base(file)
	switch {
	case !e.Skill || !layout.IsSkillFile(base):
		e.Alias = strings.TrimSuffix(base, path.Ext(base))
	case dir == t.Dir && (t.Manifest != "" || layout.IsRoot(dir)): // The folder's name may be the checkout's.
		e.Alias = t.ShortName()
	default:
		e.Alias = path.Base(dir)
	}
	return &e
}

// Name returns the entry's full name, as the configuration may give it.
func (e *Entry) Name() string { return e.Tile.Name + "/" + cmp.Or(e.Key, e.Alias, e.Title) }

// Path returns the file that the entry declares.
func (e *Entry) Path() string { return e.path }

// Names returns the keys and the alias that the entry answers to, folded.
func (e *Entry) Names() (names []string) {
	for _, name := range append([]string{e.Key, e.Alias}, e.otherKeys...) {
		name = disk.Fold(name)
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Is reports whether name, which is folded, is one of the entry's Names.
func (e *Entry) Is(name string) bool { return slices.Contains(e.Names(), name) }

// SameFile reports whether two entries are one file, which links and marketplaces
// let several tiles have.
func (e *Entry) SameFile(other *Entry) bool {
	if e.Tile == other.Tile || e.Skill != other.Skill {
		return e == other
	}
	return e.resolved() == other.resolved()
}

// IsLink reports whether the way to the entry's file has a link in it.
func (e *Entry) IsLink() bool { return e.resolved() != e.path }

func (e *Entry) resolved() string {
	if e.Real != "" {
		return e.Real
	}
	resolved, _ := e.Tile.disk.Real(e.path)
	return cmp.Or(resolved, e.path)
}
