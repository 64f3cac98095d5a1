package disk

import (
	"io/fs"
	"sync"
)

// Once returns what compute gives, and keeps it for as long as fsys lives, so that
// a run parses a file or walks a tree only once. key must be comparable, and of a
// type that the caller owns. Callers share the result, and must not change it.
//
// Only an [*FS] keeps results. For any other file system, compute runs each time.
func Once[T any](fsys fs.FS, key any, compute func() T) T {
	d, ok := fsys.(*FS)
	if !ok {
		return compute()
	}
	known, found := d.results.Load(key) // Most calls find it, and so allocate nothing.
	if !found {
		known, _ = d.results.LoadOrStore(key, sync.OnceValue(compute))
	}
	return known.(func() T)()
}

type contentKey string

// content is what [FS.Read] gave.
type content struct {
	file File
	err  error
}

// ReadOnce is [fs.ReadFile], but an [*FS] reads a file once, by however many names.
// Callers share the data, and must not change it.
func ReadOnce(fsys fs.FS, name string) (File, error) {
	if d, ok := fsys.(*FS); ok && validName(name) {
		return d.readOnce(name)
	}
	data, err := fs.ReadFile(fsys, name)
	return File{Real: name, Data: data}, err
}

// ReadTextOnce is [FS.ReadText], and shares what it reads with [ReadOnce].
func (d *FS) ReadTextOnce(name string) (Input, error) { return d.readText(name, d.readOnce) }

func (d *FS) readOnce(name string) (File, error) {
	d.trace(name, false)
	resolved, err := d.Real(name)
	if err != nil {
		return File{}, err
	}
	read := Once(d, contentKey(resolved), func() (c content) {
		c.file, c.err = d.readInput(resolved)
		return c
	})
	return read.file, read.err
}
