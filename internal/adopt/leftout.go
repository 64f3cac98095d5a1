package adopt

import (
	"path"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
)

// leftOut is the entries "!PATH" under `adopt`.
type leftOut struct {
	entries []config.Name
	places  map[string]bool
	met     map[string]bool // The places that the reader has come to.
}

// LeaveOut has the reader skip these files and folders, without reading them.
func (r *Reader) LeaveOut(entries []config.Name) {
	r.leftOut = leftOut{entries, map[string]bool{}, map[string]bool{}}
	for _, entry := range entries {
		r.leftOut.places[r.place(entry.Text)] = true
	}
}

// place is the same for each way to a file through linked folders. A file that is
// itself a link has a place of its own.
func (r *Reader) place(name string) string {
	name, _ = r.disk.Find(name) // One that is not found is never met.
	if dir, err := r.disk.Real(path.Dir(name)); err == nil {
		return path.Join(dir, path.Base(name))
	}
	return name
}

func (r *Reader) isLeftOut(name string) bool {
	if len(r.leftOut.entries) == 0 {
		return false
	}
	for at := r.place(name); ; at = path.Dir(at) {
		if r.leftOut.places[at] {
			r.leftOut.met[at] = true
			return true
		}
		if base := path.Base(at); base == "." || base == ".." || base == "/" {
			return false
		}
	}
}

// CheckLeftOut warns of each entry that has left nothing out, since a slip in it lets
// the file in. One that git ignores may be in some checkouts only.
func (r *Reader) CheckLeftOut() (problems diag.List) {
	for _, entry := range r.leftOut.entries {
		if !r.leftOut.met[r.place(entry.Text)] && r.disk.IgnoredBy(entry.Text) == "" {
			problems.Warnf(entry.Pos, "!%s leaves nothing out: no adopted folder has that path", entry.Text).
				WithCode(diag.UnusedExclude).Hint("write the path from the project root, or remove the entry")
		}
	}
	return problems
}
