package source

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/internal/disk"
)

const skillFile = "SKILL.md"

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdc", ".mdx"}, strings.ToLower(path.Ext(name)))
}

// isHiddenName reports whether a file or folder is hidden, or is left by a tool.
func isHiddenName(base string) bool {
	return strings.HasPrefix(base, ".") || base == "node_modules" || base == "__pycache__" || base == "skillgen.lock"
}

// isRoot reports whether dir is the project's folder or one above it. Its name
// differs from one checkout to the next.
func isRoot(dir string) bool { return path.Base(dir) == "." || path.Base(dir) == ".." }

// isSkillsFolder reports whether dir holds skills even if it has a SKILL.md, as an index.
func isSkillsFolder(dir string) bool { return strings.EqualFold(path.Base(dir), "skills") }

// lies reports whether name is dir, or is in it.
func lies(name, dir string) bool {
	_, within := disk.Rel(dir, name)
	return within
}

func isOutside(err error) bool { return errors.Is(err, disk.ErrOutside) }

// isLink accepts a Windows junction too, which is irregular.
func isLink(entry fs.DirEntry) bool { return entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// hasSkill reports whether dir is the folder of a skill.
func hasSkill(d *disk.FS, dir string) bool {
	entries, _ := d.List(dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), skillFile) })
}

// validName reports whether name has the form workspace/name.
func validName(name string) bool {
	if strings.ContainsFunc(name, unicode.IsControl) || strings.Contains(name, `\`) {
		return false
	}
	parts := strings.Split(name, "/")
	return len(parts) == 2 && !slices.ContainsFunc(parts, func(part string) bool { return strings.Trim(part, ". ") == "" })
}
