package text

import "strings"

// SyntaxRemedy returns the remedy for a syntax error that a parser placed on a
// line of src, or on none. It names what pasting or merging has left there,
// which a parser's own words do not, and is otherwise the usual one.
func SyntaxRemedy(src string, line int, usual string) string {
	near, n := "", 0
	for next := range strings.Lines(src) {
		if n++; n == line || n == line+1 { // A YAML error may be placed a line early.
			near += next
		}
	}
	switch start := Trim(src); {
	case start == "":
		return "fill the file in: it is empty"
	case strings.HasPrefix(start, "```"):
		return "remove the Markdown code fence around the text"
	case Conflicts(src) > 0:
		return "resolve the git merge conflict"
	case strings.Contains(near, "\u00a0"):
		return "replace the no-break space (U+00A0) on this line or the next with a plain one"
	}
	return usual
}
