package surroundings

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/git"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/words"
)

// Finder finds files as a client does that is started in one folder.
type Finder struct {
	generators.Tree
	// Shallow spares the walk of the whole project: [Finder.Below] finds nothing.
	Shallow bool

	disk     *disk.FS
	excluded git.Rules
}

// NewFinder returns a finder for a client that is started in dir.
func NewFinder(d *disk.FS, dir string) *Finder { return &Finder{Tree: client.Tree(d, dir), disk: d} }

// Without returns a finder that withholds the files whose paths from the git root match.
func (f *Finder) Without(excluded git.Rules) *Finder {
	narrow := *f
	narrow.excluded = excluded
	return &narrow
}

// excludes goes by a link's path, and by its target's.
func (f *Finder) excludes(file *File) bool {
	matches := func(name string) bool { return f.excluded.Match(f.disk.FromTop(name), false) != "" }
	return matches(file.Path) || file.Real != file.Path && file.Real != "" && matches(file.Real)
}

// Above returns the folder in which the client starts and those above it, outermost first.
func (f *Finder) Above() []string {
	dirs := slices.Clone(f.Starts)
	slices.Reverse(dirs)
	return dirs
}

// In returns those of the named files that are in dir.
func (f *Finder) In(dir string, names ...string) (files []*File) {
	for _, name := range names {
		if doc := read(f.disk, path.Join(dir, name)); doc != nil {
			files = append(files, new(doc.File))
		}
	}
	return Withhold(files, f.excludes)
}

// Files returns the named files in each folder of [Finder.Above].
func (f *Finder) Files(names ...string) (files []*File) {
	for _, dir := range f.Above() {
		files = append(files, f.In(dir, names...)...)
	}
	return files
}

// Field returns a value from a file's front matter, on one line, or "".
func (f *Finder) Field(file *File, key string) string {
	return read(f.disk, file.Path).fields.Get(strings.ToLower(key))
}

type subfoldersKey struct{}

// Below returns the subfolders of the start that have one of the named entries.
func (f *Finder) Below(names ...string) (dirs []string) {
	if f.Shallow {
		return nil
	}
	for _, dir := range disk.Once(f.disk, subfoldersKey{}, func() []string { return f.subfolders(".") }) {
		has := func(name string) bool { return f.disk.Holds(dir, name) }
		if (f.Starts[0] == "." || strings.HasPrefix(dir, f.Starts[0]+"/")) && slices.ContainsFunc(names, has) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// subfolders walks on all cores. It leaves out what one checkout may have and another
// lack, such as a submodule.
func (f *Finder) subfolders(top string) []string {
	var dirs []string
	layout.WalkIn(f.disk, top, func(e layout.Entry) bool {
		if e.Dir && !e.Link && e.IgnoredBy == "" && !layout.IsHidden(e.Base) {
			dirs = append(dirs, e.Path)
		}
		return false
	})
	below := make([][]string, len(dirs))
	par.Each(dirs, func(i int, dir string) {
		if !f.disk.Holds(dir, ".git") {
			below[i] = append([]string{dir}, f.subfolders(dir)...)
		}
	})
	return slices.Concat(below...)
}

// ForFolder limits files to the work in dir, and returns them.
func ForFolder(dir string, files []*File) []*File {
	for _, file := range files {
		file.When = strings.TrimSuffix("in `"+dir+"`, "+file.When, ", ")
		file.Group = "Each folder's `" + strings.TrimPrefix(file.Path, dir+"/") + "`: for the files in that folder"
	}
	return files
}

// Rules returns the files with an ending at any depth below dir. key names the globs
// to which one applies. One that has none is in neither part of the result, but in rest.
// A rule always applies if it has "**", "**/*" or one of alsoAll.
func (f *Finder) Rules(dir, ending, key string, alsoAll ...string) (rules Set, rest []*File) {
	names := slices.DeleteFunc(disk.Files(f.disk, dir), func(name string) bool { return !strings.HasSuffix(name, ending) })
	for _, file := range f.readAll(names) {
		file.Group = "The files in `" + dir + "`: each says in its front matter where it applies"
		globs := f.Field(file, key)
		switch {
		case globs == "":
			rest = append(rest, file)
		case matchesAll(globs, alsoAll):
			rules.Always = append(rules.Always, file)
		default:
			file.When = "for files that match `" + globs + "`"
			rules.Scoped = append(rules.Scoped, file)
		}
	}
	return rules, rest
}

func matchesAll(globs string, alsoAll []string) bool {
	for glob := range strings.SplitSeq(globs, ",") {
		if glob = strings.TrimSpace(glob); glob == "**" || glob == "**/*" || slices.Contains(alsoAll, glob) {
			return true
		}
	}
	return false
}

// Skills returns the skills or commands in the named files, but for those that their
// authors hide from the model.
func (f *Finder) Skills(names []string) (skills []*File) {
	for _, file := range f.readAll(names) {
		if f.Field(file, "disable-model-invocation") == "true" {
			continue
		}
		file.When = f.describe(file)
		dir := path.Dir(file.Path)
		if layout.IsSkillFile(file.Path) {
			dir = path.Dir(dir)
		}
		file.Group = "The skills in `" + dir + "`: each says at its top what it is for"
		skills = append(skills, file)
	}
	return skills
}

// describe says what a skill is for. Several clients find each skill, often through links.
func (f *Finder) describe(skill *File) string {
	const maxDescription = 250
	type key struct{ real, leftOut string }
	return disk.Once(f.disk, key{skill.Real, skill.LeftOut}, func() string {
		firstLine, _, _ := strings.Cut(skill.Text, "\n")
		description := words.OneLine(cmp.Or(f.Field(skill, "description"), strings.TrimLeft(firstLine, "# ")))
		if utf8.RuneCountInString(description) > maxDescription {
			return fmt.Sprintf("%.*s...", maxDescription, description)
		}
		return description
	})
}

// SkillsIn is [Finder.Skills] for the folders that are directly in dirs.
func (f *Finder) SkillsIn(dirs ...string) []*File {
	var names []string
	for _, dir := range dirs {
		entries, _ := f.disk.List(dir) // A folder that cannot be listed has none.
		for _, entry := range entries {
			names = append(names, path.Join(dir, entry.Name(), layout.SkillFile))
		}
	}
	return f.Skills(names)
}

func (f *Finder) readAll(names []string) []*File {
	found := make([][]*File, len(names))
	par.Each(names, func(i int, name string) { found[i] = f.In(".", name) })
	return slices.Concat(found...)
}
