package markdown

import (
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

var fileReference = lazy.Regexp(`(?:^|[\s(\[*"'])#file:([^\s#]+)`)

// FileReferences returns the targets of a text's "#file:" references, apart from
// those in a code fence or a code span.
func FileReferences(text string) (links []Link) {
	if !strings.Contains(text, "#file:") {
		return nil
	}
	for offset, line := range unfencedLines(text) {
		for _, match := range fileReference().FindAllStringSubmatchIndex(withoutCode(line), -1) {
			target := strings.TrimRight(line[match[2]:match[3]], `.,;:)]*"'`)
			links = append(links, Link{target, offset + match[2]})
		}
	}
	return links
}

// FileReference returns a line that refers a chat to a file. "#file:" ends at white
// space or "#", so a path with either becomes a Markdown link.
func FileReference(path string) string {
	if !strings.ContainsAny(path, " #`\u00a0\u3000") {
		return "#file:" + path
	}
	label := strings.NewReplacer("[", `\[`, "]", `\]`, "`", "\\`").Replace(strings.TrimLeft(path, "./"))
	target := strings.NewReplacer("%", "%25", " ", "%20", "#", "%23", "?", "%3F", "(", "%28", ")", "%29", "`", "%60",
		"\u00a0", "%C2%A0", "\u3000", "%E3%80%80").Replace(path)
	return "[" + label + "](" + target + ")"
}
