// Package skillindex finds a skill that someone names, wherever it is in a folder.
// It is for the skills that neither a client nor a source has under that name.
package skillindex

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
)

// maxDepth is deeper than people nest skills.
const maxDepth = 8

// Index is the skills below some folders, even those within other skills. It reads
// nothing until it is asked, and is safe for concurrent use.
type Index struct {
	fsys     fs.FS
	files    func() []string
	byFolder func() map[string][]string
	byTitle  func() map[string][]string
}

// Of returns the index of the skills in and below dirs.
func Of(fsys fs.FS, dirs ...string) *Index {
	return newIndex(fsys, func() []string { return dirs })
}

// OfProject returns the index of every folder named "skills" in the project.
func OfProject(fsys fs.FS) *Index {
	return disk.Once(fsys, projectKey{}, func() *Index { return newIndex(fsys, func() []string { return skillsFolders(fsys) }) })
}

type projectKey struct{}

func skillsFolders(fsys fs.FS) (dirs []string) {
	for _, folder := range layout.Folders(fsys) {
		entries, _ := disk.ListIn(fsys, folder)
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "skills" }) {
			dirs = append(dirs, path.Join(folder, "skills"))
		}
	}
	return dirs
}

func newIndex(fsys fs.FS, dirs func() []string) *Index {
	x := &Index{fsys: fsys}
	x.files = sync.OnceValue(func() []string { return x.list(dirs()) })
	x.byFolder = sync.OnceValue(func() map[string][]string { return x.keyed(folderName) })
	x.byTitle = sync.OnceValue(func() map[string][]string { return x.keyed(x.title) })
	return x
}

func (x *Index) list(dirs []string) (files []string) {
	add := func(dir string) {
		if file := layout.SkillFileIn(x.fsys, dir); file != "" {
			files = append(files, file)
		}
	}
	for _, dir := range dirs {
		add(dir)
		_ = disk.Walk(x.fsys, dir, func(e disk.Entry) disk.Step { // Most such folders do not exist.
			if !e.Dir || e.Err != nil || e.Depth > maxDepth {
				return disk.Skip
			}
			add(e.Path)
			return disk.Enter
		})
	}
	return files
}

func (x *Index) keyed(key func(file string) string) map[string][]string {
	files := map[string][]string{}
	for _, file := range x.files() {
		name := disk.Fold(key(file))
		files[name] = append(files[name], file)
	}
	return files
}

func folderName(file string) string {
	return strings.TrimPrefix(path.Base(path.Dir(file)), layout.TesslLinkPrefix)
}

func (x *Index) title(file string) string {
	data, _ := fs.ReadFile(x.fsys, file) // A skill that cannot be read has no title.
	text, _ := charset.Decode(file, string(data))
	fields, _ := frontmatter.Split(file, text).Fields()
	return fields.Get("name")
}

// Find returns the files of the skills with that name, in any letter case, the best
// first: the shallowest by its folder, which may be given as GROUP/NAME. Failing
// that, it goes by the name in their front matter.
func (x *Index) Find(name string) (files []string) {
	name = disk.Fold(name)
	group, last := path.Split(name)
	for _, file := range x.byFolder()[last] {
		if strings.HasSuffix("/"+disk.Fold(path.Dir(path.Dir(file)))+"/", "/"+group) {
			files = append(files, file)
		}
	}
	if files == nil && name != "" {
		files = slices.Clone(x.byTitle()[name])
	}
	return layout.ShallowFirst(files)
}

// HasFolder reports whether a skill's folder has that name. It reads no file.
func (x *Index) HasFolder(name string) bool { return x.byFolder()[disk.Fold(name)] != nil }

// First returns the best of [Index.Find], or "".
func (x *Index) First(name string) string { return cmp.Or(x.Find(name)...) }
