package markdown

import (
	"regexp"
	"strings"
)

var fileReference = regexp.MustCompile(`(?:^|[\s(\[*"'])#file:([^\s#]+)`)

// FileReferences returns the targets of a text's "#file:" references, apart from
// those in a code fence or a code span.
func FileReferences(text string) (links []Link) {
	if !strings.Contains(text, "#file:") {
		return nil
	}
	var fence Fence
	offset := 0
	for line := range strings.Lines(text) {
		if !fence.In(line) {
			for _, match := range fileReference.FindAllStringSubmatchIndex(withoutCode(line), -1) {
				target := strings.TrimRight(line[match[2]:match[3]], `.,;:)]*"'`)
				links = append(links, Link{target, offset + match[2]})
			}
		}
		offset += len(line)
	}
	return links
}
