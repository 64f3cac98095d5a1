package front

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/toolset"
)

// Format is one client's agent file.
type Format struct {
	Tools toolset.Table
	// Limits are the keys that take tools away.
	Limits []string
	// Behaviour are the further keys that change an agent's abilities or limits, and that
	// no other platform can be given. Each has the value that changes nothing, or nil.
	Behaviour map[string]any
	// Tuning are the keys that only tune or decorate, and that a copy goes without.
	Tuning []string
	// Inert are the further keys that the client knows.
	Inert []string
}

// labels are keys that no client acts on, and that no one takes for a limit.
var labels = []string{
	"author", "category", "color", "emoji", "examples", "icon", "license", "metadata", "tags", "title", "version",
	"type", "domain", "keywords", "related", "created", "updated", "last_updated",
	"Context", "user", "assistant", // Lines of a description's example dialogue.
}

// IsLabel reports whether a key only describes an agent.
func IsLabel(key string) bool { return slices.Contains(labels, key) }

// Knows reports whether the client reads a key.
func (f *Format) Knows(key string) bool {
	_, behaves := f.Behaviour[key]
	return behaves || slices.Contains(identityKeys, key) || slices.Contains(f.Limits, key) ||
		slices.Contains(f.Tuning, key) || slices.Contains(f.Inert, key)
}

// LeaveOut adds to an agent's Untranslated and Minor the fields that a copy for another
// client goes without. An unknown one is untranslated, since it may be meant as a limit.
func (f *Format) LeaveOut(agent *generators.AgentFile) {
	for _, field := range agent.Fields {
		neutral, behaves := f.Behaviour[field.Key]
		switch {
		case slices.Contains(f.Tuning, field.Key), IsLabel(field.Key):
			agent.Minor = append(agent.Minor, field.Key)
		case behaves && field.Value != neutral, !f.Knows(field.Key):
			agent.Untranslated = append(agent.Untranslated, field.Key)
		}
	}
}

// CheckLimits says so if the file seems to limit the agent's tools in a
// way that its fields do not show. To go on would give a copy too many.
func (f *Format) CheckLimits(d *Document) *diag.Problem {
	for _, field := range d.Repeats {
		if slices.Contains(f.Limits, field.Key) || field.Key == frontmatter.MergeKey {
			return Unclear(field.Pos, "`%s` appears twice", field.Key).Hint("keep one of them")
		}
	}
	for _, field := range d.Fields {
		limit := f.limit(field.Key)
		if limit != "" && limit != field.Key {
			return Unclear(field.Pos, "the client does not read %+q as `%s`", field.Key, limit).Hint("spell it `%s`, or remove it", limit)
		}
		// A description's prose may well have a line "Task:".
		if row, isTool := f.Tools.Find(field.Key); isTool && !toolset.IsMore(row.Ability) && field.Value == nil {
			return Unclear(field.Pos, "%s is read as a separate field here", field.Key).Hint("put the whole list in brackets")
		}
		if text, _ := field.Value.(string); limit != "" && isGarbled(text) {
			return Unclear(field.Pos, "the value of `%s` is not well formed", limit).Hint("write it on one line, as in `%s`", example(limit))
		}
	}
	return cmp.Or(d.strayMerge(), f.strayInFront(d), f.strayInBody(d))
}

// Unclear says why the meaning of a limit is in doubt.
func Unclear(pos handoff.Pos, why string, args ...any) *diag.Problem {
	return diag.Errorf(pos, why, args...)
}

// CannotCopy turns the result of [Unclear] into the error that keeps an agent from being adopted.
func CannotCopy(doubt *diag.Problem) generators.Problems {
	doubt.Message = "cannot tell which tools this agent may use: " + doubt.Message
	return generators.Problems{doubt}
}

// limit returns the one of Limits of which key is a spelling, or "".
func (f *Format) limit(key string) string {
	for _, limit := range f.Limits {
		if fold(limit) == fold(key) {
			return limit
		}
	}
	return ""
}

// IsSpelling reports whether two keys differ at most in letter case, in the marks between
// their words, and in a final s.
func IsSpelling(a, b string) bool { return fold(a) == fold(b) }

// Misspelt returns the field that stands for a key which the front matter lacks.
func (d *Document) Misspelt(key string) (handoff.Field, bool) {
	i := slices.IndexFunc(d.Fields, func(field handoff.Field) bool { return IsSpelling(field.Key, key) })
	if _, present := d.Get(key); present || i < 0 {
		return handoff.Field{}, false
	}
	return d.Fields[i], true
}

// fold gives all spellings of a key one form.
func fold(key string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
	return strings.TrimSuffix(letters, "s")
}

func example(key string) string {
	if fold(key) == "permissionmode" {
		return key + ": plan"
	}
	return key + ": [NAME, NAME]"
}

var (
	pattern = lazy.Regexp(`\([^()]*\)`)
	// quotedName is an item as VS Code writes it for the tools of an MCP server.
	quotedName = lazy.Regexp(`^\s*(?:'[\w.-]+/[\w./*-]+'|"[\w.-]+/[\w./*-]+") *$`)
	// garble is YAML's syntax, a space that is not ASCII, or a line that runs on.
	garble = lazy.Regexp(`[\[\]{}"'()：]|:(\s|$)|[^\P{Z} ]|\p{Cf}|[^,\s] *\n`)
)

// isGarbled reports whether text is something else than names with commas between them.
func isGarbled(text string) bool {
	items := strings.Split(pattern().ReplaceAllString(strings.TrimSpace(text), ""), ",")
	return slices.ContainsFunc(items, func(item string) bool { return garble().MatchString(item) && !quotedName().MatchString(item) })
}
