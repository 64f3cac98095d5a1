package surroundings

import (
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
)

// maxHops is how many imports in a row Claude Code follows. No other client stops sooner.
const maxHops = 4

// WithImports returns files, each followed by what it imports.
func (f *Finder) WithImports(files []*File) (all []*File) {
	for _, file := range files {
		all = append(append(all, file), f.Imports(file)...)
	}
	return all
}

// Imports returns what a file imports with "@path", directly or not, each once.
func (f *Finder) Imports(file *File) (found []*File) {
	seen := map[string]bool{file.Real: true}
	// Breadth first, so that a file is reached by its shortest chain.
	for hops, level := 1, []*File{file}; level != nil; hops++ {
		var next []*File
		for _, from := range level {
			for _, link := range markdown.Imports(from.Text) {
				imported := f.imported(from, link.Target)
				if imported == nil || seen[imported.Real] {
					continue
				}
				seen[imported.Real] = true
				if hops > maxHops {
					imported = leftOut(imported.Path, tooDeep)
				}
				next = append(next, imported)
			}
		}
		found, level = append(found, next...), next
	}
	return found
}

// imported returns nil for a word such as @someone, which was never meant as an import.
func (f *Finder) imported(from *File, target string) *File {
	meant := path.Ext(target) != "" || strings.HasPrefix(target, ".")
	name := path.Join(path.Dir(from.Real), target)
	if _, err := f.disk.Real(name); !disk.Missing(err) && err != nil || target[0] == '~' || target[0] == '/' {
		if !meant {
			return nil
		}
		return leftOut(target, outside)
	}
	if files := f.In(".", name); files != nil {
		return files[0]
	}
	if why := private(f.disk, name); why != "" && meant {
		return leftOut(name, why)
	}
	if meant {
		return leftOut(name, missing)
	}
	return nil
}

func leftOut(name, why string) *File { return &File{Path: name, Real: name, LeftOut: why} }

// OnlyImports reports whether a file says nothing but what it imports, as a CLAUDE.md
// often does that has "@AGENTS.md".
func (f *File) OnlyImports() bool {
	for word := range strings.FieldsSeq(f.Text) {
		if word[0] != '@' {
			return false
		}
	}
	return true
}
