package piecefiles

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// Mention is a place where a piece's text names a file.
type Mention struct {
	Path   string
	Offset int
}

// Named returns the files that a piece's own text names, each once and in the order
// of the text. others are its further links and its paths behind a variable, which
// lead to no file of the piece; they are given as seen from the piece's folder.
func (t *Tile) Named(p Piece) (files, others []Mention) {
	b := boundsOf(t, p)
	seen := map[string]bool{p.Path: true}
	for _, m := range t.mentions(p.Text, b.dir) {
		switch n := b.named(m); {
		case n != nil && !seen[n.path] && !n.isFolder():
			seen[n.path], files = true, append(files, Mention{n.path, m.offset})
		case n != nil, !m.certain, m.fromTile && t.Kind == Project:
		case m.fromTile:
			rel, _ := disk.Rel(b.dir, path.Join(t.Dir, m.path))
			others = append(others, Mention{rel, m.offset})
		default:
			others = append(others, Mention{path.Clean(m.path), m.offset})
		}
	}
	slices.SortStableFunc(files, func(a, b Mention) int { return a.Offset - b.Offset })
	return files, others
}

// named returns the file or folder that a mention in the piece's text brings, or nil.
func (b *bounds) named(m mention) *node {
	for _, dir := range []string{b.dir, b.Dir} {
		n := b.locate(m, dir)
		switch {
		case n == nil || !b.mayName(n):
		case b.skillFolder(n) != "" && !strings.Contains(m.path, "/"): // A bare word is too little to bring a whole skill.
			return nil
		case b.skillFolder(n) == "" && b.isProjectFile(n.path) && (n.isFolder() || !m.explicit && !n.markdown):
			return nil
		default:
			return n
		}
	}
	return nil
}

// skillFolder returns the folder of the skill that n is or is the file of, or "".
func (b *bounds) skillFolder(n *node) string {
	folder, isFile := strings.CutSuffix(n.path, "/"+layout.SkillFile)
	if folder == b.Dir || !isFile && !n.isFolder() || !b.isSkill(folder) {
		return ""
	}
	return folder
}

// takeMentioned takes what the piece's own text names.
func (g *gatherer) takeMentioned(m mention) {
	n := g.named(m)
	if n == nil {
		return
	}
	if folder := g.skillFolder(n); folder != "" {
		n = g.node(folder)
	}
	g.takeAt(n, func() diag.Pos { return g.piece.Pos(m.offset) })
	// Scripts and documents lean on their neighbours, and such a piece has no folder to hold them.
	if top := g.topFolder(n.path); g.seen[n] && !g.ownsFolder && top != "" && g.skillFolder(n) == "" && !g.isSkill(top) {
		g.take(g.node(top))
	}
}

// takeAt is take, but reports a file that is left out at the place that names it.
func (g *gatherer) takeAt(n *node, place func() diag.Pos) {
	before := len(g.problems)
	g.take(n)
	if len(g.problems) > before && g.problems[before].Code == diag.FileLeftOut && !g.seen[n] {
		g.problems[before].Pos = place()
	}
}

// follow takes what one of the piece's further files names.
func (g *gatherer) follow(n *node) {
	if !n.markdown && !n.script || n.status().size > disk.MaxInput || g.isProjectFile(n.path) {
		return
	}
	content := n.content() // [Tile.Read] reports its problem.
	if content.generated {
		g.seen[n] = false
		return
	}
	if content.problem != nil || g.owns(n.path) && !content.reachesUp && !g.skipped {
		return
	}
	for _, r := range n.references() {
		if _, seen := g.seen[r.target]; seen {
			continue
		}
		place := func() diag.Pos { return diag.At(n.path, content.Data, r.offset) }
		switch {
		case g.brings(n, r):
			g.takeAt(r.target, place)
		case n.script && r.explicit && r.fromOwnFolder && !r.target.isFolder() && !hasPart(r.target.path, isToolState) && !g.inTesslStore(r.target.path):
			g.seen[r.target] = false
			g.problems.Warnf(place(), "%s is left out, because it is not among the files of %s, so a copy of this script will not find it", r.target.path, g.piece.ID).
				WithCode(diag.FileLeftOut).Hint("move the file into the skill's folder, or have the script look for it from the working directory")
		}
	}
}

// brings reports whether a reference in the file n adds to the piece's files.
func (g *gatherer) brings(n *node, r reference) bool {
	name := r.target.path
	switch {
	case !g.mayName(r.target):
		return false
	case r.target.isFolder(): // A script may put a folder of modules on its path.
		return n.script && r.explicit && r.fromOwnFolder && !disk.Contains(name, n.path) && !g.isProjectFile(name) && !g.isSkill(name)
	case n.markdown && g.rootSkill && !g.ownsFolder: // It has no folder that would hold what its references name.
		return true
	case !r.fromOwnFolder:
		return false
	case n.markdown:
		return r.explicit || g.owns(name)
	}
	return !g.isProjectFile(name) || r.explicit && r.target.script
}

// warnOfLostLinks reports the links that work in the project, but not in a copy of the files.
func (g *gatherer) warnOfLostLinks(mentions []mention) {
	for _, m := range mentions {
		if !m.certain || m.fromTile {
			continue
		}
		n := g.locate(m, g.dir)
		switch {
		case n == nil, g.seen[n], isToolState(path.Base(n.path)):
		case !disk.Contains(g.Dir, n.path):
			g.problems.Warnf(g.piece.Pos(m.offset), "%s links to %s, which is outside its tile and is not delivered", g.piece.ID, n.path).
				WithCode(diag.FileLeftOut).Hint("move the file into the tile, or name the piece by its ./path and take its folder out of `sources`")
		case g.isProjectFile(n.path) && n.isFolder():
			g.problems.Warnf(g.piece.Pos(m.offset), "%s links to the project's folder %s, which is not delivered", g.piece.ID, n.path).
				WithCode(diag.FileLeftOut).Hint("link to the files in it that the agent needs")
		}
	}
}
