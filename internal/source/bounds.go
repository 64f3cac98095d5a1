package source

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
)

// bounds say where the files of a piece may lie.
type bounds struct {
	disk  *disk.FS
	tile  *Tile
	piece *handoff.Piece

	dir        string // The folder of the piece's file.
	ownsFolder bool   // All in dir is the piece's. A rule and a skill at the root share theirs.
	// areas are the piece's folder, the folder of its kind and the tile's. They may
	// have hidden names themselves, as .agents/skills has, so a path is judged by
	// what follows the first area that holds it.
	areas     []string
	realAreas []string // The same without links, and absolute, since they may lie above the project.
	home      string   // The second area.
}

func boundsOf(e *Entry) bounds {
	t := e.Tile
	b := bounds{disk: t.disk, tile: t, piece: e.Piece, dir: path.Dir(e.Piece.Path)}
	b.ownsFolder = e.Skill && (b.dir != t.Dir || t.isOneSkill())
	b.home = b.dir
	if b.ownsFolder && b.dir != t.Dir {
		b.home = path.Dir(b.dir)
	}
	if t.kind == looseFiles && !e.Skill {
		b.home = rulesFolder(b.dir)
	}
	b.areas = []string{b.dir, b.home, t.Dir}

	realDir := t.realDir
	if e.Real == e.Piece.Path { // Then no folder above it is a link.
		realDir = t.disk.Abs
	}
	realTile := realDir(t.Dir)
	for _, area := range b.areas {
		if resolved := realDir(area); resolved != "" && (t.kind == plainFolder || lies(resolved, realTile)) {
			b.realAreas = append(b.realAreas, resolved)
		}
	}
	b.realAreas = append(b.realAreas, t.linkedSkills()...)
	return b
}

// realDir returns dir as an absolute path without links, or "" if it may not be read.
func (t *Tile) realDir(dir string) string {
	resolved, err := t.disk.Real(dir)
	if err != nil {
		return ""
	}
	return t.disk.Abs(resolved)
}

// linkedSkills returns where the skills of a plain folder lie that are links out of
// it. Such a folder has no manifest to distrust, and is often made of links.
func (t *Tile) linkedSkills() []string {
	if t.kind != plainFolder {
		return nil
	}
	t.linked.once.Do(func() {
		realTile := t.realDir(t.Dir)
		for _, e := range t.Entries {
			if dir := t.realDir(path.Dir(e.path)); dir != "" && !lies(dir, realTile) {
				t.linked.dirs = append(t.linked.dirs, dir)
			}
		}
	})
	return t.linked.dirs
}

// isOneSkill reports whether the tile's folder is just the folder of a skill,
// and not that of a package, a repository or a collection.
func (t *Tile) isOneSkill() bool {
	if t.offer != nil {
		return t.Manifest == t.offer.file.Name && !t.offer.atRoot
	}
	return t.kind == plainFolder && !isRoot(t.Dir) && !isSkillsFolder(t.Dir)
}

// locate returns what a mention stands for, from the first of dirs where that exists.
func (b *bounds) locate(m mention, dirs ...string) (name string, ok bool) {
	if m.fromRoot {
		dirs = []string{b.tile.Dir}
	}
	for _, dir := range dirs {
		name = path.Join(dir, m.path)
		if name == b.tile.Dir || !lies(name, b.tile.Dir) || isHiddenIn(b.areas, name) {
			continue
		}
		name, err := b.disk.Find(name)
		if err == nil || isOutside(err) {
			return name, true
		}
	}
	return "", false
}

// owns reports whether name is in the piece's own folder.
func (b *bounds) owns(name string) bool { return b.ownsFolder && lies(name, b.dir) }

// holds reports whether resolved, a name without links, lies in the tile.
func (b *bounds) holds(resolved string) bool {
	return slices.ContainsFunc(b.realAreas, func(area string) bool { return lies(b.disk.Abs(resolved), area) })
}

func (b *bounds) isHiddenTarget(resolved string) bool {
	return isHiddenIn(b.realAreas, b.disk.Abs(resolved))
}

// isProjectFile reports whether name is in the tile only because the tile of a
// loose piece is the whole project. Such a file is more often the agent's work
// than its instructions, and an agent must not be led to edit a copy.
func (b *bounds) isProjectFile(name string) bool {
	if b.tile.kind != looseFiles || b.owns(name) {
		return false
	}
	if b.home == b.tile.Dir {
		return !b.isRootSkill()
	}
	return !lies(name, b.home)
}

// topFolder returns the folder directly in the tile's that holds name, or "". The
// folders of a project are too much, and belong to no piece.
func (b *bounds) topFolder(name string) string {
	top, _, nested := strings.Cut(b.tile.Rel(name), "/")
	if !nested || isHiddenName(top) || b.tile.kind == looseFiles && !b.isRootSkill() {
		return ""
	}
	return path.Join(b.tile.Dir, top)
}

func (b *bounds) isRootSkill() bool { return strings.EqualFold(b.tile.Rel(b.piece.Path), skillFile) }

func (b *bounds) isSkill(dir string) bool { return hasSkill(b.disk, dir) }

// isHiddenIn reports whether name is hidden in each of the areas that hold it.
func isHiddenIn(areas []string, name string) bool {
	return !slices.ContainsFunc(areas, func(area string) bool {
		rel, within := disk.Rel(area, name)
		return within && (rel == "." || !slices.ContainsFunc(strings.Split(rel, "/"), isHiddenName))
	})
}
