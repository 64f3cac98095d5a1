//go:build !unix

package prove

import "os/exec"

// killChildrenToo has no process groups to work with here.
func killChildrenToo(*exec.Cmd) {}
