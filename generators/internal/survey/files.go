// Package survey finds and reads the files that a client would load: agents,
// skills and plugins. It follows links, as the clients do.
package survey

import (
	"cmp"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
)

// File is a file as a client reads it: as UTF-8, whatever it is.
type File struct {
	Path string
	Text string // Without a byte order mark, and with LF for CRLF.
	Size int
	Err  error
}

type fileKey string

// Read reads a file, once in a run. Its Size is set even if it is too large to read.
func Read(fsys fs.FS, name string) File {
	return disk.Once(fsys, fileKey(name), func() File {
		stored, err := disk.ReadOnce(fsys, name)
		if err != nil {
			file := File{Path: name, Err: err}
			if info, err := fs.Stat(fsys, name); err == nil {
				file.Size = int(info.Size())
			}
			return file
		}
		text := strings.TrimPrefix(stored.Text(), charset.BOM)
		return File{Path: name, Text: strings.ReplaceAll(text, "\r\n", "\n"), Size: len(stored.Data)}
	})
}

// HandWritten reads the named files, apart from those to skip and those that
// skillgen wrote. A user's copy of a generated file is hand-written.
func HandWritten(fsys fs.FS, names []string, skip func(string) bool) iter.Seq[File] {
	return func(yield func(File) bool) {
		outputs := generated.In(fsys)
		for _, name := range names {
			if skip(name) {
				continue
			}
			if file := Read(fsys, name); !outputs.Has(name, file.Text) && !yield(file) {
				return
			}
		}
	}
}

// Decoded returns the text as its author's editor shows it.
func (f File) Decoded() string {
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

// Repair returns the file for working out its fixes. knows may be nil.
func (f File) Repair(knows func(key string) bool) repair.File {
	return repair.File{Path: f.Path, Text: f.Text, Knows: knows}
}

// Problem words the error of a file that could not be read.
func (f File) Problem() *diag.Problem { return disk.Problem(handoff.Pos{File: f.Path}, f.Path, f.Err) }

// Exists reports whether there is a file or folder at name.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// Has reports whether a folder has an entry that is spelt exactly so.
func Has(fsys fs.FS, dir, name string) bool {
	entries, _ := disk.ListIn(fsys, dir)
	_, found := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) })
	return found
}

// IsMarkdown is true for ".MD" too, which the clients pass over.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// Markdown returns the Markdown files at any depth below dir, by path.
func Markdown(fsys fs.FS, dir string) []string {
	return slices.DeleteFunc(disk.Files(fsys, dir), func(name string) bool { return !IsMarkdown(name) })
}

// Bare returns the Markdown in a folder of agents that seems to be meant as one, though
// isAgent is false for it. Beside agents, a subfolder more likely has their notes.
// A file that only has the wrong dashes around its front matter, or indents it, gets a warning of its own.
func Bare(fsys fs.FS, dir string, isAgent func(File) bool) (bare []string, unopened diag.List) {
	names := Markdown(fsys, dir)
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isAgent(Read(fsys, name)) })
	for _, name := range others {
		base := path.Base(name)
		// README.md, AGENTS.md, TEMPLATE.md and _shared.md are named so to stand apart.
		apart := front.IsReadme(name) || strings.ContainsAny(base[:1], "_.") || strings.ToUpper(base[:len(base)-3]) == base[:len(base)-3] && base[0] < utf8.RuneSelf
		file := Read(fsys, name)
		hasText := file.IsUTF8() && strings.TrimSpace(file.Text) != ""
		if !hasText || apart {
			continue
		}
		switch fix := cmp.Or(file.Repair(nil).Dashes(), file.Repair(nil).Margin()); {
		case fix != nil:
			warning := diag.Warnf(diag.Pos{File: name}, "no client runs this agent: its front matter does not open with `---`")
			unopened.Add(diag.Attach(warning.WithCode(diag.NotLoaded).Hint("put exactly three hyphens above and below it, with no space before them"), fix))
		case path.Dir(name) == dir || len(others) == len(names):
			bare = append(bare, name)
		}
	}
	return bare, unopened
}

// SkillsIn returns the skill files below a folder of skills, in any letter case. It
// does not look into a skill's own folder, nor deeper than clients nest them.
func SkillsIn(fsys fs.FS, dir string) (files []string) {
	const maxDepth = 9
	_ = disk.Walk(fsys, dir, func(e disk.Entry) disk.Step { // A folder that cannot be listed has none.
		if !e.Dir || e.Err != nil || e.Depth > maxDepth {
			return disk.Skip
		}
		if file := layout.SkillFileIn(fsys, e.Path); file != "" {
			files = append(files, file)
			return disk.Skip
		}
		return disk.Enter
	})
	return files
}

// Skills is [SkillsIn] for a folder that may be one skill itself.
func Skills(fsys fs.FS, dir string) []string {
	if file := layout.SkillFileIn(fsys, dir); file != "" {
		return []string{file}
	}
	return SkillsIn(fsys, dir)
}

// FolderName returns the name of the folder that holds a file.
func FolderName(file string) string { return path.Base(path.Dir(file)) }

// Files returns the Markdown at a path that may be a file or a folder.
func Files(fsys fs.FS, name string) []string {
	if IsMarkdown(name) && Exists(fsys, name) {
		return []string{name}
	}
	return Markdown(fsys, name)
}
