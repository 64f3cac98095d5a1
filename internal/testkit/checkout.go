package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Checkout returns the files under root that a commit of everything would hold.
// It skips the test outside a git checkout.
func Checkout(tb testing.TB, root string) Tree {
	tb.Helper()
	names, err := exec.Command("git", "-C", root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	if err != nil || len(names) == 0 {
		tb.Skip("this needs git and a checkout: ", err)
	}
	tree := Tree{}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		if data, err := os.ReadFile(filepath.Join(root, name)); !os.IsNotExist(err) {
			Must(tb, err)
			tree[name] = string(data)
		}
	}
	return tree
}
