// Package charset turns files, however an editor saved them, into UTF-8 with LF
// line ends.
package charset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillgen/skillgen/internal/diag"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

// Decode returns raw, the bytes of file, as UTF-8 with LF line ends and no
// byte order mark. It accepts UTF-8, and UTF-16 that has a mark.
func Decode(file, raw string) (string, *diag.Problem) {
	text, valid := raw, utf8.ValidString(raw)
	if !valid {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), raw)
		// The decoder puts U+FFFD for broken UTF-16, which would change the text in silence.
		written := strings.Count(raw, "\xfd\xff") + strings.Count(raw, "\xff\xfd")
		valid = utf8.ValidString(text) && strings.Count(text, "\uFFFD") <= written
	}
	text = LF(strings.TrimLeft(text, BOM))
	refuse := func(at int, why string) (string, *diag.Problem) {
		return "", diag.Errorf(diag.At(file, text, at), "%s", why).WithCode(diag.Encoding).Hint("save the file as UTF-8")
	}
	if i := strings.IndexByte(text, 0); i >= 0 {
		return refuse(i, "a NUL byte: this is binary, UTF-32, or UTF-16 without a byte order mark")
	}
	if !valid {
		return refuse(strings.IndexRune(text, utf8.RuneError), "bytes that are not valid UTF-8 or UTF-16")
	}
	return text, nil
}

// LF replaces CRLF and lone CR with LF.
func LF(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
