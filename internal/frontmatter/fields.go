package frontmatter

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/words"
)

// Fields are the top-level entries of front matter, by key in lower case.
type Fields struct {
	doc   *Document
	spans map[string]span
}

// span is an entry's range in the front matter, and where its value starts.
type span struct{ start, value, end int }

// Fields finds the entries line by line, since much real front matter is not
// YAML. Of two equal keys the last counts. The problem is for front matter that
// seems to have run on into the text, which would otherwise be lost unseen. It
// is a warning where the line may only continue a value.
func (d *Document) Fields() (Fields, *diag.Problem) {
	f := Fields{doc: d}
	if d.Front == "" {
		return f, nil
	}
	f.spans = map[string]span{}
	var (
		stray     *diag.Problem
		current   string
		at        int
		gap, list bool
	)
	valid := sync.OnceValue(func() bool { return parseYAML(d.Front) != nil })
	for line := range strings.Lines(d.Front) {
		key, value, isKey := cutKey(line)
		indented := line[0] == ' ' || line[0] == '\t'
		switch {
		case isKey && !indented:
			current, list = strings.ToLower(key), markdown.Trim(value) == ""
			gap = gap && 'A' <= key[0] && key[0] <= 'Z' // "Note:" after a gap may well be prose.
			f.spans[current] = span{at, at + len(line) - len(value), at + len(line)}
		case markdown.Trim(line) == "" || line[0] == '#': // A comment, or else the text's heading.
			gap = true
		default:
			continues := indented || list && line[0] == '-' || line[0] == ']' || line[0] == '}'
			isNews := stray == nil || gap && stray.Warning
			if isNews && !continues && !valid() {
				stray = d.strayLine(at, gap)
			}
			s := f.spans[current]
			s.end = at + len(line)
			f.spans[current], gap = s, false
		}
		at += len(line)
	}
	return f, stray
}

// strayLine reports the line at an offset in the front matter. After a gap it is surely text.
func (d *Document) strayLine(offset int, afterGap bool) *diag.Problem {
	problem := diag.Errorf(diag.At(d.file, d.src, d.Start+offset), "this line is inside the front matter, but is not a field").
		WithCode(diag.Source).Hint("close the front matter with a --- line above it, or indent the line")
	if !afterGap {
		problem.Warning, problem.Code = true, diag.FrontMatter
	}
	return problem
}

// maxYAML bounds what is given to the YAML parser, and what its aliases may give.
const maxYAML = 64 << 10

// parseYAML returns the map that src is, or nil.
func parseYAML(src string) *yaml.Node {
	if len(src) > maxYAML {
		return nil
	}
	root, _ := decode(src) // What is no map is read line by line.
	return root
}

// Keys returns the keys of the entries, in lower case and in the order of the file.
func (f Fields) Keys() []string {
	keys := slices.SortedFunc(maps.Keys(f.spans), func(a, b string) int { return f.spans[a].start - f.spans[b].start })
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// Pos returns the place of a key.
func (f Fields) Pos(key string) diag.Pos {
	return diag.At(f.doc.file, f.doc.src, f.doc.Start+f.spans[key].start)
}

// Get returns a value on one line, with a list's items joined by commas. It is
// read as YAML where it is YAML, and taken as written where it is not.
func (f Fields) Get(key string) string {
	s, ok := f.spans[key]
	if !ok {
		// Front matter that is indented as a whole has no top-level lines.
		if _, indented := f.spans[""]; indented {
			value, _ := yamlValue(f.doc.Front, key)
			return value
		}
		return ""
	}
	raw := strings.TrimSpace(f.doc.Front[s.value:s.end]) // Pasted text may have no-break spaces.
	if raw == "" || isBare(raw) {
		return raw
	}
	// The whole comes second, for an alias to an anchor in another entry.
	for _, src := range []string{f.doc.Front[s.start:s.end], f.doc.Front} {
		if value, ok := yamlValue(src, key); ok {
			return value
		}
	}
	var items []string
	for line := range strings.Lines(raw) {
		items = append(items, strings.TrimPrefix(markdown.Trim(line), "- "))
	}
	if strings.HasPrefix(raw, "- ") {
		return words.OneLine(strings.Join(items, ", "))
	}
	return words.OneLine(raw)
}

// isBare reports whether YAML would read a value just as it is written.
func isBare(value string) bool {
	opensSyntax := strings.ContainsAny(value[:1], `"'[{|>&*!-~`)
	return !opensSyntax && !strings.ContainsAny(value, "\n#") && value != "null"
}

// yamlValue follows aliases only to a scalar or to a list of scalars, and
// bounds the result, so that they cannot blow it up.
func yamlValue(src, key string) (value string, ok bool) {
	root := parseYAML(src)
	if root == nil {
		return "", false
	}
	var nodes []*yaml.Node
	for i, pairs := 0, root.Content; i < len(pairs); i += 2 {
		if strings.EqualFold(pairs[i].Value, key) {
			nodes = pairs[i+1 : i+2]
			if list := aliased(nodes[0]); list.Kind == yaml.SequenceNode {
				nodes = list.Content
			}
		}
	}
	var items []string
	length := 0
	for _, node := range nodes {
		node = aliased(node)
		length += len(node.Value)
		isPlain := node.Kind == yaml.ScalarNode && node.Style&yaml.TaggedStyle == 0
		if !isPlain || length > maxYAML {
			return "", false
		}
		if node.Tag != "!!null" {
			items = append(items, node.Value)
		}
	}
	return words.OneLine(strings.ReplaceAll(strings.Join(items, ", "), "\x00", "")), true
}

func aliased(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}
