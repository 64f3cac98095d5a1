package source

import (
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/markdown"
)

// mentionsIn returns what a text in dir may name, beyond what the piece has anyway.
func (g *gatherer) mentionsIn(text, dir string) []mention {
	starts := []string{g.tile.Dir}
	if !g.owns(dir) {
		starts = append(starts, dir)
	}
	return g.tile.mentions(g.tile.linesWithClues(text, starts...))
}

// takeNamed takes what the piece's own text names.
func (g *gatherer) takeNamed(m mention) {
	name, ok := g.locate(m, g.dir, g.tile.Dir)
	if !ok {
		return
	}
	folder := strings.TrimSuffix(name, "/"+skillFile)
	switch {
	case folder != g.tile.Dir && g.isSkill(folder):
		if strings.Contains(m.path, "/") { // A bare word is too little to bring a whole skill.
			g.take(folder)
		}
	case g.isProjectFile(name):
		if !g.disk.IsDir(name) && (m.explicit || isMarkdown(name)) {
			g.take(name)
		}
	default:
		g.take(name)
		// Scripts and documents lean on their neighbours, and such a piece has no folder to hold them.
		if top := g.topFolder(name); !g.ownsFolder && top != "" && !g.isSkill(top) {
			g.take(top)
		}
	}
}

// follow takes the files that a reference links to, or that a script names beside it.
func (g *gatherer) follow(name string) {
	file, _ := g.tile.readFile(name) // Files reports the problem.
	if isGenerated(file.Data) {
		delete(g.sizes, name)
		return
	}
	if g.owns(name) && !strings.Contains(file.Data, "../") || !file.IsText() {
		return
	}
	for _, m := range g.mentionsIn(file.Data, path.Dir(name)) {
		if isMarkdown(name) && !m.explicit {
			continue
		}
		if named, ok := g.locate(m, path.Dir(name)); ok && !g.disk.IsDir(named) && (isMarkdown(name) || !g.isProjectFile(named)) {
			g.take(named)
		}
	}
}

// warnOfLostLinks reports the links that work in the project, but not in a copy of the files.
func (g *gatherer) warnOfLostLinks() {
	if g.tile.kind != looseFiles && !strings.Contains(g.piece.Text, "..") {
		return
	}
	for _, link := range markdown.Links(g.piece.Text) {
		name, err := g.disk.Find(path.Join(g.dir, link.Path()))
		at := g.piece.Pos(link.Offset)
		switch {
		case err != nil, link.Path() == "", isHiddenName(path.Base(name)):
		case !lies(name, g.tile.Dir):
			g.problems.Warnf(at, "%s links to %s, which is outside its tile and is not delivered", g.piece.ID, name).
				WithCode(diag.FileLeftOut).Hint("move the file into the tile, or name the piece by its ./path and take its folder out of `sources`")
		case g.isProjectFile(name) && g.disk.IsDir(name) && !g.walked[name]:
			g.problems.Warnf(at, "%s links to the project's folder %s, which is not delivered", g.piece.ID, name).
				WithCode(diag.FileLeftOut).Hint("link to the files in it that the agent needs")
		}
	}
}
