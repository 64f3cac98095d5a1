package piecefiles

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// scriptTypes are the files, beside Markdown, in which further names are looked for.
var scriptTypes = []string{"", ".sh", ".bash", ".zsh", ".ps1", ".psm1", ".bat", ".cmd", ".py", ".rb", ".pl", ".js", ".mjs", ".cjs", ".ts", ".mts"}

func isScript(name string) bool { return slices.Contains(scriptTypes, strings.ToLower(path.Ext(name))) }

// node is what is known of a file or folder, whichever piece comes to it. Skills
// that name each other all have each other's files, so each fact is found once.
type node struct {
	path             string
	markdown, script bool
	usual            bool // Each part of its path within the tile is neither hidden nor barred.

	status     func() *status
	content    func() *content
	references func() []reference
}

type status struct {
	real      string
	mode      fs.FileMode
	size      int64
	err       error
	leftOutBy string        // See [disk.FS.LeftOutBy].
	bundled   bool          // It is a copy, and those are never read back.
	refusal   *diag.Problem // Why no piece can have it, or nil.
}

type content struct {
	handoff.File
	problem   *diag.Problem
	generated bool
	reachesUp bool // It may name something outside its skill's folder.
}

// reference is a mention in a file, and what it stands for.
type reference struct {
	mention
	target        *node
	fromOwnFolder bool // The path starts in the file's own folder, or says where it starts.
}

func (t *Tile) node(name string) *node {
	if known, ok := t.nodes.Load(name); ok {
		return known.(*node)
	}
	n := &node{path: name, markdown: layout.IsMarkdown(name), script: isScript(name)}
	rel, within := disk.Rel(t.Dir, name)
	n.usual = within && !hasPart(rel, isUnusual)
	n.status = sync.OnceValue(func() *status { return t.stat(name) })
	n.content = sync.OnceValue(func() *content { return t.read(name) })
	n.references = sync.OnceValue(func() []reference { return t.references(n) })
	known, _ := t.nodes.LoadOrStore(name, n)
	return known.(*node)
}

func (t *Tile) stat(name string) *status {
	s := &status{leftOutBy: t.Disk.LeftOutBy(name)}
	s.real, s.err = t.Disk.Real(name)
	if s.err == nil {
		s.mode, s.size, s.err = t.modeAndSize(s.real)
	}
	s.bundled, s.refusal = t.Disk.Hidden(s.real), t.refusal(name, s)
	return s
}

func (t *Tile) modeAndSize(name string) (fs.FileMode, int64, error) {
	if t.Disk.IsFolder(name) { // It needs no system call.
		return fs.ModeDir, 0, nil
	}
	info, err := os.Stat(t.Disk.Abs(name))
	if err != nil {
		return 0, 0, err
	}
	return info.Mode(), info.Size(), nil
}

func (t *Tile) refusal(name string, s *status) *diag.Problem {
	at := diag.Pos{File: name}
	switch {
	case s.leftOutBy != "" && s.real != name && s.real != "":
		return leftOut(name, "git ignores it or "+s.real+", which it leads to ("+s.leftOutBy+")")
	case s.leftOutBy != "":
		return leftOut(name, "git ignores it ("+s.leftOutBy+")")
	case disk.Missing(s.err):
		return diag.Warnf(at, "the link %s leads nowhere, so it is not delivered", name).WithCode(diag.DanglingLink).Hint("fix or remove it")
	case s.err != nil:
		return disk.Problem(at, name, s.err)
	case strings.ContainsFunc(name, unicode.IsControl):
		return diag.Errorf(diag.Pos{File: t.Dir}, "the name %q holds a control character", name).Hint("rename it")
	case !utf8.ValidString(name):
		return diag.Errorf(diag.Pos{File: t.Dir}, "the name %q is not UTF-8", name).Hint("rename it")
	case t.Generated.IsShared(s.real):
		return leftOut(name, "skillgen writes to it")
	case s.mode.IsDir():
	case !s.mode.IsRegular():
		return diag.Errorf(at, "%s is not a regular file", name).WithCode(diag.File).Hint("move it out of the tile")
	case s.size > MaxFileSize:
		return diag.Errorf(at, "%s has %d bytes, and the limit for a file of a piece is %d MiB", name, s.size, MaxFileSize>>20).
			WithCode(diag.Limit).Hint("split the file, or move it out of the tile")
	}
	return nil
}

func leftOut(name, why string) *diag.Problem {
	return diag.Warnf(diag.Pos{File: name}, "%s is left out, because %s", name, why).WithCode(diag.FileLeftOut).
		Hint("if the agent needs some of it, put that in a file of another name; if not, add this code to `allow`")
}

func (n *node) isFolder() bool { return n.status().err == nil && n.status().mode.IsDir() }

func fileOf(name string, read disk.File) handoff.File {
	return handoff.File{Path: name, Data: read.Text(), Executable: read.Mode&0o100 != 0}
}

func (t *Tile) read(name string) *content {
	read, err := t.Disk.Read(name, MaxFileSize, nil)
	if err != nil {
		return &content{problem: disk.Problem(diag.Pos{File: name}, name, err)}
	}
	c := &content{File: fileOf(name, read)}
	c.generated = t.Generated.Has(name, c.Data)
	c.reachesUp = slices.ContainsFunc([]string{"../", `..\`, "_PLUGIN_ROOT", ".tessl/"}, func(mark string) bool { return strings.Contains(c.Data, mark) })
	c.problem = checkout.Placeholder(t.Disk, read.Real, c.Data)
	// Only Markdown has a way to quote a conflict, and nobody can edit a published script.
	if (layout.IsMarkdown(name) || !t.Installed) && strings.Contains(c.Data, "<<<<<<<") && c.IsText() {
		c.problem = checkout.Refuse(t.Disk, disk.Input{Name: name, Real: read.Real, Text: c.Data})
	}
	return c
}

// references returns what a file names that exists.
func (t *Tile) references(n *node) (found []reference) {
	if !n.content().IsText() {
		return nil
	}
	dir := path.Dir(n.path)
	for _, m := range t.mentions(n.content().Data, dir) {
		if target := t.locateFrom(n, m, dir); target != nil {
			found = append(found, reference{m, target, true})
		} else if target := t.locate(m, t.Dir); target != nil {
			found = append(found, reference{m, target, false})
		}
	}
	return found
}

// locateFrom also knows that a script may name a module without its ending.
func (t *Tile) locateFrom(n *node, m mention, dir string) *node {
	if target := t.locate(m, dir); target != nil || !n.script || !strings.HasPrefix(m.path, ".") {
		return target
	}
	m.path += path.Ext(n.path)
	return t.locate(m, dir)
}

// locate returns what a mention stands for, from the first of dirs where that exists, or nil.
func (t *Tile) locate(m mention, dirs ...string) *node {
	if m.fromTile {
		dirs = []string{t.Dir}
	}
	for _, dir := range dirs {
		name := path.Join(dir, m.path)
		if name == t.Dir {
			continue
		}
		inTile := disk.Contains(t.Dir, name)
		if name, err := t.Disk.Find(name); err == nil || inTile && isOutside(err) {
			return t.node(name)
		}
	}
	return nil
}
