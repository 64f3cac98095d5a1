package text

import "strings"

// Conflicts counts the git merge conflicts in s.
func Conflicts(s string) int {
	count := func(marker string) int {
		n := strings.Count(s, "\n"+marker)
		if strings.HasPrefix(s, marker) {
			n++
		}
		return n
	}
	if !strings.Contains(s, "<<<<<<<") {
		return 0
	}
	return min(count("<<<<<<<"), count(">>>>>>>"))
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
