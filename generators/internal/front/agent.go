// Package front reads an agent from front matter, as its author meant it: what
// the clients' formats have in common.
package front

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/seal"
)

// Document is a Markdown file with front matter, as its author meant it.
type Document struct {
	*frontmatter.Matter
	Body     string // Trimmed.
	BodyLine int
}

// Read returns a file as its author meant it, or nil if it has no front matter.
// Blank lines and comments may come above that. See [frontmatter.Block.Loose] for known.
func Read(file, text string, known func(key string) bool) *Document {
	parts := frontmatter.Dialect{}.Split(file, text)
	if !parts.Found() {
		if parts = frontmatter.Split(file, text); parts.Front == "" {
			return nil
		}
	}
	return NewDocument(parts.Block().Loose(known), parts)
}

// NewDocument joins a reading of a file's front matter with its body.
func NewDocument(m *frontmatter.Matter, parts *frontmatter.Document) *Document {
	return &Document{m, parts.Text, parts.Line}
}

// IsAgent tells an agent's front matter from that of a page of notes.
func (d *Document) IsAgent() bool {
	has := func(key string) bool {
		_, ok := d.Get(key)
		return ok
	}
	switch {
	case has("name") && has("description"):
		return true
	case IsReadme(d.File):
		return false
	case has("tools"), has("skills"), has("model"):
		return true
	}
	return !has("title") && (has("name") || has("description"))
}

// IsReadme reports whether a file describes its folder.
func IsReadme(file string) bool { return strings.HasPrefix(strings.ToLower(path.Base(file)), "readme") }

// Misplaced returns the error for an agent's front matter that [Read] does not
// find, since text comes above it or it is never closed. It is nil for others.
func Misplaced(file, text string) *diag.Problem {
	switch open := Opening(file, text); {
	case open == 0:
		return diag.Errorf(handoff.Pos{File: file}, "the front matter is never closed").Hint("add a line with `---` after its last field")
	case open > 0:
		return diag.Errorf(handoff.Pos{File: file}, "there is text above the front matter").Hint("make `---` the first line of the file")
	}
	return nil
}

// Opening returns the offset of the line that seems to open an agent's front matter, or -1.
func Opening(file, text string) (offset int) {
	const near = 10 // Further down it is more likely an example.
	lines := strings.SplitN(text, "\n", near+2)
	var fence markdown.Fence
	for i := 0; i+1 < len(lines) && i < near && !IsReadme(file); i++ {
		example := fence.In(lines[i]) && i > 1 // A fence on line 1 wraps a pasted file.
		key := frontmatter.Key(lines[i+1])
		if !example && frontmatter.IsDelimiter(lines[i]) && (key == "name" || key == "description") {
			return offset
		}
		offset += len(lines[i]) + 1
	}
	return -1
}

// identityKeys are read alike in every format.
var identityKeys = []string{"name", "description", "skills"}

// Agent returns what all formats have in common. name stands in for a name that
// is left out. The fields that it reads are not among the result's Fields.
func (d *Document) Agent(name string) (*generators.AgentFile, generators.Problems) {
	agent := &generators.AgentFile{
		Name:        d.Name(name),
		Description: strings.TrimSpace(plain(d.Value("description"))),
		Prompt:      d.Body,
		Pos:         d.Pos("name"),
		PromptLine:  d.BodyLine,
		Generated:   seal.Marked(d.Text),
		Skills:      d.Skills(),
	}
	if agent.Description == "" {
		problem := diag.Errorf(d.Pos("description"), "agent %q has no description", agent.Name)
		return nil, generators.Problems{problem.Hint("add `description:` to its front matter, with when to use the agent")}
	}
	for _, field := range d.Fields {
		if field.Value != nil && !slices.Contains(identityKeys, field.Key) {
			agent.Fields = append(agent.Fields, field)
		}
	}
	return agent, nil
}

// Name returns the name that the front matter gives, or else fallback.
func (d *Document) Name(fallback string) string {
	return cmp.Or(strings.TrimSpace(plain(d.Value("name"))), fallback)
}

// Skills returns the skills that an agent lists, also as `- name: a` or `a: true`.
func (d *Document) Skills() []generators.Listed { return d.SkillsUnder("skills") }

// SkillsUnder is [Document.Skills] for another spelling of the key.
func (d *Document) SkillsUnder(key string) []generators.Listed {
	var names []string
	items, isList := d.Value(key).([]any)
	if !isList {
		items = []any{d.Value(key)}
	}
	for _, item := range items {
		fields, _ := item.([]handoff.Field)
		if name, named := frontmatter.Lookup(fields, "name"); named {
			item, fields = name.Value, nil
		}
		names = append(names, Names(item)...)
		for _, field := range fields {
			if field.Value != false {
				names = append(names, field.Key)
			}
		}
	}
	return d.Listed(key, names)
}

// plain gives back text that YAML took for something else, as in `name: 007`.
func plain(value any) string {
	switch value := value.(type) {
	case nil, []handoff.Field:
		return ""
	case []any:
		return strings.Join(Strings(value), ", ")
	}
	return fmt.Sprint(value)
}

// Strings returns a value that is text, or the texts of a list.
func Strings(value any) []string {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	var texts []string
	for _, item := range list {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Names cuts a text, or each text of a list, at commas and white space. What
// is in parentheses stays whole, as in "Bash(git add:*)".
func Names(value any) []string {
	var names []string
	for _, text := range Strings(value) {
		depth := 0
		names = append(names, strings.FieldsFunc(text, func(r rune) bool {
			switch r {
			case '(':
				depth++
			case ')':
				depth = max(depth-1, 0)
			}
			return depth == 0 && (r == ',' || unicode.IsSpace(r))
		})...)
	}
	return names
}

// Listed returns the names that are under a key, each once and with its place.
func (d *Document) Listed(key string, names []string) []generators.Listed {
	var listed []generators.Listed
	seen := map[string]bool{}
	pos := d.Pos(key)
	rest := d.from(pos.Line)
	pos.Col = 1
	skip := strings.IndexByte(rest, ':') + 1 // A skill may be named like the key.
	for _, name := range names {
		if i := strings.Index(rest[skip:], name); i >= 0 {
			pos = advance(pos, rest[:skip+i])
			rest, skip = rest[skip+i:], len(name)
		}
		if !seen[name] {
			listed = append(listed, generators.Listed{Name: name, Pos: pos})
		}
		seen[name] = true
	}
	return listed
}

// from returns the block's text from a line of the file on.
func (d *Document) from(line int) string {
	rest := d.Text
	for range line - d.Line {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return rest
}

func advance(pos handoff.Pos, over string) handoff.Pos {
	if i := strings.LastIndexByte(over, '\n'); i >= 0 {
		pos.Line += strings.Count(over, "\n")
		pos.Col, over = 1, over[i+1:]
	}
	pos.Col += utf8.RuneCountInString(over)
	return pos
}
