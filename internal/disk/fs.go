package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// HasModes is set where files have permissions, such as an executable bit.
const HasModes = runtime.GOOS != "windows"

// An FS is an [fs.FS] too, for the packages that only read. A name may start
// with "../" there, as a source beside the project does.
var _ interface {
	fs.ReadFileFS
	fs.ReadDirFS
	fs.StatFS
} = (*FS)(nil)

// Open opens a regular file or a folder.
func (d *FS) Open(name string) (fs.File, error) {
	info, err := d.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, pathError("open", name, errNotRegular)
	}
	return os.Open(d.Abs(name))
}

// Stat describes what name leads to.
func (d *FS) Stat(name string) (fs.FileInfo, error) {
	if !validName(name) {
		return nil, pathError("stat", name, fs.ErrInvalid)
	}
	d.trace(name, false)
	resolved, err := d.Real(name)
	if err != nil {
		return nil, pathError("stat", name, err)
	}
	if d.changes != nil {
		return os.Stat(d.stored(d.Abs(resolved)))
	}
	return os.Stat(d.Abs(name))
}

// ReadFile returns the bytes of a regular file of at most [MaxInput] bytes.
func (d *FS) ReadFile(name string) ([]byte, error) {
	if !validName(name) {
		return nil, pathError("read", name, fs.ErrInvalid)
	}
	file, err := d.Read(name, MaxInput, nil)
	return file.Data, pathError("read", name, err)
}

// ReadDir is [FS.List], with a result that the caller may change.
func (d *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	if !validName(name) {
		return nil, pathError("readdir", name, fs.ErrInvalid)
	}
	entries, err := d.List(name)
	return slices.Clone(entries), pathError("readdir", name, err)
}

// validName takes a backslash for part of a name, which Windows cannot hold.
func validName(name string) bool {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	_, err := filepath.Localize(name)
	return name == ".." || err == nil
}

func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: name, Err: withoutPath(err)}
}

// withoutPath drops the absolute path from an error of the operating system.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
