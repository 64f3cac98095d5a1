package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// StateDir returns a private folder of the current user for run-time state of
// one kind, outside every project. It is made if it is not there.
func StateDir(kind string) (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		if dir := filepath.Join(cache, "skillgen", kind); os.MkdirAll(dir, 0o700) == nil {
			return dir, nil
		}
	}
	// Containers often have no home. Anyone can write to the temporary folder,
	// so what is found there must be a folder that is closed to others.
	base := filepath.Join(os.TempDir(), fmt.Sprint("skillgen-", os.Getuid()))
	if err := os.MkdirAll(base, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(base); err != nil || !info.IsDir() || os.Getuid() >= 0 && info.Mode().Perm() != 0o700 {
		return "", errors.New(base + " is not a private folder")
	}
	dir := filepath.Join(base, kind)
	return dir, os.MkdirAll(dir, 0o700)
}
