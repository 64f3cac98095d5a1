// Package diff prints diffs that `git apply` accepts, in time that grows about
// as their input does. Those of plain text suit `patch -p1` too.
package diff

import (
	"fmt"
	"strings"
)

// context is the number of unchanged lines on each side of a change.
const context = 3

// File is one side of a diff.
type File struct {
	Exists     bool
	Text       string
	Executable bool
}

// Unified returns the diff that turns the file at path from a into b. The path
// starts in dir, which is given from the top of the git repository.
//
// Most diffs have no "diff --git" line, so they apply in dir with or without a
// repository. Only a diff that needs git's own format has its paths from the top.
func Unified(dir, path string, a, b File) string {
	var out strings.Builder
	if needsGitFormat(a, b) {
		writeGitFormat(&out, dir, path, a, b)
	} else {
		writeText(&out, path, path, a, b)
	}
	return out.String()
}

func writeText(out *strings.Builder, from, to string, a, b File) {
	fmt.Fprintf(out, "--- %s\n+++ %s\n", label("a/"+from, a), label("b/"+to, b))
	before, after := lines(a.Text), lines(b.Text)
	changes := findChanges(before, after)
	for len(changes) > 0 {
		n := 1
		for n < len(changes) && changes[n].a.from-changes[n-1].a.to <= 2*context {
			n++
		}
		writeHunk(out, before, after, changes[:n])
		changes = changes[n:]
	}
}

func lines(text string) []string {
	all := strings.SplitAfter(text, "\n")
	if all[len(all)-1] == "" {
		return all[:len(all)-1]
	}
	return all
}

func label(path string, f File) string {
	switch {
	case !f.Exists:
		return "/dev/null"
	case quote(path) == path && strings.Contains(path, " "):
		return path + "\t"
	}
	return quote(path)
}

var pathEscapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\t", `\t`, "\n", `\n`)

func quote(path string) string {
	if escaped := pathEscapes.Replace(path); escaped != path {
		return `"` + escaped + `"`
	}
	return path
}

// span is the lines from one index up to another.
type span struct{ from, to int }

// String gives the span as a hunk's header does.
func (s span) String() string {
	n := s.to - s.from
	return fmt.Sprintf("%d,%d", s.from+min(n, 1), n)
}

// change replaces lines of the old text with lines of the new one.
type change struct{ a, b span }

func writeHunk(out *strings.Builder, a, b []string, changes []change) {
	first, last := changes[0], changes[len(changes)-1]
	above, below := min(context, first.a.from), min(context, len(a)-last.a.to)
	inA := span{first.a.from - above, last.a.to + below}
	inB := span{first.b.from - above, last.b.to + below}
	fmt.Fprintf(out, "@@ -%s +%s @@\n", inA, inB)
	at := inA.from
	for _, c := range changes {
		writeLines(out, ' ', a[at:c.a.from])
		writeLines(out, '-', a[c.a.from:c.a.to])
		writeLines(out, '+', b[c.b.from:c.b.to])
		at = c.a.to
	}
	writeLines(out, ' ', a[at:inA.to])
}

func writeLines(out *strings.Builder, sign byte, lines []string) {
	size := len(lines)
	for _, line := range lines {
		size += len(line)
	}
	out.Grow(size)
	for _, line := range lines {
		out.WriteByte(sign)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
