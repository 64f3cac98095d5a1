package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lazy"
)

const (
	// stagingDir holds new content until all of it is on disk. It is one known
	// place, so the run after a crash can clear it whatever has changed since.
	stagingDir = ".skillgen-tmp"
	// journalFile lists the Raw files that were written since the lock last was.
	// Other outputs are not listed, so one at a path of the user's choosing stays
	// behind if its first run is killed and the path is then changed.
	journalFile = stagingDir + "/journal"
	maxJournal  = 256 << 20
)

// stagedName matches the name of a staged file: its number and its run's ID.
var stagedName = lazy.Regexp(`^\d+(-[A-Z2-7]{26,})?$`)

// staging is one run's use of the staging folder.
type staging struct {
	disk *disk.FS
	run  string // No other run has files of the same names.
}

func newStaging(d *disk.FS) staging { return staging{d, rand.Text()} }

func (s staging) file(i int) string {
	return filepath.Join(s.disk.Abs(stagingDir), fmt.Sprint(i, "-", s.run))
}

// open makes the folder, which may be there only for a journal.
func (s staging) open() *diag.Problem {
	s.clear()
	err := os.Mkdir(s.disk.Abs(stagingDir), 0o777)
	if err == nil {
		return nil
	}
	if !errors.Is(err, fs.ErrExist) {
		return writeError(stagingDir, err)
	}
	entries, _ := os.ReadDir(s.disk.Abs(stagingDir))
	if len(entries) == 1 && entries[0].Name() == filepath.Base(journalFile) && entries[0].Type().IsRegular() {
		return nil
	}
	return diag.Errorf(diag.Pos{File: stagingDir}, "skillgen needs this folder, and did not write what is there").Hint("move it away")
}

// clear removes the staged files, and then their folder if it is empty. A link
// in its place is not followed.
func (s staging) clear() {
	dir := s.disk.Abs(stagingDir)
	info, err := os.Lstat(dir)
	if err != nil || info.Mode().IsRegular() {
		return
	}
	if info.IsDir() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if stagedName().MatchString(entry.Name()) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
	_ = os.Remove(dir)
}

// note adds the Raw files that are about to be written to the journal. So they
// are known for skillgen's even if the run is killed before it writes the lock.
func (s staging) note(changes []*Change) *diag.Problem {
	var lines strings.Builder
	for _, c := range changes {
		if c.Kind == generators.Raw && c.New != nil {
			fmt.Fprintf(&lines, "\n%s\t%s", c.Digest, c.Path)
		}
	}
	if lines.Len() == 0 {
		return nil
	}
	f, err := os.OpenFile(s.disk.Abs(journalFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		_, err = f.WriteString(lines.String())
		err = cmp.Or(err, f.Close())
	}
	if err != nil {
		return writeError(journalFile, err)
	}
	return nil
}

// dropJournal is for when the lock is up to date again.
func (s staging) dropJournal() {
	if len(Journal(s.disk)) > 0 {
		_ = os.Remove(s.disk.Abs(journalFile))
	}
}

// Journal returns the Raw files that unfinished runs may have written, each with
// its digests.
func Journal(d *disk.FS) map[string][]string {
	file, err := d.Read(journalFile, maxJournal, nil)
	if err != nil || file.Real != journalFile {
		return nil
	}
	written := map[string][]string{}
	for line := range strings.SplitSeq(file.Text(), "\n") {
		digest, name, _ := strings.Cut(line, "\t")
		if IsRaw(digest) && fs.ValidPath(name) {
			written[name] = append(written[name], digest)
		}
	}
	return written
}
