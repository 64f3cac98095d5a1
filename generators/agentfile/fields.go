package agentfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
)

// Type is what a client accepts for a field.
type Type struct {
	Name string
	// Accept returns the value as the client needs it, or nil to refuse it.
	Accept func(value any) any
}

func typeOf[T any](name string) Type {
	return Type{name, func(value any) any {
		if _, ok := value.(T); ok {
			return value
		}
		return nil
	}}
}

// The common types.
var (
	String = typeOf[string]("text")
	Bool   = typeOf[bool]("true or false")
	Int    = typeOf[int64]("a whole number")
	Map    = typeOf[[]handoff.Field]("a map")
	Number = Type{"a number", Either(Int, typeOf[float64]("")).Accept}
	// Names also takes one string with commas, and makes a list of it.
	Names = Type{"a list of names", func(value any) any {
		if joined, ok := value.(string); ok {
			return splitNames(joined)
		}
		return ListOf(String).Accept(value)
	}}
)

// splitNames leaves a comma within parentheses alone, as in "Agent(a, b)".
func splitNames(joined string) []any {
	names, depth := []any{}, 0
	start := 0
	for i, r := range joined + "," {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == ',' && (depth <= 0 || i == len(joined)):
			if name := strings.TrimSpace(joined[start:i]); name != "" {
				names = append(names, name)
			}
			start = i + 1
		}
	}
	return names
}

// OneOf is one of some words.
func OneOf(words ...string) Type {
	return Type{"one of " + strings.Join(words, ", "), func(value any) any {
		if word, ok := value.(string); ok && slices.Contains(words, word) {
			return word
		}
		return nil
	}}
}

// Either is a or b.
func Either(a, b Type) Type {
	return Type{a.Name + " or " + b.Name, func(value any) any {
		if accepted := a.Accept(value); accepted != nil {
			return accepted
		}
		return b.Accept(value)
	}}
}

// ListOf is a list of one type.
func ListOf(item Type) Type {
	return Type{"a list, each item " + item.Name, func(value any) any {
		if list, ok := value.([]any); ok && !slices.ContainsFunc(list, func(v any) bool { return item.Accept(v) == nil }) {
			return list
		}
		return nil
	}}
}

// Schema is the fields that may be passed through to one target.
type Schema struct {
	Target string
	Types  map[string]Type
	Open   bool // The client ignores a field that it does not know.
}

// Apply adds the agent's passed-through fields to own, each in the place of one
// with its key. A field that would break the file adds an error instead.
func (s Schema) Apply(own []handoff.Field, a *handoff.Agent, problems *generators.Problems) []handoff.Field {
	for _, field := range a.Fields[s.Target] {
		if !s.accept(&field, problems) {
			continue
		}
		if i := slices.IndexFunc(own, func(f handoff.Field) bool { return f.Key == field.Key }); i >= 0 {
			own[i] = field
		} else {
			own = append(own, field)
		}
	}
	return own
}

func (s Schema) accept(field *handoff.Field, problems *generators.Problems) bool {
	const longestKey = 200 // YAML bounds the length of a key.
	if t, known := s.Types[field.Key]; known {
		if field.Value = t.Accept(field.Value); field.Value == nil {
			problems.Errorf(field.Pos, "%s.%s must be %s", s.Target, field.Key, t.Name).Hint("correct it, or the client may drop the agent")
		}
		return field.Value != nil
	}
	known := slices.Sorted(maps.Keys(s.Types))
	switch {
	case known == nil:
		problems.Errorf(field.Pos, "the target %s takes no fields", s.Target).Hint("remove %q", field.Key)
	case !s.Open || len(field.Key) > longestKey:
		problems.Errorf(field.Pos, "%s has no field %.200q that can be passed through", s.Target, field.Key).Hint("%s", diag.Choose(field.Key, known))
	default:
		if near := diag.Nearest(field.Key, known); near != "" {
			problems.Warnf(field.Pos, "%s has no known field %q; it is passed through as it is", s.Target, field.Key).WithCode(diag.UnknownField).Hint("did you mean %s?", near)
		}
		return true
	}
	return false
}
