package disk

import (
	"errors"
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"
)

// exactNames is set where a file opens only under its exact spelling.
const exactNames = true

// direct reads a file whose path holds no link. The kernel checks that while it
// opens the file, which saves a system call for every folder on the way.
type direct struct{ root int }

func openDirect(root string) direct {
	fd, err := unix.Open(root, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return direct{-1}
	}
	return direct{fd}
}

func (d direct) close() { _ = unix.Close(d.root) }

// read is not done when it meets a link or anything else unusual, such as a
// kernel without openat2. The portable way then decides.
func (d direct) read(name string, limit int64, buf []byte) (file File, done bool, err error) {
	if strings.HasPrefix(name, "..") {
		return file, false, nil
	}
	file.Real = name
	fd, err := unix.Openat2(d.root, name, &unix.OpenHow{
		Flags:   unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_CLOEXEC,
		Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS,
	})
	if err != nil {
		return file, errors.Is(err, unix.ENOENT), err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil {
		return file, false, nil
	}
	buf, err = bufferFor(stat.Mode&unix.S_IFMT == unix.S_IFREG, stat.Size, limit, buf)
	if err != nil {
		return file, true, err
	}
	n, _ := unix.Read(fd, buf)
	file.Data, file.Mode = buf, fs.FileMode(stat.Mode).Perm()
	return file, n == len(buf), nil
}
