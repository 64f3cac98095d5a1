package agentfile

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
)

// Type is what a client accepts for a field.
type Type struct {
	Name string
	// Accept returns the value as the client needs it, or nil to refuse it.
	Accept func(value any) any
}

// The common types.
var (
	String   = typeOf[string]("text")
	Bool     = typeOf[bool]("true or false")
	Int      = typeOf[int64]("a whole number")
	Map      = typeOf[[]handoff.Field]("a map")
	Number   = Type{"a number", Either(Int, typeOf[float64]("")).Accept}
	Positive = Where("a whole number above 0", func(n int64) bool { return n > 0 })
	NonBlank = Where("text that is not blank", func(s string) bool { return strings.TrimSpace(s) != "" })
	// Names also takes one string with commas, and makes a list of it.
	Names = Type{"a list of names", func(value any) any {
		if joined, ok := value.(string); ok {
			return splitNames(joined)
		}
		return ListOf(String).Accept(value)
	}}
)

func typeOf[T any](name string) Type { return Where(name, func(T) bool { return true }) }

// Where is the values of a Go type that are valid. See [handoff.Field] for those types.
func Where[T any](name string, valid func(T) bool) Type {
	return Type{name, func(value any) any {
		typed, ok := value.(T)
		if !ok || !valid(typed) {
			return nil
		}
		return value
	}}
}

// NamesWhere is the [Names] that are valid.
func NamesWhere(name string, valid func(names []string) bool) Type {
	return Type{name, func(value any) any {
		list := Names.Accept(value)
		if list == nil || !valid(Strings(list)) {
			return nil
		}
		return list
	}}
}

// splitNames leaves a comma within parentheses alone, as in "Agent(a, b)".
func splitNames(joined string) []any {
	names := []any{}
	depth, start := 0, 0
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
	return Where("one of "+strings.Join(words, ", "), func(word string) bool { return slices.Contains(words, word) })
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
	return Where("a list, each item "+item.Name, func(list []any) bool {
		return !slices.ContainsFunc(list, func(value any) bool { return item.Accept(value) == nil })
	})
}

// MapOf is a map whose values have one type.
func MapOf(value Type) Type {
	return Where("a map, each value "+value.Name, func(fields []handoff.Field) bool {
		return !slices.ContainsFunc(fields, func(f handoff.Field) bool { return value.Accept(f.Value) == nil })
	})
}

// Record is a map in which some keys have a type. It may have others.
func Record(types map[string]Type) Type {
	var rules []string
	for _, key := range slices.Sorted(maps.Keys(types)) {
		rules = append(rules, key+": "+types[key].Name)
	}
	return Where("a map ("+strings.Join(rules, "; ")+")", func(fields []handoff.Field) bool {
		return !slices.ContainsFunc(fields, func(f handoff.Field) bool {
			t, known := types[f.Key]
			return known && t.Accept(f.Value) == nil
		})
	})
}
