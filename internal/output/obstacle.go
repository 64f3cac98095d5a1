package output

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// obstacle says why the file cannot be written, given the error from reading it.
func (c *Change) obstacle(d *disk.FS, err error) *diag.Problem {
	pos := diag.Pos{File: c.Path}
	if problem := c.inTheWay(d, err); problem != nil {
		return problem
	}
	switch {
	case cannotExist(c.Path):
		return diag.Errorf(pos, "cannot write here on Windows, because a name in the path %s", windowsFault(c.Path)).Hint("choose another name")
	case disk.Escapes(c.real):
		return disk.Problem(pos, c.Path, disk.ErrOutside)
	case c.Kind == generators.Raw && c.isLink(d):
		return diag.Errorf(pos, "cannot write here, because it is a link to %s", c.real).WithCode(diag.Ownership).Hint("remove the link")
	}
	if warning := c.linkedInstructions(d); warning != nil {
		return warning
	}
	if c.isProtected() {
		return diag.Errorf(pos, "cannot write to %s, which skillgen never changes", c.real).Hint("choose another path, or fix the link")
	}
	return nil
}

// inTheWay reports what has the place of the file, or of one of its folders. A Raw
// file and a folder may swap names: skillgen's own files are then leftovers, which go first.
func (c *Change) inTheWay(d *disk.FS, err error) *diag.Problem {
	pos, isRaw := diag.Pos{File: c.Path}, c.Kind == generators.Raw
	switch {
	case err == nil, disk.Missing(err) && c.Content == nil:
		return nil
	case disk.Missing(err):
		file := fileAbove(d, c.real)
		if file == "" || isRaw && c.isOwnFile(d, file) {
			return nil
		}
		return diag.Errorf(pos, "cannot write here, because the file %s is where a folder is needed", file).Hint("move that file away")
	case isRaw && c.isFolderOfOwnFiles(d):
		c.replacesFolder = true
		return nil
	}
	return disk.Problem(pos, c.Path, err)
}

// fileAbove returns the file that is where name needs a folder, or "". The
// error from opening name cannot tell: Windows gives one error for that and for a
// folder that does not exist.
func fileAbove(d *disk.FS, name string) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		info, err := os.Stat(d.Abs(dir))
		switch {
		case err != nil:
		case info.IsDir():
			return ""
		default:
			return dir
		}
	}
	return ""
}

// isFolderOfOwnFiles reports whether the path is a folder with no file but
// skillgen's. After a killed run it may have none at all.
func (a *Artifact) isFolderOfOwnFiles(d *disk.FS) bool {
	err := fs.WalkDir(os.DirFS(d.Abs(a.Path)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !a.isOwnFile(d, path.Join(a.Path, name)) {
			return fs.ErrExist
		}
		return err
	})
	return err == nil
}

// isOwnFile reports whether name is a Raw file that is on record, or else is as skillgen wrote it.
func (a *Artifact) isOwnFile(d *disk.FS, name string) bool {
	if a.Written(name) != nil {
		return true
	}
	other := Artifact{File: generators.File{Path: name}, Written: a.Written, Unlisted: a.Unlisted}
	file, err := d.Read(name, maxLeftover, nil)
	return err == nil && other.wasWritten(file.Text())
}

// removeEmptyFolders removes dir and the folders in it, as far as they hold no file.
func removeEmptyFolders(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() {
			removeEmptyFolders(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.Remove(dir) // Whatever stays is reported by the write that it hinders.
}
