package repair

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Add gives the front matter a field that it lacks, as its last. value is YAML.
func (f File) Add(key, value string) *diag.Fix {
	parts, ok := f.front()
	has := slices.ContainsFunc(f.entries(), func(e entry) bool { return e.key == key })
	if !ok || has || len(f.entries()) == 0 {
		return nil
	}
	end := parts.Start + len(parts.Front)
	return fix([]diag.Edit{edit(f.Path, f.Text, end, end, key+": "+value+"\n")}, "add `%s: %s`", key, value)
}

// Scalar returns text as a YAML value, in quotes only if it needs them.
func Scalar(text string) string {
	if value, _ := parse("key: " + text); value == text && !strings.ContainsAny(text, ",[]{}") && !strings.Contains(text, "---") {
		return text
	}
	return quote.YAML(text)
}

// Set gives a field of one line another value, which is YAML. A comment after it stays.
func (f File) Set(key, value string) *diag.Fix {
	e, ok := f.entry(key)
	if !ok || !e.isOneLine() {
		return nil
	}
	return fix([]diag.Edit{f.rewrite(e, e.head()+" "+value+e.comment()+"\n")}, "write `%s: %s`", key, value)
}

// comment returns what ends an entry of one line without being part of its value.
func (e entry) comment() string {
	whole, _ := parse(e.text)
	line := strings.TrimSuffix(e.text, "\n")
	for i := range line {
		if !strings.HasPrefix(line[i:], " #") {
			continue
		}
		if value, ok := parse(line[:i]); ok && slices.Equal(front.Strings(value), front.Strings(whole)) {
			return line[len(strings.TrimRight(line[:i], " ")):]
		}
	}
	return ""
}

// Key spells a key as the client reads it, if the file has it once in another spelling.
func (f File) Key(key string) *diag.Fix {
	alike := slices.DeleteFunc(f.entries(), func(e entry) bool { return !front.IsSpelling(e.key, key) })
	if len(alike) != 1 || alike[0].key == key {
		return nil
	}
	return f.rename(alike[0], key)
}

// AllowedTools renames a skill's key for its tools to an agent's, if the file has only that.
func (f File) AllowedTools() *diag.Fix {
	lists := slices.DeleteFunc(f.entries(), func(e entry) bool { return !strings.Contains(strings.ToLower(e.key), "tool") })
	if len(lists) != 1 || !front.IsSpelling(lists[0].key, "allowedTools") || lists[0].value() == "" {
		return nil
	}
	return f.rename(lists[0], "tools")
}

func (f File) rename(e entry, key string) *diag.Fix {
	return fix([]diag.Edit{f.rewrite(e, key+":"+e.text[len(e.head()):])}, "spell `%s` as `%s`", e.key, key)
}

// Names spells some of the names in a field's value otherwise. respelt has the new
// spelling of each.
func (f File) Names(key string, respelt map[string]string) *diag.Fix {
	e, ok := f.entry(key)
	if !ok {
		return nil
	}
	var (
		edits []diag.Edit
		said  []string
	)
	at := e.start + len(e.head())
	for line := range strings.Lines(e.text[len(e.head()):]) {
		for _, span := range nameSpans(line) {
			old := line[span[0]:span[1]]
			if name := respelt[old]; name != "" {
				edits, said = append(edits, edit(f.Path, f.Text, at+span[0], at+span[1], name)), append(said, old+" as "+name)
			}
		}
		at += len(line)
	}
	return fix(edits, "list %s", strings.Join(slices.Compact(said), ", "))
}

// nameSpans returns where the names stand in a line of a list, outside patterns and comments.
func nameSpans(line string) (spans [][2]int) {
	start, depth := 0, 0
	for i, r := range line + " " {
		if !strings.ContainsRune(" \t\n,[]\"'()", r) {
			if r == '#' && i == start && depth == 0 {
				break
			}
			continue
		}
		if i > start && depth == 0 {
			spans = append(spans, [2]int{start, i})
		}
		start = i + 1
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
	}
	return spans
}

// List writes as a list the names that a field has with commas between them.
func (f File) List(key string) *diag.Fix {
	e, _ := f.entry(key)
	value, _ := parse(e.text)
	if list, isList := value.([]any); isList && len(front.Strings(list)) != len(list) {
		return nil
	}
	var items []string
	for _, name := range front.Names(value) {
		items = append(items, Scalar(name))
	}
	if items == nil || !e.isOneLine() && strings.Contains(e.text, "#") {
		return nil
	}
	comment := ""
	if e.isOneLine() {
		comment = e.comment()
	}
	return fix([]diag.Edit{f.rewrite(e, e.head()+" ["+strings.Join(items, ", ")+"]"+comment+"\n")}, "write `%s` as a list", key)
}

// Quote puts a value in quotes that YAML takes for a number, a switch or a list.
func (f File) Quote(key string) *diag.Fix {
	e, ok := f.entry(key)
	isBlank := key == "name" && strings.IndexAny(e.value(), "[{") == 0 // A template has "[agent-name]" to fill in.
	if !ok || isBlank || !e.isOneLine() || e.value() == "" || strings.Contains(e.text, " #") {
		return nil
	}
	return fix([]diag.Edit{f.rewrite(e, e.head()+" "+singleQuoted(e.value())+"\n")}, "put `%s` in quotes", key)
}

// Switch writes a word such as "yes" as true or false.
func (f File) Switch(key string) *diag.Fix {
	e, _ := f.entry(key)
	value, _ := parse(e.text)
	word, _ := value.(string)
	if on, ok := syntax.ParseBool(word); ok {
		return f.Set(key, strconv.FormatBool(on))
	}
	return nil
}

// Empty removes a field that has no value, or an empty list or map. It is not for a
// limit, which would then allow all.
func (f File) Empty(key string) *diag.Fix {
	e, _ := f.entry(key)
	value, ok := parse(e.text)
	list, isList := value.([]any)
	fields, isMap := value.([]handoff.Field)
	if !ok || strings.Contains(e.text, "#") || value != nil && !isList && !isMap || len(list)+len(fields) > 0 {
		return nil
	}
	return fix([]diag.Edit{f.rewrite(e, "")}, "remove the empty `%s`", key)
}

// CommentOut turns a field at any depth into a comment, if it is a list of names. It is for
// a key that takes only definitions, where no client acts on a name.
func (f File) CommentOut(field handoff.Field) *diag.Fix {
	list, _ := field.Value.([]any)
	at, found := diag.NewIndex(f.Path, f.Text).Offset(handoff.Pos{File: f.Path, Line: field.Pos.Line, Col: 1})
	if _, ok := f.front(); !ok || !found || len(list) == 0 || len(front.Strings(list)) != len(list) {
		return nil
	}
	var edits []diag.Edit
	start, margin := at, depth(f.Text[at:])
	for line := range strings.Lines(f.Text[at:]) {
		isItem := depth(line) == margin && strings.HasPrefix(line[margin:], "- ")
		if at > start && depth(line) <= margin && !isItem {
			break
		}
		edits = append(edits, edit(f.Path, f.Text, at+margin, at+margin, "# "))
		at += len(line)
	}
	if value, _ := parse(f.Text[start:at]); !reflect.DeepEqual(value, field.Value) {
		return nil // Those lines hold more than the field, or less.
	}
	return fix(edits, "turn `%s` into a comment", field.Key)
}
