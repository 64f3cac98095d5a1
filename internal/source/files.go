package source

import (
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/piecefiles"
)

// ListFiles returns the paths of the piece's files, its own among them. It is safe
// for concurrent use.
func (e *Entry) ListFiles() ([]string, diag.List) {
	e.Tile.Load()
	if e.Piece == nil {
		return nil, nil
	}
	if e.Tile.Bundled() {
		return e.Tile.copiesOf(e.Piece), nil
	}
	return e.Tile.Files().List(e.forFiles())
}

// Files is [Entry.ListFiles] with the content, for an entry that has a piece.
func (e *Entry) Files() (*handoff.Folder, diag.List) {
	e.Tile.Load()
	if e.Tile.Bundled() {
		return e.Tile.bundledFolder(e.Piece), nil
	}
	return e.Tile.Files().Read(e.forFiles())
}

// OwnFile returns the piece's Markdown file as it is stored.
func (e *Entry) OwnFile() string { return e.stored.Text() }

func (e *Entry) forFiles() piecefiles.Piece {
	return piecefiles.Piece{Piece: e.Piece, Skill: e.Skill, File: e.stored}
}

// Files returns the finder of the tile's files. The tile must have all of its entries by then.
func (t *Tile) Files() *piecefiles.Tile {
	t.filesMade.Do(func() {
		t.files = &piecefiles.Tile{
			Disk: t.disk, Generated: t.generated, Name: t.Name, Dir: t.Dir,
			Kind: t.kind.ofFiles(), Installed: t.Origin == Installed, OneSkill: t.isOneSkill(), Pieces: map[string]bool{},
		}
		for _, e := range t.Entries {
			t.files.Pieces[e.path] = true
		}
	})
	return t.files
}

// FilesAround returns the finder for a piece in dir that need not be in any source.
func (c *Catalog) FilesAround(dir string) *piecefiles.Tile {
	root, kind := c.looseRoot(dir)
	if c.around[root] == nil {
		c.around[root] = &piecefiles.Tile{Disk: c.disk, Generated: c.Generated, Dir: root, Kind: kind.ofFiles()}
	}
	return c.around[root]
}

func (k kind) ofFiles() piecefiles.Kind {
	switch k {
	case plainFolder:
		return piecefiles.PlainFolder
	case looseFiles:
		return piecefiles.Project
	}
	return piecefiles.Package
}

// isOneSkill reports whether the tile's folder is just the folder of a skill,
// and not that of a package, a repository or a collection.
func (t *Tile) isOneSkill() bool {
	if t.offer != nil {
		return t.Manifest == t.offer.file.Name && !t.offer.atRoot
	}
	return t.kind == plainFolder && !layout.IsRoot(t.Dir) && !layout.IsSkillsFolder(t.Dir)
}
