// Package syntax holds what the readers of YAML and JSON share: their limits,
// their messages for a syntax error, and YAML's booleans.
package syntax

import (
	"strings"

	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
)

// Bounds on a YAML or JSON file. A parsed value can take a hundred times the memory
// of its text, so the file's size alone does not bound the memory.
// In YAML, each ",", ":", "?", "[", "{" or "- " counts as a value, in prose too.
const (
	MaxDepth  = 64
	MaxValues = 200_000
)

// TooDeep is the refusal of a file that passes MaxDepth at pos.
func TooDeep(pos diag.Pos) *diag.Problem {
	return diag.Errorf(pos, "nested deeper than %d levels", MaxDepth).WithCode(diag.Limit).Hint("flatten it")
}

// TooMany is the refusal of a file that passes MaxValues at pos.
func TooMany(pos diag.Pos) *diag.Problem {
	return diag.Errorf(pos, "more values than the limit of %d", MaxValues).WithCode(diag.Limit).Hint("shorten the file")
}

// ParseBool reads a YAML boolean. It also knows the words of YAML 1.1, which
// many people still write.
func ParseBool(word string) (value, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Remedy returns the remedy for a syntax error that a parser placed on a
// line of src, or on none. It names what pasting or merging has left there,
// which a parser's own words do not, and is otherwise the usual one.
func Remedy(src string, line int, usual string) string {
	near, n := "", 0
	for next := range strings.Lines(src) {
		if n++; n == line || n == line+1 { // A YAML error may be placed a line early.
			near += next
		}
	}
	switch start := strings.TrimSpace(src); {
	case start == "":
		return "fill the file in: it is empty"
	case strings.HasPrefix(start, "```"):
		return "remove the Markdown code fence around the text"
	case conflict.Count(src) > 0:
		return "resolve the git merge conflict"
	case strings.Contains(near, "\u00a0"):
		return "replace the no-break space (U+00A0) on this line or the next with a plain one"
	}
	return usual
}
