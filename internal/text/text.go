// Package text turns files, however an editor saved them, into UTF-8 with LF
// line ends, and holds the few string helpers that several packages share.
package text

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/diag"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

// Bounds on a YAML or JSON file. A parsed value takes a hundred times the room
// of its shortest spelling, so the file's size alone does not bound the memory.
const (
	MaxDepth  = 64
	MaxValues = 200_000
)

// TooDeep is the refusal of a file that passes MaxDepth at pos.
func TooDeep(pos diag.Pos) *diag.Problem {
	return diag.Errorf(pos, "nested deeper than %d levels", MaxDepth).Hint("flatten it")
}

// TooMany is the refusal of a file that passes MaxValues at pos.
func TooMany(pos diag.Pos) *diag.Problem {
	return diag.Errorf(pos, "more values than the limit of %d", MaxValues).Hint("shorten the file")
}

// Decode returns raw, the bytes of file, as UTF-8 with LF line ends and no
// byte order mark. It accepts UTF-8, and UTF-16 that has a mark.
func Decode(file, raw string) (string, *diag.Problem) {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		raw = fromUTF16(raw, binary.LittleEndian)
	case strings.HasPrefix(raw, "\xfe\xff"):
		raw = fromUTF16(raw, binary.BigEndian)
	}
	s := LF(strings.TrimLeft(raw, BOM))
	if i := strings.IndexByte(s, 0); i >= 0 {
		return "", diag.Errorf(diag.At(file, s, i), "a NUL byte: this is binary, UTF-32, or UTF-16 without a byte order mark").
			Hint("save the file as UTF-8")
	}
	if !utf8.ValidString(s) {
		return "", diag.Errorf(diag.At(file, s, firstInvalid(s)), "bytes that are not valid UTF-8 or UTF-16").
			Hint("save the file as UTF-8")
	}
	return s, nil
}

// fromUTF16 leaves an invalid byte where raw is broken, for Decode to place.
func fromUTF16(raw string, order binary.ByteOrder) string {
	var out []byte
	in := []byte(raw)
	for len(in) >= 2 {
		r, size := rune(order.Uint16(in)), 2
		if utf16.IsSurrogate(r) {
			if len(in) < 4 {
				break
			}
			if r, size = utf16.DecodeRune(r, rune(order.Uint16(in[2:]))), 4; r == utf8.RuneError {
				break
			}
		}
		out, in = utf8.AppendRune(out, r), in[size:]
	}
	if len(in) > 0 {
		out = append(out, 0xff)
	}
	return string(out)
}

func firstInvalid(s string) int {
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return len(s)
}

// LF replaces CRLF and lone CR with LF.
func LF(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// Trim drops the spaces, tabs and LFs around s.
func Trim(s string) string { return strings.Trim(s, " \t\n") }

// OneLine folds each run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Slug returns the ASCII letters and digits of s in lower case, with one
// hyphen for each run of anything else between them.
func Slug(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}

// Truth reads a YAML boolean. It also knows the words of YAML 1.1, which many
// people still write.
func Truth(word string) (value, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Some lists the first few items and counts the rest.
func Some(items []string) string {
	const few = 5
	if len(items) <= few {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}
