// Package repair works out the edits that `audit --fix` makes to a file's front matter
// or to a manifest. Each function returns nil unless there is one right answer, and none
// changes the words of a prompt or a description. It does no I/O.
package repair

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
)

// File is a Markdown file as a client reads it: with no byte order mark, and with LF.
type File struct {
	Path, Text string
	// Knows is true for the keys that the client reads. It may be nil.
	Knows func(key string) bool
}

// entry is a top-level field with the lines that continue it.
type entry struct {
	key   string
	start int    // Its offset in the file.
	text  string // It ends with a line end. Blank lines and comments after it are no part of it.
}

// value returns what follows the key, trimmed.
func (e entry) value() string {
	_, value, _ := strings.Cut(e.text, ":")
	return strings.TrimSpace(value)
}

// head returns the key as it is written, with its colon.
func (e entry) head() string { return e.text[:strings.IndexByte(e.text, ':')+1] }

func (e entry) isOneLine() bool { return strings.Count(e.text, "\n") == 1 }

// front returns the front matter, if it stands first in a file that is UTF-8.
func (f File) front() (parts *frontmatter.Document, ok bool) {
	parts = frontmatter.Dialect{}.Split(f.Path, f.Text)
	return parts, parts.Found() && utf8.ValidString(f.Text)
}

func (f File) entries() (entries []entry) {
	parts, ok := f.front()
	if !ok {
		return nil
	}
	at := parts.Start
	for line := range strings.Lines(parts.Front) {
		if key := frontmatter.Key(line); key != "" {
			entries = append(entries, entry{key: key, start: at})
		}
		at += len(line)
		if n := len(entries); n > 0 && strings.TrimSpace(line) != "" && line[0] != '#' {
			entries[n-1].text = f.Text[entries[n-1].start:at]
		}
	}
	return entries
}

// entry returns the only one with a key.
func (f File) entry(key string) (found entry, ok bool) {
	for _, e := range f.entries() {
		if e.key == key && ok {
			return entry{}, false
		}
		if e.key == key {
			found, ok = e, true
		}
	}
	return found, ok
}

// edit puts text in the place of the bytes from start up to end.
func edit(file, old string, start, end int, text string) diag.Edit {
	return diag.Edit{Range: diag.Range{Start: diag.At(file, old, start), End: diag.At(file, old, end)}, Text: text}
}

// rewrite returns the edit that turns an entry into text. It spares what both start and end with.
func (f File) rewrite(e entry, text string) diag.Edit {
	old, start := e.text, e.start
	for old != "" && text != "" && old[0] == text[0] && old[0] < utf8.RuneSelf {
		old, text, start = old[1:], text[1:], start+1
	}
	for old != "" && text != "" && old[len(old)-1] == text[len(text)-1] && old[len(old)-1] < utf8.RuneSelf {
		old, text = old[:len(old)-1], text[:len(text)-1]
	}
	return edit(f.Path, f.Text, start, start+len(old), text)
}

func fix(edits []diag.Edit, format string, args ...any) *diag.Fix {
	if edits == nil {
		return nil
	}
	return &diag.Fix{Summary: fmt.Sprintf(format, args...), Edits: edits}
}

// Refusal is the fix of a finding whose obvious repair is the user's decision.
func Refusal(why string) *diag.Fix { return &diag.Fix{Refusal: why} }

// Move returns the fix that moves a file or folder, after the edits of also, which may be nil.
func Move(from, to string, also *diag.Fix) *diag.Fix {
	move := &diag.Fix{Summary: "move it to " + to, From: from, To: to}
	if also != nil {
		move.Summary, move.Edits = move.Summary+", and "+also.Summary, also.Edits
	}
	return move
}

// parse returns the value of an entry that is YAML by itself.
func parse(text string) (value any, ok bool) {
	m, err := frontmatter.Block{Text: text}.Parse()
	if err != nil || len(m.Fields) != 1 || m.Repeats != nil {
		return nil, false
	}
	return m.Fields[0].Value, true
}
