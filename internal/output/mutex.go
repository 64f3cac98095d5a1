package output

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Exclusive waits until no other run uses the project at root. The system lets
// go of the mutex when a process dies.
func Exclusive(root string) (release func(), err error) { return acquire(root, os.O_RDWR) }

// Shared waits until no run writes to the project at root, so that a reader
// sees a whole generation. Where there can be no mutex, it goes on without.
func Shared(root string) (release func(), err error) {
	release, _ = acquire(root, os.O_RDONLY)
	return release, nil
}

func acquire(root string, mode int) (release func(), err error) {
	dir, err := disk.StateDir("mutex")
	if err != nil {
		return func() {}, err
	}
	f, err := lockedfile.OpenFile(filepath.Join(dir, seal.Sum(disk.Fold(root))), mode|os.O_CREATE, 0o600)
	if err != nil {
		return func() {}, err
	}
	return func() { _ = f.Close() }, nil
}
