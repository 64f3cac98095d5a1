package repair

import (
	"reflect"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/words"
)

const (
	description = "description"
	handoffs    = "handoffs" // VS Code's list of buttons, whose values are all text.
)

// Syntax makes YAML of front matter that is not.
func (f File) Syntax() *diag.Fix {
	parts, ok := f.front()
	if !ok {
		return nil
	}
	if comments := f.htmlComments(parts); comments != nil {
		return comments
	}
	entries, ok := f.withProse(f.entries())
	if !ok || len(entries) == 0 {
		return nil
	}
	var (
		edits    []diag.Edit
		keys     []string
		repaired strings.Builder
	)
	at := parts.Start
	for _, e := range entries {
		text := e.text
		if !isSound(text) {
			if text = f.respell(e); text == "" {
				return nil
			}
			edits, keys = append(edits, f.rewrite(e, text)), append(keys, "`"+e.key+"`")
		}
		repaired.WriteString(f.Text[at:e.start] + text)
		at = e.start + len(e.text)
	}
	if _, err := (frontmatter.Block{Text: repaired.String()}).Parse(); err != nil {
		return nil
	}
	return fix(edits, "write %s as valid YAML", words.ShortList(keys))
}

// isSound reports whether every client parses an entry. Claude Code wants each further
// line of a value indented.
func isSound(text string) bool {
	_, ok := parse(text)
	_, rest, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(rest) {
		ok = ok && strings.ContainsRune(" \t\n#-]}", rune(line[0]))
	}
	return ok
}

// htmlComments turns those that have their lines to themselves into YAML's.
func (f File) htmlComments(parts *frontmatter.Document) *diag.Fix {
	var edits []diag.Edit
	at, inside, key := parts.Start, false, ""
	for line := range strings.Lines(parts.Front) {
		if found := frontmatter.Key(line); found != "" && !inside {
			key = found
		}
		if inside = inside || strings.HasPrefix(line, "<!--"); inside {
			edits = append(edits, edit(f.Path, f.Text, at, at, "# "))
			_, after, ends := strings.Cut(line, "-->")
			if inside = !ends; strings.TrimSpace(after) != "" || key == description && continues(f.Text[at+len(line):]) && ends {
				return nil
			}
		}
		at += len(line)
	}
	if inside {
		return nil
	}
	return fix(edits, "start each line of the HTML comment with #")
}

// continues reports whether text starts with more of a value.
func continues(text string) bool {
	line, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	return frontmatter.Key(line) == "" && !frontmatter.IsDelimiter(line) && !strings.HasPrefix(line, "#")
}

// speakers open the lines of an example in a description.
var speakers = []string{"context", "user", "assistant", "commentary", "example", "examples"}

// isField reports whether a key is surely no word of a description.
func (f File) isField(key string) bool { return key == handoffs || f.Knows != nil && f.Knows(key) }

// withProse joins a description with the entries that are only more lines of it. It
// fails if it cannot tell where the description ends.
func (f File) withProse(entries []entry) (joined []entry, ok bool) {
	first := slices.IndexFunc(entries, func(e entry) bool { return e.key == description })
	if first < 0 {
		return entries, true
	}
	end, last := first+1, first
	for ; end < len(entries) && !f.isField(entries[end].key); end++ {
		e := entries[end]
		runsOn := !e.isOneLine() && !isSound(e.text) && !isSound(frontmatter.Untab(e.text))
		if runsOn || slices.Contains(speakers, strings.ToLower(e.key)) && (last > first || !isSound(entries[first].text)) {
			last = end
		}
	}
	whole := entries[first]
	whole.text = f.Text[whole.start : entries[last].start+len(entries[last].text)]
	isProse := !whole.isOneLine() && !isSound(whole.text)
	unknownFollows := last+1 < end                                             // That key may be the last line of the prose.
	neverClosed := end == len(entries) && strings.Contains(whole.text, "\n\n") // The prose may be the prompt, up to a rule.
	if isProse && (unknownFollows || neverClosed) && !strings.HasSuffix(whole.value(), ">") {
		return nil, false
	}
	return slices.Concat(entries[:first], []entry{whole}, entries[last+1:]), true
}

// respell returns an entry as YAML with the same value, or "".
func (f File) respell(e entry) string {
	if untabbed := frontmatter.Untab(e.text); isSound(untabbed) {
		return untabbed
	}
	if e.key == handoffs {
		if quoted := quoteInner(e.text); isSound(quoted) {
			return quoted
		}
	}
	var candidates []string
	value := e.value()
	first, rest, _ := strings.Cut(strings.TrimLeft(e.text[len(e.head()):], " \t"), "\n")
	quoted := isWrapped(value)
	// As an escape, the backslash in C:\temp would change the words.
	escapable := quoted && (value[0] == '\'' || strings.Count(value, `\`) == strings.Count(value, `\"`))
	switch {
	case e.isOneLine() && escapable:
		candidates = []string{e.head() + " " + escapeInner(value) + "\n", e.head() + " " + singleQuoted(value[1:len(value)-1]) + "\n"}
	case e.isOneLine() && quoted:
		candidates = []string{e.head() + " " + singleQuoted(value[1:len(value)-1]) + "\n"}
	case e.isOneLine():
		candidates = []string{e.head() + " " + singleQuoted(value) + "\n"}
	case e.key != description, strings.Contains(rest, frontmatter.MergeKey): // That may bring in a limit.
	case escapable:
		candidates = []string{e.head() + " " + strings.TrimSpace(indent(escapeInner(value), "  ")) + "\n"}
	case strings.Trim(strings.TrimSpace(first), "|>+-") == "" && strings.TrimSpace(first) != "":
		candidates = []string{e.head() + " " + first + "\n" + indentLike(rest)}
	case strings.TrimSpace(first) == "":
		candidates = []string{e.head() + " |-\n" + indentLike(rest)}
	default:
		candidates = []string{e.head() + " |-\n" + indent(first+"\n"+rest, "  ")}
	}
	for _, candidate := range candidates {
		if parsed, _ := parse(candidate); isSound(candidate) && isText(parsed) {
			return candidate
		}
	}
	return ""
}

var (
	// colonInside is a line with a key, and a plain value that has a colon of its own.
	colonInside = lazy.Regexp(`^( *(?:- +)?[\w-]+: +)([^\s'"\[{#|>][^#\n]*: +[^#\n]*[^#\s]) *\n$`)
	// handoffKey within a value is more likely a second field on the line.
	handoffKey = lazy.Regexp(`\b(?:label|agent|prompt|send|model): `)
)

// quoteInner quotes each such value below an entry's first line at which the parser stops.
// So it spares the lines of a block of text.
func quoteInner(text string) string {
	lines := slices.Collect(strings.Lines(text))
	for {
		text = strings.Join(lines, "")
		_, err := frontmatter.Block{Text: text}.Parse()
		if err == nil || err.Pos.Line < 1 || err.Pos.Line >= len(lines) {
			return text
		}
		match := colonInside().FindStringSubmatch(lines[err.Pos.Line])
		if match == nil || handoffKey().MatchString(match[2]) {
			return text
		}
		lines[err.Pos.Line] = match[1] + singleQuoted(match[2]) + "\n"
	}
}

// isWrapped reports whether quote marks stand around a whole value, and not around its
// first and its last words, as in `"Review" or "audit"`.
func isWrapped(value string) bool {
	if len(value) < 2 || value[0] != value[len(value)-1] || value[0] != '"' && value[0] != '\'' {
		return false
	}
	before, after, hasMore := strings.Cut(value[1:len(value)-1], value[:1])
	closes := hasMore && strings.TrimRight(before, ` \`) == before && strings.IndexAny(after, " ,.;:") == 0
	return !closes
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// escapeInner escapes the quotes within a value that are like those around it.
func escapeInner(value string) string {
	inner := value[1 : len(value)-1]
	if value[0] == '\'' {
		return singleQuoted(strings.ReplaceAll(inner, "''", "'"))
	}
	return `"` + strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`).Replace(inner) + `"`
}

func indent(text, by string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			indented.WriteString(by)
		}
		indented.WriteString(line)
	}
	return indented.String()
}

// depth returns how many spaces a line starts with.
func depth(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// indentLike indents each line at least as far as the first, and that by at least two.
func indentLike(text string) string {
	least := depth(strings.TrimLeft(text, "\n"))
	if least == 0 {
		return indent(text, "  ")
	}
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(indent(line, strings.Repeat(" ", max(least-depth(line), 0))))
	}
	return indented.String()
}

// Hyphens escapes the `---` in a description, at which Claude Code ends the front matter.
func (f File) Hyphens() *diag.Fix {
	if syntax := f.Syntax(); syntax != nil {
		return syntax
	}
	e, _ := f.entry(description)
	value, _ := parse(e.text)
	text, _ := value.(string)
	// To join several lines could hide one that was meant as a limit.
	if !e.isOneLine() || !strings.Contains(text, "---") || strings.Contains(e.text, " #") && !strings.Contains(text, " #") {
		return nil
	}
	return fix([]diag.Edit{f.rewrite(e, e.head()+" "+quote.YAML(text)+"\n")}, "escape the hyphens in `description`")
}

// Repeat removes the later of two entries with a key, if they say the same.
func (f File) Repeat(key string) *diag.Fix {
	same := slices.DeleteFunc(f.entries(), func(e entry) bool { return e.key != key })
	if len(same) < 2 || strings.Contains(same[1].text, "#") {
		return nil
	}
	first, _ := parse(same[0].text)
	if second, ok := parse(same[1].text); !ok || !reflect.DeepEqual(first, second) {
		return nil
	}
	return fix([]diag.Edit{f.rewrite(same[1], "")}, "remove the second `%s`", key)
}
