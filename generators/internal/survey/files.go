// Package survey finds and reads the files that a client would load: agents,
// skills and plugins. It follows links, as the clients do.
package survey

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// SkillFile is the one spelling that the clients load.
const SkillFile = "SKILL.md"

// File is a file as a client reads it: as UTF-8, whatever it is.
type File struct {
	Path string
	Text string // Without a byte order mark, and with LF for CRLF.
	Size int
	Err  error
}

// Read reads a file. Its Size is set even if it is too large to read.
func Read(fsys fs.FS, name string) File {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		file := File{Path: name, Err: err}
		if info, err := fs.Stat(fsys, name); err == nil {
			file.Size = int(info.Size())
		}
		return file
	}
	text := strings.TrimPrefix(string(data), charset.BOM)
	return File{Path: name, Text: strings.ReplaceAll(text, "\r\n", "\n"), Size: len(data)}
}

// HandWritten reads the named files, apart from those to skip and those that are
// as skillgen wrote them. A user's copy of a generated file is hand-written.
func HandWritten(fsys fs.FS, names []string, skip func(string) bool) iter.Seq[File] {
	return func(yield func(File) bool) {
		for _, name := range names {
			if skip(name) {
				continue
			}
			if file := Read(fsys, name); seal.Check(name, file.Text) == "" && !yield(file) {
				return
			}
		}
	}
}

// Meant returns the text as its author's editor shows it.
func (f File) Meant() string {
	if text, problem := charset.Decode(f.Path, f.Text); problem == nil {
		return text
	}
	// This leaves enough of UTF-16 or Latin-1 to tell what the file is.
	return charset.LF(strings.ToValidUTF8(strings.ReplaceAll(f.Text, "\x00", ""), ""))
}

// Garbled reports whether the file is in an encoding, or has line ends, in which
// no client finds its front matter.
func (f File) Garbled() bool {
	start := f.Text[:min(len(f.Text), 8)]
	return strings.ContainsAny(start, "\x00\r")
}

// IsUTF8 reports whether all of the file is.
func (f File) IsUTF8() bool { return utf8.ValidString(f.Text) }

// Problem words the error of a file that could not be read.
func (f File) Problem() *diag.Problem { return disk.Problem(handoff.Pos{File: f.Path}, f.Path, f.Err) }

// Exists reports whether there is a file or folder at name.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// Has reports whether a folder has an entry that is spelt exactly so.
func Has(fsys fs.FS, dir, name string) bool {
	entries, _ := fs.ReadDir(fsys, dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

// Walk returns the files at any depth below dir, by path. It leaves out
// node_modules and .git, and follows no loop of links.
func Walk(fsys fs.FS, dir string) []string {
	w := &walker{fsys: fsys}
	w.folder(dir)
	slices.Sort(w.files)
	return w.files
}

type walker struct {
	fsys     fs.FS
	followed []fs.FileInfo
	files    []string
}

func (w *walker) folder(dir string) {
	entries, _ := fs.ReadDir(w.fsys, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name() == "node_modules", entry.Name() == ".git":
		case entry.IsDir():
			w.folder(name)
		case IsDir(w.fsys, name, entry):
			w.link(name)
		default:
			w.files = append(w.files, name)
		}
	}
}

// link follows a link to a folder, unless that is above it or was followed before.
func (w *walker) link(name string) {
	target, err := fs.Stat(w.fsys, name)
	if err != nil {
		return
	}
	same := func(other fs.FileInfo) bool { return os.SameFile(target, other) }
	for above := path.Dir(name); ; above = path.Dir(above) {
		if info, err := fs.Stat(w.fsys, above); err == nil && same(info) {
			return
		}
		if above == "." {
			break
		}
	}
	if !slices.ContainsFunc(w.followed, same) {
		w.followed = append(w.followed, target)
		w.folder(name)
	}
}

// IsDir reports whether the entry at name is a folder, or a link to one.
func IsDir(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.IsDir() || entry.Type().IsRegular() {
		return entry.IsDir()
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

// IsMarkdown is true for ".MD" too, which the clients pass over.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// Markdown returns the Markdown files at any depth below dir, by path.
func Markdown(fsys fs.FS, dir string) []string {
	return slices.DeleteFunc(Walk(fsys, dir), func(name string) bool { return !IsMarkdown(name) })
}

// Skills returns the skill files at or below dir, in any letter case. It does
// not look into a skill's own folder, nor deeper than clients or people nest them.
func Skills(fsys fs.FS, dir string) []string { return skillsBelow(fsys, dir, 8) }

func skillsBelow(fsys fs.FS, dir string, depth int) (files []string) {
	entries, _ := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), SkillFile) {
			return []string{path.Join(dir, entry.Name())}
		}
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if depth > 0 && entry.Name() != "node_modules" && IsDir(fsys, name, entry) {
			files = append(files, skillsBelow(fsys, name, depth-1)...)
		}
	}
	return files
}

// SkillsIn is [Skills] for a folder of skills, which may hold a stray skill file itself.
func SkillsIn(fsys fs.FS, dir string) (files []string) {
	entries, _ := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.Name() != "node_modules" && IsDir(fsys, name, entry) {
			files = append(files, Skills(fsys, name)...)
		}
	}
	return files
}

// Strays returns the skill files of every folder named "skills" near the project
// root, by the name of each one's folder. They say where a missing skill is.
func Strays(tree generators.Tree) map[string]string {
	strays := map[string]string{}
	for _, folder := range tree.Folders() {
		for _, file := range SkillsIn(tree.FS, path.Join(folder, "skills")) {
			if name := FolderName(file); strays[name] == "" {
				strays[name] = file
			}
		}
	}
	return strays
}

// FolderName returns the name of the folder that holds a file.
func FolderName(file string) string { return path.Base(path.Dir(file)) }
