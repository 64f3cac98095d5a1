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
