// Package conflict finds git merge conflicts in a text, and parts their sides.
package conflict

import (
	"strings"

	"github.com/skillgen/skillgen/internal/markdown"
)

// Count counts the git merge conflicts in s. One that opens in a code fence
// is taken for a quotation.
func Count(s string) (n int) {
	if !strings.Contains(s, "<<<<<<<") {
		return 0
	}
	var fence markdown.Fence
	open := false
	for line := range strings.Lines(s) {
		switch {
		case open && strings.HasPrefix(line, ">>>>>>>"):
			n, open = n+1, false
		case !open:
			open = !fence.In(line) && strings.HasPrefix(line, "<<<<<<<")
		}
	}
	return n
}

// Sides resolves every git merge conflict in s once each way.
func Sides(s string) (ours, theirs string) {
	var a, b strings.Builder
	toA, toB := true, true
	for line := range strings.Lines(s) {
		switch marker, within := line[:min(len(line), 7)], !toA || !toB; {
		case marker == "<<<<<<<":
			toA, toB = true, false
		case within && marker == "|||||||":
			toA, toB = false, false
		case within && marker == "=======":
			toA, toB = false, true
		case within && marker == ">>>>>>>":
			toA, toB = true, true
		default:
			if toA {
				a.WriteString(line)
			}
			if toB {
				b.WriteString(line)
			}
		}
	}
	return a.String(), b.String()
}
