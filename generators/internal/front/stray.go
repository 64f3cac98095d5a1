package front

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/markdown"
)

// This file finds a line that was meant as a limit on tools, and is no field: a
// slip has made it a part of another value, or of the prompt. It counts only
// where the real field is missing, and the same words in prose do not.

// anyLimit matches the limits of all formats, however they are spelt.
const anyLimit = `(?i:(?:(?:dis)?allow(?:ed)?[-_ ]?)?tools?|permission[-_ ]?mode)`

var (
	// opensLine has the marks before a key, the key, its colon and its value.
	opensLine = lazy.Regexp(`^([^\pL\pN#]*)(` + anyLimit + `)\b[\s\pZ\p{Cf}"'*]*([:：=]?)(.*)`)
	// endsLine has the last character before a key, the key and its value.
	endsLine = lazy.Regexp(`(?:(\S)[\s\pZ]+|(\\n))["']?(` + anyLimit + `)["' ]?:([^:]*)$`)
	merges   = lazy.Regexp(`(?m)^\W*<<\W*:`)
)

// maxItems of a list are enough to tell what it is.
const maxItems = 8

// usualSpellings are those that a field has, and prose seldom.
var usualSpellings = []string{"tools", "disallowedTools", "permissionMode", "allowedTools", "allowed-tools", "disallowed-tools"}

func (f *Format) strayInFront(d *Document) *diag.Problem {
	lines := strings.Split(d.Text, "\n")
	var owner handoff.Field // The field to whose value a line belongs.
	for i, line := range lines {
		said := line
		if field, isField := d.Get(frontmatter.Key(line)); isField {
			owner, said = field, strings.TrimPrefix(line, field.Key+": ")
		}
		if !mentionsLimit(said) || strings.HasPrefix(strings.TrimSpace(line), "#") || isServersOwn(owner, line) {
			continue
		}
		pos := handoff.Pos{File: d.File, Line: d.Line + i, Col: 1}
		if key := f.strayKey(d, owner.Key, line, lines[i+1:]); key != "" && !d.hasSpelling(key) {
			return Unclear(pos, "`%s` is not a field of its own here", key).
				Hint("start a line with `%s`, with no indent and a plain space after the colon; if this is only prose, reword it", example(key))
		}
	}
	return nil
}

func mentionsLimit(line string) bool {
	line = strings.ToLower(line)
	return strings.Contains(line, "tool") || strings.Contains(line, "permission")
}

// isServersOwn reports whether a line is within an MCP server, which has `tools` too.
func isServersOwn(owner handoff.Field, line string) bool {
	_, isText := owner.Value.(string)
	return fold(owner.Key) == "mcpserver" && !isText && (strings.HasPrefix(line, "   ") || strings.Contains(line, "{"))
}

func (d *Document) hasSpelling(key string) bool {
	return slices.ContainsFunc(d.Fields, func(field handoff.Field) bool { return fold(field.Key) == fold(key) })
}

// strayMerge finds a `<<` that may bring in a limit, and that is not merged.
func (d *Document) strayMerge() *diag.Problem {
	if _, left := d.Get(frontmatter.MergeKey); !left && !d.Invalid || !strings.Contains(d.Text, frontmatter.MergeKey) || !mentionsLimit(d.Text) {
		return nil
	}
	at := merges().FindStringIndex(d.Text)
	if at == nil {
		return nil
	}
	pos := handoff.Pos{File: d.File, Line: d.Line + strings.Count(d.Text[:at[1]], "\n"), Col: 1}
	return Unclear(pos, "this `<<` is not merged").Hint("remove it, and write each of its fields on a line of its own")
}

// strayKey returns the key of a limit that a line seems to set, or "".
func (f *Format) strayKey(d *Document, owner, line string, below []string) string {
	inProse := owner == "description" || !f.Knows(owner) // Example dialogue may have keys of its own.
	if match := opensLine().FindStringSubmatch(line); match != nil {
		marks, key, colon, value := match[1], match[2], match[3], valueOf(match[4], below)
		usual, bullet := slices.Contains(usualSpellings, key), strings.ContainsAny(marks, "-*")
		switch {
		case f.isLimit(value) && (usual || d.Invalid && !bullet):
			return key
		case d.Invalid && usual && colon != "" && (!inProse || !bullet && isList(value)):
			return key
		}
	}
	if !hasUsualKey(line) { // It spares a slow search of each long description.
		return ""
	}
	if match := endsLine().FindStringSubmatch(line); match != nil {
		last, key, value := match[1], match[3], valueOf(match[4], below)
		opensSentence := last == "" || strings.ContainsAny(last, `.!?"'#`)
		if slices.Contains(usualSpellings, key) && f.isLimit(value) && isList(value) && (opensSentence || !inProse) {
			return key
		}
	}
	return ""
}

// hasUsualKey reports whether one of [usualSpellings] stands before a line's last colon.
func hasUsualKey(line string) bool {
	head := strings.TrimRight(line[:max(0, strings.LastIndex(line, ":"))], `"' `)
	return slices.ContainsFunc(usualSpellings, func(key string) bool { return strings.HasSuffix(head, key) })
}

// strayInBody finds a limit below a `---` that ended the front matter too soon.
func (f *Format) strayInBody(d *Document) *diag.Problem {
	var (
		lines []string
		last  int // Past the last line that may have been meant as front matter.
		fence markdown.Fence
	)
	for line := range strings.Lines(d.Body) {
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			break
		}
		if fence.In(line) && strings.TrimLeft(line, " \t") != line {
			line = "" // An example in a list, such as a skill's front matter.
		}
		lines = append(lines, line)
		if len(lines) == 1 || frontmatter.IsDelimiter(line) {
			last = len(lines)
		}
	}
	for i, line := range lines[:last] {
		key, value, _ := strings.Cut(line, ":")
		if key = strings.Trim(key, "\"' \t"); slices.Contains(usualSpellings, key) && !d.hasSpelling(key) && f.isLimit(valueOf(value, lines[i+1:])) {
			return Unclear(handoff.Pos{File: d.File, Line: d.BodyLine + i, Col: 1}, "`%s` is below the end of the front matter", key).
				Hint("move it up, to the line after the first `---`; if this is only prose, reword it")
		}
	}
	return nil
}

// valueOf returns what follows a key, on its line or else below it.
func valueOf(rest string, below []string) string {
	rest, _, _ = strings.Cut(rest, " #")
	opener := strings.TrimSpace(rest)
	if strings.Trim(opener, "[>|-") != "" {
		return rest
	}
	var items []string
	for _, line := range below[:min(len(below), maxItems)] {
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if !isItem && (opener == "" || !strings.HasPrefix(line, " ")) {
			break
		}
		items = append(items, item)
	}
	return strings.Join(items, ",")
}

// isList reports whether a value has single words between its commas.
func isList(value string) bool {
	return !slices.ContainsFunc(strings.Split(pattern().ReplaceAllString(value, ""), ","), func(item string) bool { return len(bareNames(item)) > 1 })
}

// isLimit reports whether a value reads as one that a limit has, and not as prose.
func (f *Format) isLimit(value string) bool {
	names, known := bareNames(value), 0
	if len(names) == 0 {
		return strings.Contains(value, "[]")
	}
	for i, name := range names {
		_, found := f.Tools.Find(name)
		if found && i == 0 && unicode.IsUpper(rune(name[0])) && isList(value) {
			return true
		}
		isServers := strings.HasPrefix(name, "mcp__") || strings.HasSuffix(name, "/*") || strings.Contains(name, "/") && strings.Contains(value, "[")
		if found || name == "plan" || isServers {
			known++
		}
	}
	return 2*known >= len(names)
}

// bareNames returns the words of a value, without patterns and YAML's marks.
func bareNames(value string) []string {
	value = strings.TrimSuffix(strings.TrimSpace(pattern().ReplaceAllString(value, "")), "-->")
	return strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,.[]{}"'`, r) })
}
