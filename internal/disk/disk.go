// Package disk is the one door to a project's files. It follows symbolic links,
// but reads nothing beyond the git repository, and nothing but regular files.
//
// Names are relative to the project root, with forward slashes and composed
// accents. An FS caches what it learns about folders, so it serves one run.
package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"unsafe"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/git"
)

// MaxInput is the size of the largest input file.
const MaxInput = 4 << 20

// The refusals of this package, which Problem knows a remedy for.
var (
	ErrOutside    = errors.New("it leads out of the project")
	errLoop       = errors.New("its symbolic links form a loop")
	errNotRegular = errors.New("it is not a regular file")
	errTooLarge   = errors.New("it is too large")
)

// FS is a project's files. It is safe for concurrent use.
type FS struct {
	Root string // The project root: absolute, and free of links.
	Repo string // The git root, likewise, or "" outside a repository.
	Git  *git.Repository

	// Trace, if set, is told each name that is read or listed, found or not.
	Trace func(name string, listed bool)

	hidden   string   // See Hide.
	changes  *Changes // See Preview.
	actual   *FS      // What the changes are made to.
	direct   direct
	folders  sync.Map // Absolute path to absolute path without links.
	listings sync.Map // Name to *listing.
	results  sync.Map // See Once.

	fromRepo       string
	asking         sync.WaitGroup
	excludes       func() git.Rules
	asGit, asInput ignorer
}

// Open returns the files under root, which must be absolute and free of links.
func Open(root string) *FS {
	d := &FS{Root: root, Repo: Repo(root), direct: openDirect(root)}
	d.fromRepo, _ = Rel(cmp.Or(d.Repo, d.Root), d.Root)
	d.Git, d.excludes = git.Open(d.Repo), sync.OnceValue(d.readExcludes)
	d.asGit.disk, d.asInput.disk, d.asInput.admitted = d, d, map[string]bool{}
	return d
}

// Close releases the root folder.
func (d *FS) Close() {
	d.asking.Wait()
	d.direct.close()
}

// Abs returns the operating system's path for name.
func (d *FS) Abs(name string) string {
	return filepath.Join(d.Root, filepath.FromSlash(d.asStored(name)))
}

// File is what Read found.
type File struct {
	Real string // The name with links resolved. It is set for a missing file too.
	Data []byte
	Mode fs.FileMode
}

// Text returns the data without a copy. It is valid until Data is written to.
func (f File) Text() string { return unsafe.String(unsafe.SliceData(f.Data), len(f.Data)) }

// Read reads a regular file of at most limit bytes, into buf if it fits there.
func (d *FS) Read(name string, limit int64, buf []byte) (File, error) {
	d.trace(name, false)
	if isASCII(name) && d.changes == nil { // Any other may be stored in another form.
		if file, done, err := d.direct.read(name, limit, buf); done {
			return file, err
		}
	}
	resolved, err := d.Real(name)
	if err != nil {
		return File{}, err
	}
	d.trace(resolved, false)
	file := File{Real: resolved}
	// Opening a FIFO would block, so the kind is checked first.
	stored := d.stored(d.Abs(resolved))
	info, err := os.Stat(stored)
	if err != nil {
		return file, err
	}
	if text, ok := d.changed(resolved); ok {
		return File{resolved, []byte(text), info.Mode().Perm()}, nil
	}
	buf, err = bufferFor(info.Mode().IsRegular(), info.Size(), limit, buf)
	if err != nil {
		return file, err
	}
	f, err := os.Open(stored)
	if err != nil {
		return file, err
	}
	defer f.Close()
	_, err = io.ReadFull(f, buf)
	file.Data, file.Mode = buf, info.Mode().Perm()
	return file, err
}

// bufferFor returns a buffer of the file's size, or says why the file is refused.
func bufferFor(regular bool, size, limit int64, buf []byte) ([]byte, error) {
	switch {
	case !regular:
		return nil, errNotRegular
	case size > limit:
		return nil, fmt.Errorf("%w: %d bytes, and the limit is %d MiB", errTooLarge, size, limit>>20)
	}
	return slices.Grow(buf[:0], int(size))[:size], nil
}

// Input is a decoded input file.
type Input struct {
	Name string // As it is spelt on disk.
	Real string // With links resolved.
	Text string // UTF-8, with LF line ends.
	File File   // As it is stored. For a clean file, Text shares its memory.
}

// ReadText reads and decodes an input file, whatever the letter case of name.
// An error for bytes that are no text is a *diag.Problem.
func (d *FS) ReadText(name string) (Input, error) { return d.readText(name, d.readInput) }

func (d *FS) readInput(name string) (File, error) { return d.Read(name, MaxInput, nil) }

func (d *FS) readText(name string, read func(name string) (File, error)) (Input, error) {
	var file File
	err := fs.ErrNotExist
	if exactNames && isASCII(name) {
		file, err = read(name)
	}
	if Missing(err) {
		name, err = d.Find(name)
		if err == nil {
			file, err = read(name)
		}
	}
	if err != nil {
		return Input{Name: name}, err
	}
	decoded, problem := charset.Decode(name, file.Text())
	if problem != nil {
		return Input{Name: name}, problem
	}
	return Input{name, file.Real, decoded, file}, nil
}

func (d *FS) trace(name string, listed bool) {
	if d.Trace != nil {
		d.Trace(name, listed)
	}
}

// Missing reports whether err says that a file is not there.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Problem describes an error about the file name, which pos refers to.
func Problem(pos diag.Pos, name string, err error) *diag.Problem {
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		return problem
	}
	if Missing(err) {
		return diag.Errorf(pos, "%s does not exist", name).WithCode(diag.File).Hint("correct the path, or restore the file")
	}
	err = withoutPath(err)
	problem := diag.Errorf(pos, "cannot use %s: %v", name, err).WithCode(diag.File)
	switch {
	case errors.Is(err, ErrOutside), errors.Is(err, errLoop):
		return problem.Hint("point the path or link at something inside the project")
	case errors.Is(err, errNotRegular):
		return problem.Hint("put a plain file in its place")
	case errors.Is(err, errTooLarge):
		return problem.WithCode(diag.Limit).Hint("split the file, or shorten it")
	case errors.Is(err, errAmbiguous):
		return problem.Hint("keep one of them")
	}
	return problem.Hint("check the permissions and the disk")
}
