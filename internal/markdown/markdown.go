// Package markdown reads as much of Markdown as skillgen needs: code fences
// and references to files.
package markdown

import (
	"iter"
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

// Trim drops the spaces, tabs and LFs around s.
func Trim(s string) string { return strings.Trim(s, " \t\n") }

// Fence follows Markdown code fences through a text, line by line.
type Fence struct {
	open   string
	inItem bool // It opened on a list item's line, and so ends with that item.
}

var listMarkers = lazy.Regexp(`^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)+`)

// In takes the next line and reports whether it belongs to a fenced block.
func (f *Fence) In(line string) bool {
	text := strings.TrimSpace(line)
	if f.open != "" {
		closes := strings.HasPrefix(text, f.open) && strings.Trim(text, f.open[:1]) == ""
		leavesItem := f.inItem && text != "" && line[0] != ' ' && line[0] != '\t'
		if !closes && !leavesItem {
			return true
		}
		*f = Fence{}
		if closes {
			return true
		}
	}
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return false
	}
	indent := 0
	if text[0] != '`' && text[0] != '~' {
		indent = len(listMarkers().FindString(text))
	}
	text = text[indent:]
	if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
		if info := strings.TrimLeft(text, text[:1]); !strings.Contains(info, "`") {
			*f = Fence{text[:len(text)-len(info)], indent > 0}
		}
	}
	return f.open != ""
}

// Pass takes all the lines of text, as In does one by one.
func (f *Fence) Pass(text string) {
	onlyBackticks := !strings.Contains(text, "~~~")
	for text != "" {
		if onlyBackticks && !f.inItem { // No other line opens or closes a fence.
			next := strings.Index(text, "```")
			if next < 0 {
				return
			}
			text = text[strings.LastIndexByte(text[:next], '\n')+1:]
		}
		var line string
		line, text, _ = strings.Cut(text, "\n")
		f.In(line)
	}
}

// unfencedLines yields each line of text that is outside a code fence, with its offset.
func unfencedLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var fence Fence
		offset := 0
		for line := range strings.Lines(text) {
			if !fence.In(line) && !yield(offset, line) {
				return
			}
			offset += len(line)
		}
	}
}
