package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
)

// stagingDir holds new content until all of it is on disk. It is one known
// place, so the run after a crash can clear it whatever has changed since.
const stagingDir = ".skillgen-tmp"

// Apply makes the changes, and then removes the folders of the gone paths if
// they are empty. The caller holds the project's mutex.
//
// All content is staged before the first file changes, so a full disk changes
// nothing. Each file is then replaced by a rename, and the lock last.
func Apply(d *disk.FS, changes []*Change, gone []string) (problems diag.List) {
	staging := d.Abs(stagingDir)
	if clearStaging(staging); len(changes) > 0 {
		if err := os.Mkdir(staging, 0o777); errors.Is(err, fs.ErrExist) {
			return diag.List{diag.Errorf(diag.Pos{File: stagingDir}, "skillgen needs this folder, and did not write what is there").Hint("move it away")}
		} else if err != nil {
			return diag.List{writeError(stagingDir, err)}
		}
		defer clearStaging(staging)
	}
	run := rand.Text()
	staged := func(i int) string { return filepath.Join(staging, run+"-"+strconv.Itoa(i)) }
	step := func(do func(i int, c *Change) error) bool {
		errs := make([]error, len(changes))
		par.Each(changes, func(i int, c *Change) { errs[i] = do(i, c) })
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
			problems.Add(writeError(changes[i].Path, errs[i]))
		}
		return problems == nil
	}
	install := func(record bool) func(int, *Change) error {
		return func(i int, c *Change) error {
			if c.New == nil || c.Record != record {
				return nil
			}
			return c.install(staged(i), d.Abs(c.Real))
		}
	}
	// Removals come before renames, as two paths may be one where case is ignored.
	if step(func(i int, c *Change) error { return c.write(staged(i)) }) &&
		step(func(_ int, c *Change) error { return c.remove(d) }) && step(install(false)) {
		for _, name := range gone {
			prune(d, name)
		}
		step(install(true))
	}
	return problems
}

// clearStaging removes the staged files, which are numbered, and then their
// folder if it is empty. A link in its place is not followed.
func clearStaging(dir string) {
	if info, err := os.Lstat(dir); err != nil || info.Mode().IsRegular() {
		return
	} else if info.IsDir() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if _, err := strconv.Atoi(entry.Name()[strings.LastIndex(entry.Name(), "-")+1:]); err == nil {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
	_ = os.Remove(dir)
}

func writeError(name string, err error) *diag.Problem {
	return diag.Errorf(diag.Pos{File: name}, "cannot write: %v", cmp.Or(errors.Unwrap(err), err)).
		Hint("check the permissions and the free space, and run skillgen again")
}

// write puts the new content, if there is any, into a new file.
func (c *Change) write(name string) error {
	if c.New == nil {
		return nil
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	buf := buffers.Get().(*[]byte)
	defer buffers.Put(buf)
	*buf = (*buf)[:0]
	for _, part := range c.New {
		*buf = append(*buf, part...)
	}
	if c.Existed {
		_ = f.Chmod(c.mode) // Some file systems have no modes.
	}
	// A shared file holds text that no later run could write again.
	if _, err = f.Write(*buf); err == nil && c.Existed && c.Kind != generators.Whole {
		err = f.Sync()
	}
	return cmp.Or(err, f.Close())
}

func (c *Change) remove(d *disk.FS) error {
	if c.New != nil {
		return nil
	}
	return os.Remove(d.Abs(c.Real))
}

func (c *Change) install(staged, dest string) error {
	if !c.Existed {
		if err := os.MkdirAll(filepath.Dir(dest), 0o777); err != nil {
			return err
		}
	}
	if os.Rename(staged, dest) == nil {
		return nil
	}
	// The folder may be a mount of its own, which a rename cannot cross.
	beside := dest + stagingDir
	_ = os.Remove(beside)
	defer os.Remove(beside)
	if err := c.write(beside); err != nil {
		return err
	}
	return os.Rename(beside, dest)
}

// prune removes the empty folders above name. It stops at a link, which is the
// user's, and at anything outside the project.
func prune(d *disk.FS, name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		resolved, err := d.Real(dir)
		if err != nil || disk.Escapes(resolved) || protected(resolved) || strings.HasPrefix(dir, "..") {
			return
		}
		info, err := os.Lstat(d.Abs(dir))
		if !disk.Missing(err) && (err != nil || !info.IsDir() || os.Remove(d.Abs(dir)) != nil) {
			return
		}
	}
}
