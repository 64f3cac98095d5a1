// Package frontmatter finds and reads the front matter of Markdown files.
//
// A [Dialect] splits a file. The [Block] that it finds is read strictly with
// [Block.Parse], as a client's YAML parser does, or with [Block.Loose], as its
// author meant it. [Document.Fields] looks up single values, and runs the YAML
// parser only for a value that needs it.
package frontmatter

import (
	"strings"

	"github.com/skillgen/skillgen/internal/markdown"
)

// Dialect is where one reader finds front matter. The zero value wants `---` as
// the first line, and ends at the next such line.
type Dialect struct {
	Preamble bool // Blank lines and HTML comments may come above it.
	Dots     bool // A line of `...` ends it too.
	MidLine  bool // Three hyphens end it wherever they stand.
	Keyed    bool // It opens with a key; anything else is text between two rules.
}

// Document is a Markdown file, parted from its front matter.
type Document struct {
	Text  string // Trimmed. A comment above the front matter is part of it.
	Line  int    // The line on which Text starts, counted back from the body.
	Front string // What is between the delimiters.
	Start int    // The offset of Front in the file, or 0 if it has none.

	file, src string
}

// Split parts src, the decoded text of a rule or a skill. The generated Kotlin
// parts files too, and shared test vectors require the same result of both.
func Split(file, src string) *Document {
	return Dialect{Preamble: true, Dots: true, Keyed: true}.Split(file, src)
}

// Split parts src, the decoded text of file.
func (d Dialect) Split(file, src string) *Document {
	doc := &Document{file: file, src: src}
	above, body, open := "", src, 0
	if d.Preamble {
		open = skipComments(src)
	}
	first, rest, _ := strings.Cut(src[open:], "\n")
	startsLine := open == 0 || src[open-1] == '\n'
	if startsLine && isLine(first, "---") {
		if front, after, closed := d.cut(rest); closed && (!d.Keyed || opensWithKey(front)) {
			doc.Front, doc.Start = front, len(src)-len(rest)
			above, body = src[:open], after
		}
	}
	kept := strings.TrimLeft(above+body, " \t\n")
	doc.Text = markdown.Trim(kept)
	doc.Line = 1 + strings.Count(src[:len(src)-len(kept)], "\n")
	return doc
}

// cut parts text at the delimiter that ends front matter.
func (d Dialect) cut(text string) (before, after string, found bool) {
	if d.MidLine {
		return strings.Cut(text, "---")
	}
	length := 0
	for line := range strings.Lines(text) {
		if isLine(line, "---") || d.Dots && isLine(line, "...") {
			return text[:length], text[length+len(line):], true
		}
		length += len(line)
	}
	return "", "", false
}

// Found reports whether the file has front matter, even if that is empty.
func (d *Document) Found() bool { return d.Start > 0 }

// Block returns the front matter with its place.
func (d *Document) Block() Block {
	return Block{File: d.file, Line: 1 + strings.Count(d.src[:d.Start], "\n"), Text: d.Front}
}

func skipComments(src string) int {
	for rest := src; ; {
		rest = strings.TrimLeft(rest, " \t\n")
		if !strings.HasPrefix(rest, "<!--") {
			return len(src) - len(rest)
		}
		_, rest, _ = strings.Cut(rest[len("<!--"):], "-->")
	}
}

// IsDelimiter reports whether a line is `---`.
func IsDelimiter(line string) bool { return isLine(line, "---") }

func isLine(line, want string) bool { return strings.TrimRight(line, " \t\n") == want }

// opensWithKey tells front matter from prose between two horizontal rules.
func opensWithKey(front string) bool {
	for line := range strings.Lines(front) {
		line = markdown.Trim(line)
		if line != "" && line[0] != '#' {
			_, _, ok := cutKey(line)
			return ok
		}
	}
	return markdown.Trim(front) == ""
}

// cutKey parts a line that has the form `key: value`.
func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.Trim(strings.TrimRight(key, " \t"), `"'`)
	isURL := strings.HasPrefix(value, "/")
	return key, value, ok && key != "" && !isURL && strings.Trim(key, keyCharacters) == ""
}

const keyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-"
