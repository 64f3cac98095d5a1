// Package jsonc reads JSON as people save it, with comments and trailing
// commas, and keeps the order and the places of its values.
package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/syntax"
	"github.com/skillgen/skillgen/internal/words"
)

// Doc is a parsed file whose top level is an object.
type Doc struct {
	Root   *hujson.Value
	places *diag.Index
}

// Parse parses src, the text of file.
func Parse(file, src string) (*Doc, *diag.Problem) {
	if problem := checkLimits(file, src); problem != nil {
		return nil, problem
	}
	root, err := hujson.Parse([]byte(src + "\n")) // A last line comment needs its newline.
	if err != nil {
		pos := diag.Pos{File: file}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &pos.Line, &pos.Col)
		_, reason, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
		return nil, diag.Errorf(pos, "invalid JSON: %.100s", words.OneLine(reason)).
			Hint("%s", syntax.Remedy(src, pos.Line, `correct the syntax; in a path, write / and not \`))
	}
	root.AfterExtra = root.AfterExtra[:len(root.AfterExtra)-1]
	doc := &Doc{&root, diag.NewIndex(file, src)}
	if !IsObject(&root) {
		return nil, diag.Errorf(doc.Pos(&root), "the top level is not a JSON object").Hint("put the content between { and }")
	}
	return doc, nil
}

// Strict returns the first place at which src is not plain JSON, with the reason as
// its message, or nil.
func Strict(file, src string) *diag.Problem {
	if json.Valid([]byte(src)) {
		return nil
	}
	doc, problem := Parse(file, src)
	if doc == nil {
		return problem
	}
	pos, what := diag.Pos{File: file}, "a comma after the last item"
	if invalid, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(src), new(json.RawMessage))); ok && invalid.Offset > 0 {
		pos = doc.places.At(int(invalid.Offset) - 1)
		if src[invalid.Offset-1] == '/' {
			what = "a comment"
		}
	}
	return diag.Errorf(pos, "it has %s, which JSON does not allow", what).Hint("remove it")
}

// WarnUnlessStrict returns a warning for settings that a client which reads plain JSON
// silently skips, or nil.
func WarnUnlessStrict(file, src string) *diag.Problem {
	problem := Strict(file, src)
	if problem == nil || strings.TrimSpace(src) == "" {
		return nil
	}
	return diag.Warnf(problem.Pos, "the client ignores this whole file, with its hooks and permissions: %s", problem.Message).
		WithCode(diag.StrictJSON).Hint("%s", problem.Remedy)
}

// checkLimits runs before the parser, which recurses and allocates without a bound.
func checkLimits(file, src string) *diag.Problem {
	if len(src) <= syntax.MaxValues && strings.Count(src, "{")+strings.Count(src, "[") <= syntax.MaxDepth {
		return nil
	}
	skipTo := func(i int, end string) int {
		if n := strings.Index(src[i+2:], end); n >= 0 {
			return i + 1 + n + len(end)
		}
		return len(src)
	}
	depth, values := 0, 0
	for i := 0; i < len(src); i++ {
		switch c := src[i]; {
		case c == '"':
			for i++; i < len(src) && src[i] != '"'; i++ {
				if src[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(src[i:], "//"):
			i = skipTo(i, "\n")
		case strings.HasPrefix(src[i:], "/*"):
			i = skipTo(i, "*/")
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			depth++
			if depth > syntax.MaxDepth {
				return syntax.TooDeep(diag.At(file, src, i))
			}
			fallthrough
		case c == ',':
			values++
			if values > syntax.MaxValues {
				return syntax.TooMany(diag.At(file, src, i))
			}
		}
	}
	return nil
}

// Pos returns the place of v.
func (d *Doc) Pos(v *hujson.Value) diag.Pos { return d.places.At(v.StartOffset) }

// Get returns the member key of the object v, in any letter case, or nil if it
// is absent or null. A repeated key is ambiguous, and adds an error.
func (d *Doc) Get(v *hujson.Value, key string, problems *diag.List) *hujson.Value {
	var found *hujson.Value
	for name, value := range Members(v) {
		if !strings.EqualFold(name, key) {
			continue
		}
		if found != nil {
			problems.Errorf(d.Pos(value), "the key %q appears twice", name).Hint("keep one of them")
			break
		}
		found = value
	}
	if found == nil || found.Value.Kind() == 'n' {
		return nil
	}
	return found
}

// Member returns the member key of v, or nil. Of equal keys the last counts, as
// it does for the programs that read these files.
func Member(v *hujson.Value, key string) (found *hujson.Value) {
	for name, value := range Members(v) {
		if name == key {
			found = value
		}
	}
	return found
}

// IsObject reports whether v is an object.
func IsObject(v *hujson.Value) bool { return v != nil && v.Value.Kind() == '{' }

// IsArray reports whether v is an array.
func IsArray(v *hujson.Value) bool { return v != nil && v.Value.Kind() == '[' }

// Members yields the members of v in order, and nothing if it is no object.
func Members(v *hujson.Value) iter.Seq2[string, *hujson.Value] {
	return func(yield func(string, *hujson.Value) bool) {
		if !IsObject(v) {
			return
		}
		members := v.Value.(*hujson.Object).Members
		for i := range members {
			if !yield(String(&members[i].Name), &members[i].Value) {
				return
			}
		}
	}
}

// Items returns the elements of an array. Any other value is a list of one.
func Items(v *hujson.Value) []*hujson.Value {
	if v == nil {
		return nil
	}
	array, ok := v.Value.(*hujson.Array)
	if !ok {
		return []*hujson.Value{v}
	}
	items := make([]*hujson.Value, len(array.Elements))
	for i := range items {
		items[i] = &array.Elements[i]
	}
	return items
}

// String returns a string's value, the text of another literal, and "" for
// anything else.
func String(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	literal, _ := v.Value.(hujson.Literal)
	if len(literal) > 1 && literal[0] == '"' && bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}
