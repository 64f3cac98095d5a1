// Package piecefiles finds the files that belong to a rule or a skill: those in a
// skill's folder, and those that its text names elsewhere in its tile.
//
// A text names a file by a link, a code span or a bare path. The path starts in the
// piece's folder or the tile's, or follows ${CLAUDE_SKILL_DIR}, {baseDir},
// ${CLAUDE_PLUGIN_ROOT} or the tile's install folder. Naming another skill's folder or
// SKILL.md brings that whole folder; a piece that is not named is never included.
//
// The links of a Markdown file are followed onward, and so is a script's path from its
// own folder, such as ../../lib/util.sh. A skill at the root of its package also has
// the files that its references name in any other way.
//
// A piece that is in no source does not get the source code that it only mentions,
// so that no agent edits a copy.
package piecefiles

import (
	"sync"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
)

// The limits on the files of one piece.
const (
	MaxFileSize  = 32 << 20
	MaxFilesSize = 128 << 20
	MaxFiles     = 5000 // Folders count too.
)

// Kind says how much of a tile's folder may be its pieces'.
type Kind int

// The kinds of tile.
const (
	Package     Kind = iota // All of it, and nothing beyond.
	PlainFolder             // Also the skills that it links to. It has no manifest to distrust.
	Project                 // Little of it: the folder is the whole project's.
)

// Tile finds the files of one tile's pieces, and reads each file once. It is safe
// for concurrent use.
type Tile struct {
	Disk      *disk.FS
	Generated *generated.Files
	Name, Dir string
	Kind      Kind
	Installed bool
	OneSkill  bool            // Its folder is just that of a skill, and not of a package or a collection.
	Pieces    map[string]bool // The files of its rules and skills.

	nodes  sync.Map // Path to *node.
	names  sync.Map // See plainNames.
	linked struct { // See linkedSkills.
		once sync.Once
		dirs []string
	}
}

// Piece is a rule or a skill.
type Piece struct {
	*handoff.Piece
	Skill bool
	File  disk.File // Its own file, as it is stored.
}

// List returns the paths of the piece's files in order, its own among them. It
// opens only the texts that may name further files.
func (t *Tile) List(p Piece) (paths []string, problems diag.List) {
	nodes, problems := gather(t, p)
	for _, n := range nodes {
		paths = append(paths, n.path)
	}
	return paths, problems
}

// Read returns the files that [Tile.List] names. The folder is never nil, and is
// incomplete if there is an error.
func (t *Tile) Read(p Piece) (*handoff.Folder, diag.List) {
	nodes, problems := gather(t, p)
	if problems.Failed() {
		return &handoff.Folder{}, problems
	}
	files := make([]handoff.File, 0, len(nodes))
	for _, n := range nodes {
		if n.path == p.Path {
			files = append(files, fileOf(p.Path, p.File))
			continue
		}
		content := n.content()
		problems.Add(content.problem)
		if content.problem == nil && !content.generated {
			files = append(files, content.File)
		}
	}
	return &handoff.Folder{Files: files}, problems
}
