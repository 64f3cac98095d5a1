package piecefiles

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// gatherer finds the files of one piece.
type gatherer struct {
	bounds
	files    []*node
	seen     map[*node]bool // Whether each was taken.
	count    int            // Of the files and folders that were taken.
	size     int64
	skipped  bool // Something in the piece's own folder was passed over.
	full     bool // A limit is passed, and the search is over.
	problems diag.List
}

// gather returns a piece's files, by path.
func gather(t *Tile, p Piece) ([]*node, diag.List) {
	own := t.node(p.Path)
	g := &gatherer{bounds: boundsOf(t, p), files: []*node{own}, seen: map[*node]bool{own: true}, count: 1, size: int64(len(p.File.Data))}
	if g.ownsFolder {
		t.Disk.Has(g.dir) // This lists the folders above it, which spares asking the system whether each is a link.
		g.take(t.node(g.dir))
	}
	mentions := t.mentions(p.Text, g.dir)
	for _, m := range mentions {
		g.takeMentioned(m)
	}
	for i := 1; i < len(g.files); i++ { // Following one may add more.
		g.follow(g.files[i])
	}
	g.warnOfLostLinks(mentions)
	files := slices.DeleteFunc(g.files, func(n *node) bool { return !g.seen[n] })
	slices.SortFunc(files, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	return files, g.problems
}

// take adds a file, or a folder with all that is in it.
func (g *gatherer) take(n *node) {
	if !g.admit(n) || !n.isFolder() {
		return
	}
	err := disk.Walk(g.Disk, n.path, func(e disk.Entry) disk.Step {
		switch {
		case e.Err != nil:
			g.problems.Add(disk.Problem(diag.Pos{File: e.Path}, e.Path, e.Err))
		case e.Path == g.piece.Path, isToolState(e.Base), g.inTesslStore(e.Path), g.isOtherPiece(e):
		case g.passesOver(e):
			g.skipped = true
		case g.admit(g.node(e.Path)):
			return disk.EnterAgain // MaxFiles ends the walk.
		}
		return disk.Skip
	})
	if err != nil {
		g.problems.Add(disk.Problem(diag.Pos{File: n.path}, n.path, err))
	}
}

// passesOver reports whether a folder's entry is left out unless a text names it.
func (g *gatherer) passesOver(e disk.Entry) bool {
	if isSecret(e.Base) || g.Installed && layout.IsHidden(e.Base) {
		return true
	}
	s := g.node(e.Path).status()
	if s.leftOutBy == "" {
		return false
	}
	namesIgnored := e.Link && s.err == nil && g.Disk.LeftOutBy(s.real) != "" // That is worth a warning.
	return !namesIgnored
}

// isOtherPiece takes a skill within the piece's own folder for an example,
// unless the tile declares it.
func (g *gatherer) isOtherPiece(e disk.Entry) bool {
	isOwn := g.owns(e.Path)
	switch {
	case !e.Dir: // A skill's folder is walked only if the skill is wanted.
		return !isOwn && g.Pieces[e.Path] && !layout.IsSkillFile(e.Base)
	case isOwn:
		return g.Pieces[path.Join(e.Path, layout.SkillFile)]
	}
	return g.isSkill(e.Path)
}

// admit counts a file or folder among the piece's, or else says why not. It
// reports false for one that it has seen before, too.
func (g *gatherer) admit(n *node) bool {
	if _, seen := g.seen[n]; seen || g.full {
		return false
	}
	s := n.status()
	refusal := g.refusal(n)
	g.seen[n] = refusal == nil && !s.bundled
	g.problems.Add(refusal)
	if !g.seen[n] {
		return false
	}
	g.count++
	if !s.mode.IsDir() {
		g.files = append(g.files, n)
		g.size += s.size
	}
	switch {
	case g.count > MaxFiles:
		g.overflow("%s has more files and folders than the limit of %d", MaxFiles)
	case g.size > MaxFilesSize:
		g.overflow("the files of %s are larger than the limit of %d MiB", MaxFilesSize>>20)
	}
	return true
}

// refusal says why n is not delivered, or returns nil.
func (g *gatherer) refusal(n *node) *diag.Problem {
	s := n.status()
	if s.real != n.path && s.leftOutBy == "" {
		if problem := g.linkRefusal(n); problem != nil {
			return problem
		}
	}
	if s.refusal != nil {
		own := *s.refusal // Its place may be set for this piece.
		return &own
	}
	if !n.usual && hasPartIn(g.areas(), n.path, isSecret) {
		return leftOut(n.path, "a file of that name holds secrets")
	}
	return nil
}

// linkRefusal is for a node with a link on the way to it.
func (g *gatherer) linkRefusal(n *node) *diag.Problem {
	s, at := n.status(), diag.Pos{File: n.path}
	if s.real == "" && !isOutside(s.err) {
		return nil
	}
	areas, target := g.realAreas(), g.Disk.Abs(s.real)
	if isOutside(s.err) || !slices.ContainsFunc(areas, func(area string) bool { return disk.Contains(area, target) }) {
		return diag.Errorf(at, "%s is behind a link that leaves the tile %s", n.path, g.Name).
			WithCode(diag.LinkLeavesTile).Hint("put the file itself in the tile, or remove the link")
	}
	isBarred := func(base string) bool {
		return isSecret(base) || isToolState(base) || g.Installed && n.usual && layout.IsHidden(base)
	}
	if hasPartIn(areas, target, isBarred) || g.inTesslStore(s.real) {
		return leftOut(n.path, "it is a link to "+s.real+", which is hidden")
	}
	return nil
}

func (g *gatherer) overflow(format string, limit int) {
	g.full = true
	g.problems.Errorf(diag.Pos{File: g.piece.Path}, format, g.piece.ID, limit).
		WithCode(diag.Limit).Hint("move what the agent does not need out of the folders that the piece has or names")
}
