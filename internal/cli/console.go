package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// style is an ANSI attribute.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// console is a buffered stream, which keeps its first error for Flush.
type console struct {
	*bufio.Writer
	colour bool
}

func newConsole(w io.Writer) *console {
	f, ok := w.(*os.File)
	// The old Windows console prints escapes as text; Windows Terminal does not.
	capable := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return &console{bufio.NewWriter(w), ok && capable && os.Getenv("NO_COLOR") == "" && term.IsTerminal(int(f.Fd()))}
}

func (c *console) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

// paint returns s in a style, where there is colour.
func (c *console) paint(st style, s string) string {
	if !c.colour || st == plain || s == "" {
		return s
	}
	return "\x1b[" + string(st) + "m" + s + "\x1b[0m"
}

// tame keeps text from a tile or a client from steering the terminal, or from
// starting a line of its own in a CI log.
func tame(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// cell is one entry of a table.
type cell struct {
	text  string
	style style
	right bool
}

func cells(st style, texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i] = cell{text: text, style: st}
	}
	return row
}

// table prints aligned rows. text/tabwriter would count colour codes as width.
func (c *console) table(indent string, rows [][]cell) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell.text))
		}
	}
	for _, row := range rows {
		line := make([]string, len(row))
		for i, cell := range row {
			text, pad := c.paint(cell.style, tame(cell.text)), strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell.text))
			if line[i] = text + pad; cell.right {
				line[i] = pad + text
			}
		}
		c.printf("%s\n", strings.TrimRight(indent+strings.Join(line, "  "), " "))
	}
}
