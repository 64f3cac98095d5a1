package markdown

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

// Link is where a link, an image, a link definition or an HTML tag points.
type Link struct {
	Target string // As it is written, without angle brackets or a title.
	Offset int    // Of Target in the text.
}

const title = `(?:\s+(?:"[^"]*"|'[^']*'|\([^()]*\)))?\s*`

// linkForm is one way to write a link.
type linkForm struct {
	// clue is false for a text that cannot match, and is much quicker than the pattern.
	clue    func(text string) bool
	pattern func() *regexp.Regexp // The target is in the one group that matched.
}

var linkForms = []linkForm{
	{has("]("), lazy.Regexp(`\]\(\s*(?:<([^<>]+)>|((?:\\.|[^\s()]|\([^\s()]*\))+))` + title + `\)`)},
	{has("]:"), lazy.Regexp(`^\s*\[[^\]^][^\]]*\]:\s*(?:<([^<>]+)>|(\S*[./]\S*))` + title + `$`)},
	{hasAttribute, lazy.Regexp(`(?i)<(?:a|img|source)\s(?:[^<>]*\s)?(?:href|src)=(?:"([^"]+)"|'([^']+)')`)},
}

func has(mark string) func(text string) bool {
	return func(text string) bool { return strings.Contains(text, mark) }
}

func hasAttribute(text string) bool {
	return strings.Contains(text, "<") && (strings.Contains(text, `="`) || strings.Contains(text, "='"))
}

// Links returns the links of a text in order, apart from those in a code fence
// or a code span.
func Links(text string) (links []Link) {
	if !slices.ContainsFunc(linkForms, func(form linkForm) bool { return form.clue(text) }) {
		return nil // Most texts need no reading of each line.
	}
	for offset, line := range unfencedLines(text) {
		links = append(links, linksOfLine(line, offset)...)
	}
	return links
}

func linksOfLine(line string, offset int) (links []Link) {
	for _, form := range linkForms {
		if !form.clue(line) {
			continue
		}
		for _, match := range form.pattern().FindAllStringSubmatchIndex(withoutCode(line), -1) {
			start, end := max(match[2], match[4]), max(match[3], match[5])
			links = append(links, Link{line[start:end], offset + start})
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return a.Offset - b.Offset })
	return links
}

var backticks = lazy.Regexp("`+")

// withoutCode returns a line with spaces in place of its code spans.
func withoutCode(line string) string {
	blanked := []byte(line)
	for runs := backticks().FindAllStringIndex(line, -1); len(runs) > 0; runs = runs[1:] {
		open := runs[0]
		closing := 1 + slices.IndexFunc(runs[1:], func(run []int) bool { return run[1]-run[0] == open[1]-open[0] })
		if closing > 0 {
			copy(blanked[open[0]:], strings.Repeat(" ", runs[closing][1]-open[0]))
		}
		runs = runs[closing:]
	}
	return string(blanked)
}

var (
	scheme  = lazy.Regexp(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|//)`)
	escapes = strings.NewReplacer(`\(`, "(", `\)`, ")", `\_`, "_", `\`, "/")
)

// Path returns the file or folder that the link points at: decoded, with forward
// slashes, and without a fragment or a query. It is "" for a URL or an anchor.
func (l Link) Path() string {
	if scheme().MatchString(l.Target) {
		return ""
	}
	name, _, _ := strings.Cut(l.Target, "#")
	name, _, _ = strings.Cut(name, "?")
	name = escapes.Replace(name)
	if decoded, err := url.PathUnescape(name); err == nil {
		return decoded
	}
	return name
}
