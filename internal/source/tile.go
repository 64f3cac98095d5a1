// Package source finds and reads rules and skills on disk. Each kind
// of source has a reader in a file of its own:
//
//	tessl_project.go   tessl.json and Tessl's install folders
//	tessl_tile.go      Tessl's two manifests
//	plugin.go          a Claude plugin
//	marketplace.go     a list of such plugins
//	folder.go          a plain folder of skills
//	loose.go           files that are named by their paths
//	bundled.go         the bundle, for a tile that is not installed
//
// Reading comes in steps, each taken only when it is needed. [Scan] learns the
// tiles' names, [Tile.Open] reads a manifest, [Tile.Load] its pieces, and
// [Entry.Files] the files of a piece.
package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/piecefiles"
)

// Tile is one package. Open and Load may be called from several goroutines.
type Tile struct {
	handoff.Tile
	Summary    string
	Origin     Origin
	Dependency *Dependency // Its entry in tessl.json, or nil.
	Entries    []*Entry    // What its manifest declares, after Open.
	Declares   bool        // It has entries, or meant to have: some may be broken. After Open.
	Problems   diag.List   // They matter only if the tile is used.

	disk       *disk.FS
	kind       kind
	named      bool    // Its manifest gives its name.
	offer      *offer  // Its entry in a marketplace, or nil.
	twins      []*Tile // Tiles of the same name in other sources.
	byFile     map[declared]*Entry
	given      map[Identity]bool // The pieces that have been read.
	generated  *generated.Files
	files      *piecefiles.Tile
	bundled    *bundled // Nil unless it is read from the bundle.
	whyMissing string   // Why the bundle cannot stand in for it, as the end of a sentence.

	opened, loaded, filesMade sync.Once
}

// kind says what gives a tile its entries.
type kind int

const (
	packaged     kind = iota // A manifest.
	plainFolder              // The skills in its folder.
	looseFiles               // Paths in the configuration. Its folder is the project's.
	loosePackage             // Paths into a package that is no source.
)

// Loose reports whether the tile only holds pieces that were named by their paths.
func (t *Tile) Loose() bool { return t.kind == looseFiles || t.kind == loosePackage }

// Origin says where a tile was found. A later one beats an earlier one.
type Origin int

// The origins.
const (
	Missing     Origin = iota // Listed in tessl.json, but not installed.
	Installed                 // Under .tessl, or read from the bundle.
	WorkingTree               // A source of its own.
)

// ShortName returns the tile's name without its workspace.
func (t *Tile) ShortName() string { return path.Base(t.Name) }

// Wanted reports whether the project asks for the tile, which one that merely
// is in .tessl is not.
func (t *Tile) Wanted() bool { return t.Dependency != nil || t.Origin == WorkingTree && !t.Loose() }

// Pos returns the best place to point at for the tile as a whole.
func (t *Tile) Pos() diag.Pos {
	if (t.Manifest == "" || t.Bundled()) && t.Dependency != nil {
		return t.Dependency.Pos()
	}
	return diag.Pos{File: cmp.Or(t.Manifest, t.Dir)}
}

// Open reads the tile's manifest, once.
func (t *Tile) Open() {
	t.opened.Do(func() {
		switch {
		case t.Origin == Missing:
			t.fail(diag.Errorf(t.Pos(), "the tile %s is not installed%s", t.Name, t.whyMissing))
		case t.Bundled():
			t.openBundled()
		case t.openManifest():
		case t.offer != nil:
			t.readOffer()
			t.readPlugin(nil)
			t.Declares = t.Problems.Failed()
		case t.Origin == WorkingTree:
			t.readFolder()
		default:
			_, standIn := checkout.StandIn(t.disk, t.Dir)
			t.fail(cmp.Or(standIn, diag.Errorf(t.Pos(), "%s has no %s or %s", t.Dir, layout.TesslPlugin, layout.TileJSON)))
		}
		t.Declares = t.Declares || t.Entries != nil
	})
}

// Load reads the tile's pieces, once.
func (t *Tile) Load() {
	t.Open()
	t.loaded.Do(func() {
		if t.Bundled() {
			t.checkCopies()
		}
		t.Rules, t.Skills = nil, nil
		taken := map[string]bool{}
		for _, e := range t.Entries {
			if !e.isRead {
				t.read(e)
			}
			p := e.Piece
			if p == nil {
				continue
			}
			if e.Skill {
				p.ID = t.skillID(e, taken)
				t.Skills = append(t.Skills, p)
			} else {
				p.ID = t.ruleID(e)
				t.Rules = append(t.Rules, p)
			}
		}
		t.checkIncluded()
		t.checkTwins()
	})
}

// forgetIDs has the next Load name the pieces again, after the tile was renamed or
// gained one. It is not safe for concurrent use.
func (t *Tile) forgetIDs() { t.loaded = sync.Once{} }

// checkTwins lets the projects of a monorepo install one tile, if they agree on it.
func (t *Tile) checkTwins() {
	for _, twin := range t.twins {
		twin.Load()
		if !t.hasSamePieces(twin) {
			t.Problems.Errorf(twin.Pos(), "the tile %s is in both %s and %s, with different content", t.Name, t.Dir, twin.Dir).
				Hint("install the same version in both, rename one, or keep one of them in `sources`")
		}
	}
}

func (t *Tile) hasSamePieces(other *Tile) bool {
	same := func(a, b *handoff.Piece) bool { return a.ID == b.ID && a.Text == b.Text && a.Condition == b.Condition }
	return slices.EqualFunc(t.Rules, other.Rules, same) && slices.EqualFunc(t.Skills, other.Skills, same)
}

func (t *Tile) finder(pos func() diag.Pos) *finder { return &finder{disk: t.disk, pos: pos} }

// report takes over what a finder has found wrong.
func (t *Tile) report(f *finder) {
	for _, problem := range f.problems {
		t.fail(problem)
	}
}

// fail adds a problem. An installed tile is fixed by installing it again.
func (t *Tile) fail(problem *diag.Problem) {
	if t.Origin != WorkingTree && !problem.Warning {
		problem.Remedy = strings.TrimSuffix("run `tessl install "+t.Name+"`, or "+problem.Remedy, ", or ")
	}
	t.Problems.Add(problem)
}
