// Package diff prints unified diffs that `git apply` and `patch -p1` accept.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	context = 3
	// maxLines bounds the search for a small diff, whose time can be quadratic.
	// Beyond it the diff is larger than it need be, but still right.
	maxLines = 20_000
)

// File is one side of a diff.
type File struct {
	Exists bool
	Text   string
}

// Unified returns the diff that turns the file at path from a into b.
//
// It has no "diff --git" line. With one, `git apply` would take the path from
// the top of the repository, and skip it silently in a project below the top.
func Unified(path string, a, b File) string {
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", label("a/"+path, a), label("b/"+path, b))
	edits := script(slices.Collect(strings.Lines(a.Text)), slices.Collect(strings.Lines(b.Text)))
	for start := 0; start < len(edits); start++ {
		if edits[start].op == ' ' {
			continue
		}
		end := start
		for i := start; i < len(edits) && i <= end+2*context; i++ {
			if edits[i].op != ' ' {
				end = i + 1
			}
		}
		writeHunk(&out, edits[max(start-context, 0):min(end+context, len(edits))])
		start = end
	}
	return out.String()
}

func label(path string, f File) string {
	switch {
	case !f.Exists:
		return "/dev/null"
	case strings.ContainsAny(path, `"\`):
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(path) + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	}
	return path
}

// edit is a line that is kept, removed or added, and how many of each side's
// lines come before it.
type edit struct {
	op   byte
	line string
	a, b int
}

func writeHunk(out *strings.Builder, hunk []edit) {
	side := func(before int, other byte) string {
		n := 0
		for _, e := range hunk {
			if e.op != other {
				n++
			}
		}
		return fmt.Sprintf("%d,%d", before+min(n, 1), n)
	}
	fmt.Fprintf(out, "@@ -%s +%s @@\n", side(hunk[0].a, '+'), side(hunk[0].b, '-'))
	for _, e := range hunk {
		out.WriteByte(e.op)
		if out.WriteString(e.line); !strings.HasSuffix(e.line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

func script(a, b []string) (edits []edit) {
	i, j := 0, 0
	for _, pair := range append(common(a, b), [2]int{len(a), len(b)}) {
		for ; i < pair[0]; i++ {
			edits = append(edits, edit{'-', a[i], i, j})
		}
		for ; j < pair[1]; j++ {
			edits = append(edits, edit{'+', b[j], i, j})
		}
		if i < len(a) {
			edits, i, j = append(edits, edit{' ', a[i], i, j}), i+1, j+1
		}
	}
	return edits
}

// common pairs the lines that stay. Only lines that both sides have can stay, so
// go-diff gets just those, each as one rune.
func common(a, b []string) (pairs [][2]int) {
	ia, ib := sharedLines(a, b), sharedLines(b, a)
	pairUp := func(n int) {
		for range n {
			pairs, ia, ib = append(pairs, [2]int{ia[0], ib[0]}), ia[1:], ib[1:]
		}
	}
	for len(ia) > 0 && len(ib) > 0 && a[ia[0]] == b[ib[0]] {
		pairUp(1)
	}
	tail := 0
	for tail < min(len(ia), len(ib)) && a[ia[len(ia)-1-tail]] == b[ib[len(ib)-1-tail]] {
		tail++
	}
	if len(ia)+len(ib)-2*tail <= 2*maxLines {
		codes := map[string]rune{}
		encode := func(lines []string, indexes []int) (runes []rune) {
			for _, i := range indexes[:len(indexes)-tail] {
				if codes[lines[i]] == 0 {
					codes[lines[i]] = rune(len(codes) + 1) // The bound keeps it below the surrogates.
				}
				runes = append(runes, codes[lines[i]])
			}
			return runes
		}
		differ := diffmatchpatch.New()
		differ.DiffTimeout = 0 // A timeout would make the output vary.
		for _, d := range differ.DiffMainRunes(encode(a, ia), encode(b, ib), false) {
			switch n := len([]rune(d.Text)); d.Type {
			case diffmatchpatch.DiffEqual:
				pairUp(n)
			case diffmatchpatch.DiffDelete:
				ia = ia[n:]
			case diffmatchpatch.DiffInsert:
				ib = ib[n:]
			}
		}
	}
	ia, ib = ia[len(ia)-tail:], ib[len(ib)-tail:]
	pairUp(tail)
	return pairs
}

// sharedLines returns the indexes of the lines that other has too.
func sharedLines(lines, other []string) (indexes []int) {
	has := make(map[string]bool, len(other))
	for _, line := range other {
		has[line] = true
	}
	for i, line := range lines {
		if has[line] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
