//go:build unix

package output

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// acquire locks the root folder itself.
func acquire(root string, exclusive bool) (release func()) {
	folder, err := os.Open(root)
	if err != nil {
		return func() {}
	}
	how := unix.LOCK_SH
	if exclusive {
		how = unix.LOCK_EX
	}
	for errors.Is(unix.Flock(int(folder.Fd()), how), unix.EINTR) {
		continue
	}
	return func() { _ = folder.Close() }
}
