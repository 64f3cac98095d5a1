package agentfile

import (
	"maps"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
)

// longestKey is within YAML's bound on the length of a key.
const longestKey = 200

// Schema is the fields that may be passed through to one target.
type Schema struct {
	Target string
	Types  map[string]Type
	Open   bool // The client ignores a field that it does not know.
}

// Apply adds the agent's passed-through fields to own, each in place of one
// with its key. Two maps are merged, so that one entry does not undo the rest.
// A field that would break the file adds an error instead.
func (s Schema) Apply(own []handoff.Field, a *handoff.Agent, problems *generators.Problems) []handoff.Field {
	for _, field := range a.Fields[s.Target] {
		if s.accept(&field, problems) {
			own = merge(own, field)
		}
	}
	return own
}

func merge(fields []handoff.Field, field handoff.Field) []handoff.Field {
	i := slices.IndexFunc(fields, func(f handoff.Field) bool { return f.Key == field.Key })
	if i < 0 {
		return append(fields, field)
	}
	merged, wasMap := fields[i].Value.([]handoff.Field)
	entries, isMap := field.Value.([]handoff.Field)
	if wasMap && isMap {
		merged = slices.Clone(merged)
		for _, entry := range entries {
			merged = merge(merged, entry)
		}
		field.Value = merged
	}
	fields[i] = field
	return fields
}

func (s Schema) accept(field *handoff.Field, problems *generators.Problems) bool {
	t, known := s.Types[field.Key]
	if !known {
		return s.acceptUnknown(*field, problems)
	}
	field.Value = t.Accept(field.Value)
	if field.Value == nil {
		problems.Errorf(field.Pos, "%s.%s must be %s", s.Target, field.Key, t.Name).
			WithCode(diag.Config).Hint("correct it, or the client may drop the agent")
	}
	return field.Value != nil
}

func (s Schema) acceptUnknown(field handoff.Field, problems *generators.Problems) bool {
	known := slices.Sorted(maps.Keys(s.Types))
	if known == nil {
		problems.Errorf(field.Pos, "the target %s takes no fields", s.Target).WithCode(diag.Config).Hint("remove %q", field.Key)
		return false
	}
	if !s.Open || len(field.Key) > longestKey {
		problems.Errorf(field.Pos, "%s has no field %.200q that can be passed through", s.Target, field.Key).
			WithCode(diag.Config).Hint("%s", diag.Choose(field.Key, known))
		return false
	}
	if near := diag.Nearest(field.Key, known); near != "" {
		problems.Warnf(field.Pos, "%s has no known field %q; it is passed through as it is", s.Target, field.Key).
			WithCode(diag.UnknownField).Hint("did you mean %s?", near)
	}
	return true
}

// Value returns the value of the field with that key, or nil.
func Value(fields []handoff.Field, key string) any {
	for _, field := range fields {
		if field.Key == key {
			return field.Value
		}
	}
	return nil
}

// Strings returns the strings in a field's value, if that is a list.
func Strings(value any) (texts []string) {
	list, _ := value.([]any)
	for _, item := range list {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
