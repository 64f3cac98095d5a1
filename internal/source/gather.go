package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
)

// scriptTypes are the files, beside Markdown, in which further names are looked for.
var scriptTypes = []string{"", ".sh", ".bash", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts"}

// gatherer finds the files of one piece.
type gatherer struct {
	bounds
	sizes    map[string]int64
	total    int64
	walked   map[string]bool
	within   []string // The real names of the folders that are being walked.
	unread   []string // Files that may name further ones.
	full     bool     // A limit is passed, and the search is over.
	problems diag.List
}

// gather returns the sizes of a piece's files, by path.
func gather(e *Entry) (map[string]int64, diag.List) {
	g := &gatherer{bounds: boundsOf(e), sizes: map[string]int64{}, walked: map[string]bool{}}
	if info, err := os.Stat(g.disk.Abs(e.Real)); err == nil {
		g.sizes[e.Piece.Path], g.total = info.Size(), info.Size()
	}
	if g.ownsFolder {
		g.take(g.dir)
	}
	for _, m := range e.Tile.mentions(e.Piece.Text) {
		g.takeNamed(m)
	}
	for i := 0; i < len(g.unread); i++ {
		g.follow(g.unread[i])
	}
	g.warnOfLostLinks()
	return g.sizes, g.problems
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
	if !file.IsText() || g.owns(name) && !strings.Contains(file.Data, "../") {
		return
	}
	for _, m := range g.tile.mentions(file.Data) {
		if isMarkdown(name) && !m.explicit {
			continue
		}
		if named, ok := g.locate(m, path.Dir(name)); ok && !g.disk.IsDir(named) && (isMarkdown(name) || !g.isProjectFile(named)) {
			g.take(named)
		}
	}
}

// take adds a file, or a folder with all that is in it.
func (g *gatherer) take(name string) {
	if _, taken := g.sizes[name]; taken || g.walked[name] || g.full {
		return
	}
	resolved, ok := g.resolve(name)
	if !ok {
		return
	}
	info, err := os.Stat(g.disk.Abs(resolved))
	at := diag.Pos{File: name}
	switch {
	case disk.Missing(err):
		g.problems.Warnf(at, "the link %s leads nowhere, so it is not delivered", name).WithCode(diag.DanglingLink).Hint("mend or remove it")
	case err != nil:
		g.problems.Add(disk.Problem(at, name, err))
	case strings.ContainsFunc(name, unicode.IsControl):
		g.problems.Errorf(diag.Pos{File: g.piece.Path}, "the name %q holds a control character", name).Hint("rename it")
	case len(g.sizes)+len(g.walked) >= MaxFiles:
		g.overflow("%s has more files and folders than the limit of %d", MaxFiles)
	case info.IsDir():
		g.walk(name, resolved)
	case !info.Mode().IsRegular():
		g.problems.Errorf(at, "%s is not a regular file", name).WithCode(diag.File).Hint("move it out of the tile")
	default:
		g.addFile(name, info.Size())
	}
}

// resolve follows links, and reports whether the result may be delivered.
func (g *gatherer) resolve(name string) (resolved string, ok bool) {
	resolved, err := g.disk.Real(name)
	at := diag.Pos{File: name}
	switch {
	case errors.Is(err, disk.ErrOutside), err == nil && !g.holds(resolved):
		g.problems.Errorf(at, "%s is behind a link that leaves the tile %s", name, g.tile.Name).
			WithCode(diag.LinkLeavesTile).Hint("put the file itself in the tile, or remove the link")
	case err != nil:
		g.problems.Add(disk.Problem(at, name, err))
	case g.disk.Hidden(resolved): // The bundle's copies are never read back.
	case g.isHiddenTarget(resolved):
		g.problems.Warnf(at, "%s is left out, because it is a link to %s, which is hidden", name, resolved).
			WithCode(diag.FileLeftOut).Hint("put a copy in the link's place, or remove the link")
	default:
		return resolved, true
	}
	return "", false
}

func (g *gatherer) addFile(name string, size int64) {
	g.sizes[name] = size
	g.total += size
	isScript := slices.Contains(scriptTypes, strings.ToLower(path.Ext(name)))
	mayName := isMarkdown(name) || isScript && !g.owns(name)
	switch {
	case size > MaxFileSize:
		g.problems.Errorf(diag.Pos{File: name}, "%s has %d bytes, and the limit for a file of a piece is %d MiB", name, size, MaxFileSize>>20).
			WithCode(diag.Limit).Hint("split the file, or move it out of the tile")
	case g.total > MaxFilesSize:
		g.overflow("the files of %s are larger than the limit of %d MiB", MaxFilesSize>>20)
	case mayName && size <= disk.MaxInput && !g.isProjectFile(name):
		g.unread = append(g.unread, name)
	}
}

func (g *gatherer) overflow(format string, limit int) {
	g.full = true
	g.problems.Errorf(diag.Pos{File: g.piece.Path}, format, g.piece.ID, limit).
		WithCode(diag.Limit).Hint("move what the agent does not need out of the folders that the piece has or names")
}

// walk takes what is in a folder, apart from other pieces.
func (g *gatherer) walk(dir, resolved string) {
	g.walked[dir] = true
	if slices.Contains(g.within, resolved) { // A link back up adds nothing.
		return
	}
	g.within = append(g.within, resolved)
	defer func() { g.within = g.within[:len(g.within)-1] }()

	entries, err := g.disk.List(dir)
	if err != nil {
		g.problems.Add(disk.Problem(diag.Pos{File: dir}, dir, err))
	}
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); !isHiddenName(entry.Name()) && !g.isOtherPiece(name, entry) {
			g.take(name)
		}
	}
}

// isOtherPiece takes a skill within the piece's own folder for an example,
// unless the tile declares it.
func (g *gatherer) isOtherPiece(name string, entry fs.DirEntry) bool {
	isOwn := g.owns(name)
	switch {
	case entry.Type().IsRegular(): // A skill's folder is walked only if the skill is wanted.
		return !isOwn && g.tile.declares(name) && !strings.EqualFold(entry.Name(), skillFile)
	case isOwn:
		return g.tile.declares(path.Join(name, skillFile))
	}
	return g.isSkill(name)
}

// warnOfLostLinks reports the links that work in the project, but not in a copy of the files.
func (g *gatherer) warnOfLostLinks() {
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
