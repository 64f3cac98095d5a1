// Package source finds and reads tiles as they lie on disk: Tessl's two install
// folders and two manifests, Claude plugins, and plain folders of skills.
//
// Reading comes in three steps, each taken only when it is needed. [Scan] learns
// the tiles' names, [Tile.Open] reads a manifest, and [Tile.Load] its pieces.
package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Tile is one package. Open and Load may be called from several goroutines.
type Tile struct {
	handoff.Tile
	Summary    string
	Origin     Origin
	Dependency *Dependency // Its entry in tessl.json, or nil.
	Entries    []*Entry    // What its manifest declares, after Open.
	Declares   bool        // It has entries, or meant to have: some may be broken. After Open.
	Digest     string      // Of all that it contributes, after Load.
	Problems   diag.List   // They matter only if the tile is used.

	disk           *disk.FS
	twins          []*Tile // Tiles of the same name in other sources.
	opened, loaded sync.Once
}

// Origin says where a tile was found. A later one beats an earlier one.
type Origin int

// The origins.
const (
	Missing     Origin = iota // Listed in tessl.json, but not installed.
	Installed                 // Under .tessl.
	WorkingTree               // A source of its own.
)

// Entry is one rule or skill that a manifest declares.
type Entry struct {
	Tile  *Tile
	Skill bool
	Key   string // Its key in the manifest, if it has one.
	Alias string // A rule's file stem, or a skill's folder.

	Title string         // The name in a skill's front matter, after Load.
	Piece *handoff.Piece // After Load; nil if the entry is empty, broken or left out.
	Real  string         // The piece's file, with links resolved.

	otherKeys   []string // Further keys under which the manifest declares the file.
	path        string
	pos         func() diag.Pos // Where it is declared. Counting lines waits for an error.
	alwaysApply string
}

// Kind names a piece by whether it is a skill.
func Kind(skill bool) string {
	if skill {
		return "skill"
	}
	return "rule"
}

// Name returns the entry's full name, as the configuration may give it.
func (e *Entry) Name() string { return e.Tile.Name + "/" + cmp.Or(e.Key, e.Alias, e.Title) }

// Names returns the keys and the alias that the entry answers to, folded.
func (e *Entry) Names() (names []string) {
	for _, name := range append([]string{e.Key, e.Alias}, e.otherKeys...) {
		if name = disk.Fold(name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Is reports whether name, which is folded, is one of the entry's Names.
func (e *Entry) Is(name string) bool { return slices.Contains(e.Names(), name) }

// ShortName returns the tile's name without its workspace.
func (t *Tile) ShortName() string { return path.Base(t.Name) }

// Wanted reports whether the project asks for the tile, which one that merely
// lies in .tessl is not.
func (t *Tile) Wanted() bool { return t.Dependency != nil || t.Origin == WorkingTree }

// Pos returns the best place to point at for the tile as a whole.
func (t *Tile) Pos() diag.Pos {
	if t.Manifest == "" && t.Dependency != nil {
		return t.Dependency.Pos()
	}
	return diag.Pos{File: cmp.Or(t.Manifest, t.Dir)}
}

// Load reads the tile's pieces, once.
func (t *Tile) Load() {
	t.Open()
	t.loaded.Do(func() {
		taken, loaded := map[string]bool{}, map[identity]bool{}
		fields := []string{t.Name, t.Dir, t.Summary}
		for _, e := range t.Entries {
			t.loadEntry(e, loaded)
			p := e.Piece
			if p == nil {
				continue
			}
			if e.Skill {
				p.ID = t.freeID(taken, e)
				t.Skills = append(t.Skills, p)
			} else {
				p.ID = t.id(cmp.Or(e.Key, e.Alias))
				t.Rules = append(t.Rules, p)
			}
			fields = append(fields, p.ID, p.Path, p.Condition, strconv.FormatBool(p.Hidden), p.Text)
		}
		t.Digest = seal.Sum(fields...)
		t.checkIncluded()
		t.checkTwins()
	})
}

func (t *Tile) id(name string) string {
	workspace, short, _ := strings.Cut(t.Name, "/")
	return handoff.ID(workspace, short, name)
}

// freeID keeps two skills of one tile apart when their names give the same ID.
func (t *Tile) freeID(taken map[string]bool, e *Entry) string {
	first := t.id(cmp.Or(e.Title, e.Key, e.Alias, t.ShortName()))
	id := first
	if taken[id] {
		id = t.id(cmp.Or(e.Key, e.Alias, t.ShortName()))
	}
	for n := 2; taken[id]; n++ {
		id = fmt.Sprint(first, "-", n)
	}
	taken[id] = true
	return id
}

// checkTwins lets the projects of a monorepo install one tile, if they agree on it.
func (t *Tile) checkTwins() {
	same := func(a, b *handoff.Piece) bool { return a.ID == b.ID && a.Text == b.Text && a.Condition == b.Condition }
	for _, twin := range t.twins {
		twin.Load()
		if !slices.EqualFunc(t.Rules, twin.Rules, same) || !slices.EqualFunc(t.Skills, twin.Skills, same) {
			t.Problems.Errorf(twin.Pos(), "the tile %s is in both %s and %s, with different content", t.Name, t.Dir, twin.Dir).
				Hint("install the same version in both, rename one, or keep one of them in `sources`")
		}
	}
}

// fail adds an error. An installed tile is mended by installing it again.
func (t *Tile) fail(problem *diag.Problem) {
	if t.Origin != WorkingTree {
		problem.Remedy = strings.TrimSuffix("run `tessl install "+t.Name+"`, or "+problem.Remedy, ", or ")
	}
	t.Problems.Add(problem)
}
