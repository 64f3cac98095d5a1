package markdown

import (
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

var (
	importedPath = lazy.Regexp(`(?:^|\s)([*_]*)@((?:[\w.~/-])(?:[^\s\\]|\\ )*)`)
	htmlComment  = lazy.Regexp(`(?s)<!--.*?-->`)
)

// Imports returns the targets of a text's "@path" imports, as Claude Code finds them:
// at the start of a word, outside code and comments, and without a fragment. A full
// stop after the path is part of it.
func Imports(text string) (links []Link) {
	if !strings.Contains(text, "@") {
		return nil
	}
	text = htmlComment().ReplaceAllStringFunc(text, blank)
	for offset, line := range unfencedLines(text) {
		if !strings.Contains(line, "@") {
			continue
		}
		for _, match := range importedPath().FindAllStringSubmatchIndex(withoutCode(line), -1) {
			target, _, _ := strings.Cut(line[match[4]:match[5]], "#")
			if emphasis := line[match[2]:match[3]]; emphasis != "" {
				target = target[:max(strings.LastIndex(target, emphasis), 0)]
			}
			if target != "" {
				links = append(links, Link{strings.ReplaceAll(target, `\ `, " "), offset + match[4]})
			}
		}
	}
	return links
}

// blank returns as many spaces as text has bytes, but keeps its line ends.
func blank(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Repeat(" ", len(line))
	}
	return strings.Join(lines, "\n")
}

// PlainLines returns the trimmed lines of an instruction file that every client sends as
// they are. A client may drop a comment, and replace an import.
func PlainLines(text string) (lines []string) {
	for line := range strings.Lines(htmlComment().ReplaceAllString(text, "\n")) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(line, "@") {
			lines = append(lines, line)
		}
	}
	return lines
}
