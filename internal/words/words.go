// Package words shapes short strings for names and messages.
package words

import (
	"fmt"
	"strings"
)

// OneLine folds each run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Slug returns the ASCII letters and digits of s in lower case, with one
// hyphen for each run of anything else between them.
func Slug(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// ShortList lists the first few items and counts the rest.
func ShortList(items []string) string {
	const few = 5
	if len(items) <= few {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}
