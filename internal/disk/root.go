package disk

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
)

// Locate returns dir as an absolute path without links.
func Locate(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}

// Nearest returns the first folder, from dir upward and never past the git
// root, that holds one of names.
func Nearest(dir string, names ...string) (found string, ok bool) {
	for dir := range upward(dir) {
		if slices.ContainsFunc(names, (&FS{Root: dir}).holds) {
			return dir, true
		}
	}
	return "", false
}

// holds is stricter than Has: a folder that cannot be listed holds nothing.
func (d *FS) holds(name string) bool {
	return d.IsDir(".") && d.Has(name)
}

// Repo returns the git root at or above dir, or "".
func Repo(dir string) string {
	for dir := range upward(dir) {
		if isRepo(dir) {
			return dir
		}
	}
	return ""
}

func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && !isRepo(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// isRepo accepts a file too: that is what a work tree or a submodule has.
func isRepo(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}
