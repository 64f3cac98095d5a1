//go:build !linux

package disk

// exactNames is unset where a file may open under another spelling. Each name
// is then looked up in its folder, so that output is the same on every system.
const exactNames = false

// direct is a shortcut that only Linux has.
type direct struct{}

func openDirect(string) direct { return direct{} }

func (direct) close() {}

func (direct) read(string, int64, []byte) (file File, done bool, err error) { return file, false, nil }
