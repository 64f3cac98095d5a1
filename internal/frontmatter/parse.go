package frontmatter

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Bounds on what is given to the YAML parser, and on what its aliases may give.
const (
	maxBytes  = 256 << 10
	maxValues = 20_000
)

// Block is the text between a file's delimiters.
type Block struct {
	File string
	Line int // The line on which Text starts.
	Text string
}

// Matter is parsed front matter.
type Matter struct {
	Block
	Fields  []handoff.Field // Of two equal keys, the last.
	Repeats []handoff.Field // Each field whose key appears above it too.
	Invalid bool            // It is not YAML, and was read entry by entry.
}

// Error is front matter that is not a YAML map.
type Error struct {
	Pos    handoff.Pos
	Reason string
}

// Parse reads the block as YAML.
func (b Block) Parse() (*Matter, *Error) {
	if len(b.Text) > maxBytes {
		return nil, b.failure(fmt.Errorf("it has more than %d KiB", maxBytes>>10))
	}
	root, err := decode(b.Text)
	if err != nil {
		return nil, b.failure(err)
	}
	m := &Matter{Block: b}
	if root == nil {
		return m, nil
	}
	c := &converter{block: b}
	fields := c.fields(root, 0)
	if c.values > maxValues {
		return nil, b.failure(errors.New("it has too many values, or nests them too deep"))
	}
	for _, field := range fields {
		m.set(field)
	}
	return m, nil
}

// decode returns the YAML map that text is. It is nil for an empty text.
func decode(text string) (*yaml.Node, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil || len(doc.Content) == 0 {
		return nil, err
	}
	if doc.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("it is not a list of `key: value` lines")
	}
	return doc.Content[0], nil
}

func (b Block) failure(err error) *Error {
	reason, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, err := fmt.Sscanf(reason, "line %d:", &line); err == nil {
		_, reason, _ = strings.Cut(reason, ": ")
	}
	return &Error{handoff.Pos{File: b.File, Line: b.Line + line - 1, Col: 1}, reason}
}

func (m *Matter) set(field handoff.Field) {
	i := slices.IndexFunc(m.Fields, func(f handoff.Field) bool { return f.Key == field.Key })
	if i < 0 {
		m.Fields = append(m.Fields, field)
		return
	}
	m.Fields[i], m.Repeats = field, append(m.Repeats, field)
}

// MergeKey is the key whose maps some parsers take as further fields.
const MergeKey = "<<"

// Merge replaces [MergeKey] with those of its fields that the map lacks.
func (m *Matter) Merge() { m.Fields = merged(m.Fields) }

func merged(fields []handoff.Field) []handoff.Field {
	merge, found := Lookup(fields, MergeKey)
	if !found {
		return fields
	}
	sources, isList := merge.Value.([]any)
	if !isList {
		sources = []any{merge.Value}
	}
	all := slices.DeleteFunc(slices.Clone(fields), func(f handoff.Field) bool { return f.Key == MergeKey })
	for _, source := range sources {
		more, isMap := source.([]handoff.Field)
		if !isMap {
			return fields
		}
		for _, field := range slices.Backward(merged(more)) { // Of two equal keys the last counts here too.
			if _, has := Lookup(all, field.Key); !has {
				all = append(all, field)
			}
		}
	}
	return all
}

// Get returns the field with a key.
func (m *Matter) Get(key string) (handoff.Field, bool) { return Lookup(m.Fields, key) }

// Value returns a field's value, or nil.
func (m *Matter) Value(key string) any {
	field, _ := m.Get(key)
	return field.Value
}

// String returns a field's value if it is text, or "".
func (m *Matter) String(key string) string {
	text, _ := m.Value(key).(string)
	return text
}

// Pos returns the place of a key, or of the file if it has no such key.
func (m *Matter) Pos(key string) handoff.Pos {
	field, _ := m.Get(key)
	field.Pos.File = m.File
	return field.Pos
}

// Lookup returns the field with a key.
func Lookup(fields []handoff.Field, key string) (handoff.Field, bool) {
	for _, field := range fields {
		if field.Key == key {
			return field, true
		}
	}
	return handoff.Field{}, false
}

// converter turns YAML nodes into the types of [handoff.Field].
type converter struct {
	block  Block
	values int // Past maxValues it stops, which also ends a cycle of aliases.
}

func (c *converter) fields(node *yaml.Node, depth int) []handoff.Field {
	fields := []handoff.Field{}
	for pair := range slices.Chunk(node.Content, 2) {
		pos := handoff.Pos{File: c.block.File, Line: c.block.Line + pair[0].Line - 1, Col: pair[0].Column}
		fields = append(fields, handoff.Field{Key: aliased(pair[0]).Value, Value: c.value(pair[1], depth+1), Pos: pos})
	}
	return fields
}

func (c *converter) value(node *yaml.Node, depth int) any {
	const bytesPerValue = 64 // So that aliases cannot repeat a long text without end.
	c.values += 1 + len(node.Value)/bytesPerValue
	if depth > syntax.MaxDepth {
		c.values += maxValues
	}
	if c.values > maxValues {
		return nil
	}
	switch node.Kind {
	case yaml.AliasNode:
		return c.value(node.Alias, depth+1)
	case yaml.MappingNode:
		return c.fields(node, depth)
	case yaml.SequenceNode:
		list := []any{}
		for _, item := range node.Content {
			list = append(list, c.value(item, depth+1))
		}
		return list
	}
	return scalar(node)
}

func scalar(node *yaml.Node) any {
	var value any
	if node.Tag == "!!str" || node.Decode(&value) != nil {
		return node.Value
	}
	switch value := value.(type) {
	case nil, bool:
		return value
	case int:
		return int64(value)
	case float64:
		if !math.IsInf(value, 0) && !math.IsNaN(value) {
			return value
		}
	}
	return node.Value
}
