package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// StateDir returns a private, writable folder of the current user for run-time
// state of one kind, outside every project. It is made if it is not there.
func StateDir(kind string) (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		dir := filepath.Join(cache, "skillgen", kind)
		if makeWritable(dir) == nil {
			return dir, nil
		}
	}
	// Containers often have no home, or a read-only one. Anyone can write to the
	// temporary folder, so what is found there must be closed to others.
	base := filepath.Join(os.TempDir(), fmt.Sprint("skillgen-", os.Getuid()))
	if err := os.MkdirAll(base, 0o700); err != nil {
		return "", err
	}
	if !isPrivateDir(base) {
		return "", errors.New(base + " is not a private folder")
	}
	dir := filepath.Join(base, kind)
	return dir, makeWritable(dir)
}

// makeWritable makes dir, and tries it. Its mode would not show a read-only mount.
func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe-")
	if err != nil {
		return err
	}
	defer os.Remove(probe.Name())
	return probe.Close()
}

func isPrivateDir(name string) bool {
	info, err := os.Lstat(name)
	if err != nil || !info.IsDir() {
		return false
	}
	return !HasModes || info.Mode().Perm() == 0o700
}
