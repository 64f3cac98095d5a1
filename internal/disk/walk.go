package disk

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Entry is a file or a folder that [Walk] has come to.
type Entry struct {
	Path  string
	Base  string
	Depth int  // 1 directly in the walk's folder.
	Dir   bool // It is a folder, or a link to one that may be read.
	Link  bool
	// Err says why a folder that was entered cannot be listed. Such a folder comes a
	// second time, with Err set.
	Err error
}

// Step says whether a walk enters a folder. For a file it makes no difference.
type Step int

// The steps.
const (
	Skip       Step = iota
	Enter           // Unless the walk has been there, by another link or by none.
	EnterAgain      // Even so. The visitor must then limit the walk.
)

// Walk calls visit for what is in dir, in the order of names, and then for what is
// in each folder that visit enters. It follows links, but never into a folder that
// it is within. It skips .git and node_modules. The error is that of dir itself.
//
// Only an [*FS] tells where a link leads. In any other, a link behind a link is not followed.
func Walk(fsys fs.FS, dir string, visit func(Entry) Step) error {
	w := &walk{fsys: fsys, visit: visit, entered: map[string]bool{}}
	w.disk, _ = fsys.(*FS)
	return w.folder(dir, w.real(dir), false)
}

type walk struct {
	fsys    fs.FS
	disk    *FS // Nil for another kind of file system.
	visit   func(Entry) Step
	within  []string // The folders that are being walked, without links.
	entered map[string]bool
}

func (w *walk) real(name string) string {
	if w.disk == nil {
		return name
	}
	resolved, _ := w.disk.Real(name) // Listing it gives the error.
	return resolved
}

func (w *walk) folder(dir, resolved string, behindLink bool) error {
	entries, err := ListIn(w.fsys, dir)
	w.entered[resolved] = true
	w.within = append(w.within, resolved)
	defer func() { w.within = w.within[:len(w.within)-1] }()

	prefix := strings.TrimPrefix(path.Clean(dir)+"/", "./") // It spares cleaning each entry's path.
	for _, entry := range entries {
		if entry.Name() == ".git" || entry.Name() == "node_modules" {
			continue
		}
		e := Entry{Path: prefix + entry.Name(), Base: entry.Name(), Depth: len(w.within), Dir: entry.IsDir(), Link: IsLink(entry)}
		if e.Link {
			info, err := fs.Stat(w.fsys, e.Path)
			e.Dir = err == nil && info.IsDir()
		}
		if step := w.visit(e); e.Dir && step != Skip {
			w.enter(e, step, path.Join(resolved, e.Base), behindLink)
		}
	}
	return err
}

func (w *walk) enter(e Entry, step Step, resolved string, behindLink bool) {
	if e.Link {
		resolved = w.real(e.Path)
		if w.disk == nil && behindLink {
			return
		}
	}
	// A folder is always entered under its own name, so a link that sorts first hides nothing.
	repeated := w.entered[resolved] && step == Enter && (e.Link || behindLink)
	if repeated || slices.Contains(w.within, resolved) {
		return
	}
	if e.Err = w.folder(e.Path, resolved, behindLink || e.Link); e.Err != nil {
		w.visit(e)
	}
}

// ListIn lists a folder of any file system. The caller must not change the result.
func ListIn(fsys fs.FS, dir string) ([]fs.DirEntry, error) {
	if d, ok := fsys.(*FS); ok {
		return d.List(dir) // It spares a copy.
	}
	return fs.ReadDir(fsys, dir)
}

// IsLink accepts a Windows junction too, which is irregular.
func IsLink(entry fs.DirEntry) bool { return entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// Files returns the files at any depth below dir, by path.
func Files(fsys fs.FS, dir string) (files []string) {
	_ = Walk(fsys, dir, func(e Entry) Step { // A folder that cannot be listed has none.
		if !e.Dir {
			files = append(files, e.Path)
		}
		return Enter
	})
	slices.Sort(files)
	return files
}
