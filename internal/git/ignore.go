package git

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillgen/skillgen/internal/lazy"
)

// IgnoreFile is the name of a folder's own ignore file.
const IgnoreFile = ".gitignore"

// MaxIgnoreFile is the size of the largest ignore file that git reads.
const MaxIgnoreFile = 100 << 20

// Rules are the patterns of the ignore files that apply in a folder. A later one
// beats an earlier one. The zero value ignores nothing.
type Rules struct {
	IgnoreCase bool
	patterns   []pattern
}

// pattern is one line of an ignore file.
type pattern struct {
	file       string
	line       int
	depth      int      // How many folders lead to where it applies.
	parts      []string // Each is "**", or a pattern for [path.Match].
	start, end string   // The last name of every path that it matches has these.
	anchored   bool     // It matches a path, and not a name at any depth.
	negated    bool
	onlyFolder bool
}

// With returns the rules with those of a further ignore file, which applies in the
// folder dir. file is what [Rules.Match] calls it. Like git, it takes the file's
// bytes as they are, so a line in another encoding spoils no other line.
func (r Rules) With(dir, file, text string) Rules {
	depth := 0
	if dir != "." {
		depth = 1 + strings.Count(dir, "/")
	}
	r.patterns = slices.Clip(r.patterns) // Sibling folders share the earlier ones.
	number := 0
	for line := range strings.Lines(r.fold(norm.NFC.String(strings.TrimPrefix(text, "\uFEFF")))) {
		number++
		if p, ok := parsePattern(line); ok {
			p.file, p.line, p.depth = file, number, depth
			r.patterns = append(r.patterns, p)
		}
	}
	return r
}

func (r Rules) fold(s string) string {
	if r.IgnoreCase {
		return strings.ToLower(s)
	}
	return s
}

func parsePattern(line string) (p pattern, ok bool) {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	line, _, _ = strings.Cut(line, "\x00")
	line = trimSpaces(line)
	if strings.HasPrefix(line, "#") {
		return p, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.onlyFolder = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	p.parts = strings.Split(respellClasses(strings.TrimPrefix(line, "/")), "/")
	if p.anchored && p.parts[len(p.parts)-1] == "**" { // All within a folder, but not the folder.
		p.parts = append(p.parts, "*")
	}
	p.start, p.end = fixedEnds(p.parts[len(p.parts)-1])
	return p, line != ""
}

// fixedEnds returns what stands before the first, and after the last, sign of a wildcard.
func fixedEnds(part string) (start, end string) {
	const signs = `*?[]\`
	first := strings.IndexAny(part, signs)
	if first < 0 {
		return part, part
	}
	return part[:first], part[strings.LastIndexAny(part, signs)+1:]
}

// trimSpaces drops the spaces that end a line, but for one behind a backslash.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// namedClasses leave out the slash, and start with nothing that would negate a class.
var namedClasses = strings.NewReplacer(
	"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:xdigit:]", "0-9a-fA-F",
	"[:blank:]", " \t", "[:space:]", " \t\r\n", "[:cntrl:]", "\x01-\x1f\x7f",
	"[:graph:]", "0-~!-.", "[:print:]", "0-~ -.", "[:punct:]", ":-@!-.\\[-`{-~",
)

// respellClasses writes each class of characters as [path.Match] wants it: negated
// with ^, and with a backslash before a ] or a - that stands for itself.
func respellClasses(line string) string {
	if !strings.Contains(line, "[") {
		return line
	}
	return class().ReplaceAllStringFunc(namedClasses.Replace(line), func(match string) string {
		if match[0] != '[' || match == "[]" {
			return match
		}
		open, members := "[", match[1:len(match)-1]
		if members[0] == '!' || members[0] == '^' {
			open, members = "[^", members[1:]
		}
		if rest, ok := strings.CutSuffix(members, "-"); ok && rest != "" && !strings.HasSuffix(rest, `\`) {
			members = rest + `\-`
		}
		if strings.HasPrefix(members, "]") || strings.HasPrefix(members, "-") {
			members = `\` + members
		}
		return open + members + "]"
	})
}

var class = lazy.Regexp(`\\.|\[[!^]?\]?(?:\\.|[^\]\\])*\]`)

// Match returns the line that ignores name as "file:line", or "". It does not look
// at the folders above name, which git would not enter if they were ignored.
func (r Rules) Match(name string, isFolder bool) string {
	if len(r.patterns) == 0 {
		return ""
	}
	parts := strings.Split(r.fold(name), "/")
	base := parts[len(parts)-1]
	for i := len(r.patterns) - 1; i >= 0; i-- {
		switch p := &r.patterns[i]; {
		case !strings.HasPrefix(base, p.start), !strings.HasSuffix(base, p.end): // This rules out most of them.
		case p.onlyFolder && !isFolder, !p.matches(parts[p.depth:]):
		case p.negated:
			return ""
		default:
			return fmt.Sprint(p.file, ":", p.line)
		}
	}
	return ""
}

func (p *pattern) matches(name []string) bool {
	if !p.anchored {
		return matchPart(p.parts[0], name[len(name)-1])
	}
	return matchParts(p.parts, name)
}

// matchParts goes back only to the last "**", so that many of them cost no more than one.
func matchParts(parts, name []string) bool {
	star, resume := -1, 0
	for i, j := 0, 0; i < len(parts) || j < len(name); {
		switch {
		case i < len(parts) && parts[i] == "**":
			star, resume = i, j
			i++
		case i < len(parts) && j < len(name) && matchPart(parts[i], name[j]):
			i, j = i+1, j+1
		case star >= 0 && resume < len(name):
			resume++
			i, j = star+1, resume
		default:
			return false
		}
	}
	return true
}

func matchPart(part, name string) bool {
	if part == "" || name == "" {
		return part == name
	}
	matches, _ := path.Match(part, name) // In git too, a bad pattern matches nothing.
	return matches
}
