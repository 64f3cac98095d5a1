package output

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// Where letter case is ignored, a leftover and a wanted artifact may be one file.
// It then keeps its old spelling unless it is removed and written anew, and a clone
// on Linux would lack it.

// namesakes takes those leftovers out that are the file of a wanted artifact, and
// returns them by that artifact.
func namesakes(d *disk.FS, wanted, leftovers []*Artifact) (same map[*Artifact][]*Artifact, others []*Artifact) {
	byFold := make(map[string]*Artifact, len(wanted))
	for _, a := range wanted {
		byFold[disk.Fold(a.Path)] = a
	}
	same = map[*Artifact][]*Artifact{}
	for _, leftover := range leftovers {
		a := byFold[disk.Fold(leftover.Path)]
		if a != nil && !a.Skipped() && IsOneFile(d, a.Path, leftover.Path) {
			same[a] = append(same[a], leftover)
		} else {
			others = append(others, leftover)
		}
	}
	return same, others
}

// IsOneFile reports whether two paths that differ in letter case name the same file.
func IsOneFile(d *disk.FS, a, b string) bool {
	storedA, _ := d.Find(a) // After an error the two differ.
	storedB, _ := d.Find(b)
	return storedA == storedB && !d.Lacks(a) && !d.Lacks(b)
}

// respell prepares a wanted artifact for a second comparison, in which it is known
// by its former names too. If it is stored under one of them, respell returns the
// removal of that file, and the artifact counts as missing. folders are those that
// the wanted artifacts need.
func (a *Artifact) respell(d *disk.FS, former []*Artifact, folders map[string]bool) *Change {
	for _, leftover := range former {
		a.formerPaths = append(a.formerPaths, leftover.Path)
	}
	stored, _ := d.Find(a.Path)
	renames := a.renamedFolders(stored, folders)
	if a.isShared() || renames == nil && path.Base(stored) == path.Base(a.Path) {
		return nil
	}
	old := *a
	old.Path, old.Content, old.formerPaths = stored, nil, append([]string{a.Path}, a.formerPaths...)
	old.Listed = slices.ContainsFunc(former, func(leftover *Artifact) bool { return leftover.Listed })
	removal, _ := old.compare(d, new([]byte)) // The second comparison reports any problem.
	if removal != nil {
		a.misspelt, removal.renames, removal.RenamedTo = true, renames, a.Path
	}
	return removal
}

// rename is a folder's stored and wanted name.
type rename struct{ from, to string }

// renamedFolders returns the folders of stored that have a former path's spelling,
// outermost first. One that another artifact spells so stays.
func (a *Artifact) renamedFolders(stored string, folders map[string]bool) (renames []rename) {
	for from, to := path.Dir(stored), path.Dir(a.Path); to != "."; from, to = path.Dir(from), path.Dir(to) {
		wasSo := func(former string) bool { return !strings.HasPrefix(former, to+"/") }
		if path.Base(from) != path.Base(to) && !folders[from] && slices.ContainsFunc(a.formerPaths, wasSo) {
			renames = slices.Insert(renames, 0, rename{from, to})
		}
	}
	return renames
}

func foldersOf(artifacts []*Artifact) map[string]bool {
	folders := map[string]bool{}
	for _, a := range artifacts {
		for dir := path.Dir(a.Path); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}

// renameFolders respells the folders that are still there after the removals.
func renameFolders(d *disk.FS, changes []*Change) *diag.Problem {
	done := map[rename]bool{}
	for _, c := range changes {
		for _, r := range c.renames {
			if done[r] || d.Lacks(r.from) {
				continue
			}
			done[r] = true
			if err := respell(d.Abs(r.from), d.Abs(r.to)); err != nil {
				return writeError(r.to, err)
			}
		}
	}
	return nil
}

// respell does not use os.Rename, which may take the new name for another
// folder's. Some file systems see nothing to do, and need a third name in between.
func respell(from, to string) error {
	if err := syscall.Rename(from, to); err != nil {
		return err
	}
	entries, err := os.ReadDir(filepath.Dir(from))
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == filepath.Base(from) }) {
		return err
	}
	if err := syscall.Rename(from, to+stagingDir); err != nil {
		return err
	}
	return syscall.Rename(to+stagingDir, to)
}
