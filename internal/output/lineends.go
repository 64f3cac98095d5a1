package output

import (
	"strings"

	"github.com/skillgen/skillgen/handoff"
)

// equal compares content with a file's, whichever line ends that has.
func equal(content handoff.Text, file string) bool {
	if equalBytes(content, file) {
		return true
	}
	return strings.Contains(file, "\r\n") && equalBytes(content, strings.ReplaceAll(file, "\r\n", "\n"))
}

func equalBytes(content handoff.Text, file string) bool {
	for _, part := range content {
		if !strings.HasPrefix(file, part) {
			return false
		}
		file = file[len(part):]
	}
	return file == ""
}

// newline returns the line end of a file's first line.
func newline(file string) string {
	first, _, found := strings.Cut(file, "\n")
	if found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// likeLineEnds keeps a file that was checked out with CRLF that way.
func likeLineEnds(old string, content handoff.Text) handoff.Text {
	if newline(old) == "\n" {
		return content
	}
	return withCRLF(content)
}

func withCRLF(content handoff.Text) handoff.Text {
	return handoff.Text{strings.ReplaceAll(content.String(), "\n", "\r\n")}
}
