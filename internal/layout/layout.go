// Package layout knows by their names what a project's files and folders are, and
// walks those that are the project's own.
package layout

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

const (
	// SkillFile makes a folder a skill. It is the one spelling that the clients load.
	SkillFile = "SKILL.md"
	// TesslLinkPrefix starts the names of the links that Tessl makes to installed skills.
	TesslLinkPrefix = "tessl__"
)

// IsThroughTessl reports whether a path leads into .tessl, or through one of Tessl's links.
func IsThroughTessl(name string) bool {
	return strings.Contains("/"+name, "/.tessl/") || strings.Contains("/"+name, "/"+TesslLinkPrefix)
}

// IsSkillFile takes a path, and accepts any letter case.
func IsSkillFile(name string) bool { return strings.EqualFold(path.Base(name), SkillFile) }

// SkillFileIn returns the path of a folder's skill file as it is spelled, or "".
func SkillFileIn(fsys fs.FS, dir string) string {
	entries, _ := disk.ListIn(fsys, dir)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), SkillFile) }); i >= 0 {
		return path.Join(dir, entries[i].Name())
	}
	return ""
}

// HasSkill reports whether dir is the folder of a skill.
func HasSkill(fsys fs.FS, dir string) bool { return SkillFileIn(fsys, dir) != "" }

// IsMarkdown reports whether a rule or a skill can have that file name.
func IsMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdc", ".mdx"}, strings.ToLower(path.Ext(name)))
}

// IsHidden reports whether a name starts with a dot.
func IsHidden(base string) bool { return strings.HasPrefix(base, ".") }

// IsToolState reports whether a file or folder is a program's own store or record.
func IsToolState(base string) bool {
	return slices.Contains([]string{".git", ".tessl", "node_modules", "__pycache__", "skillgen.lock", ".skillgen-tmp"}, base)
}

// IsRoot reports whether dir is the project's folder or one above it. Its name
// differs from one checkout to the next.
func IsRoot(dir string) bool { return path.Base(dir) == "." || path.Base(dir) == ".." }

// RulesFolder returns the folder of rules that dir is nested in, or else dir.
func RulesFolder(dir string) string {
	parts := strings.Split(dir, "/")
	for i, part := range parts {
		if slices.Contains([]string{"rules", "instructions", "steering"}, strings.ToLower(part)) {
			return path.Join(parts[:i+1]...)
		}
	}
	return dir
}

// Configurations are the names that skillgen's configuration may have.
var Configurations = []string{"skillgen.yaml", "skillgen.yml"}

// TesslProject lists a Tessl project's dependencies.
const TesslProject = "tessl.json"

// The files that make a folder a tile.
const (
	TesslPlugin  = ".tessl-plugin/plugin.json"
	TileJSON     = "tile.json"
	ClaudePlugin = ".claude-plugin/plugin.json"
)

// Manifests are those files, of which the first one found counts.
var Manifests = []string{TesslPlugin, TileJSON, ClaudePlugin}

// IsHiddenOrToolState reports whether a search for rules or skills skips a name.
func IsHiddenOrToolState(base string) bool { return IsHidden(base) || IsToolState(base) }

// IsSkillsFolder reports whether dir holds skills even if it has a SKILL.md, as an index.
func IsSkillsFolder(dir string) bool { return strings.EqualFold(path.Base(dir), "skills") }

// MaxSkillDepth is how far below a folder of skills a source looks for them.
const MaxSkillDepth = 3

// Collection returns the folder of skills that a skill's folder is in, perhaps in a
// group; or else its parent.
func Collection(skill string) string {
	dir := skill
	for range MaxSkillDepth + 1 {
		if IsSkillsFolder(dir) {
			return dir
		}
		if IsHiddenOrToolState(path.Base(dir)) {
			break
		}
		dir = path.Dir(dir)
	}
	return path.Dir(skill)
}
