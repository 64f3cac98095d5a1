package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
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
	g.total = int64(len(e.own.Data))
	g.sizes[e.Piece.Path] = g.total
	if g.ownsFolder {
		g.take(g.dir)
	}
	for _, m := range g.mentionsIn(e.Piece.Text, g.dir) {
		g.takeNamed(m)
	}
	for i := 0; i < len(g.unread); i++ {
		g.follow(g.unread[i])
	}
	g.warnOfLostLinks()
	return g.sizes, g.problems
}

// take adds a file, or a folder with all that is in it.
func (g *gatherer) take(name string) {
	if resolved, ok := g.resolve(name); ok {
		g.takeResolved(name, resolved)
	}
}

func (g *gatherer) takeResolved(name, resolved string) {
	if _, taken := g.sizes[name]; taken || g.walked[name] || g.full {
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
	case !utf8.ValidString(name):
		g.problems.Errorf(diag.Pos{File: g.piece.Path}, "the name %q is not UTF-8", name).Hint("rename it")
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
		name := path.Join(dir, entry.Name())
		switch {
		case isHiddenName(entry.Name()), g.isOtherPiece(name, entry):
		case isLink(entry):
			g.take(name)
		default:
			g.takeResolved(name, path.Join(resolved, entry.Name()))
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
