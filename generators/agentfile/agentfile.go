// Package agentfile holds what the platforms' agent files have in common: front
// matter, tool lists, passed-through fields, and the search for text that a
// client would alter.
package agentfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
)

// The header is a YAML comment, since clients drop a file with anything above
// its front matter.
var opening = "---\n" + generators.Header("# ", "")

// Markdown returns a file with front matter and a body.
func Markdown(path string, fields []handoff.Field, body handoff.Text) generators.File {
	var front strings.Builder
	for _, field := range fields {
		if list, ok := field.Value.([]any); ok && len(list) > 0 {
			front.WriteString(quote.YAML(field.Key) + ":\n")
			for _, item := range list {
				front.WriteString("  - " + quote.YAMLSyntax.Value(item) + "\n")
			}
		} else {
			front.WriteString(quote.YAMLSyntax.Pair(field) + "\n")
		}
	}
	return generators.File{Path: path, Content: slices.Concat(handoff.Text{opening, front.String(), "---\n\n"}, body, handoff.Text{"\n"})}
}

// Identity returns the fields "name" and "description".
func Identity(name, description string) []handoff.Field {
	return []handoff.Field{{Key: "name", Value: name}, {Key: "description", Value: description}}
}

// Describe returns the agent's description, with a sentence that tells the
// parent to check the echo.
func Describe(plan *handoff.Plan, a *handoff.Agent) string {
	if a.Receipts() == nil {
		return a.Description
	}
	description := a.Description
	if last, _ := utf8.DecodeLastRuneInString(description); !strings.ContainsRune(".!?。", last) {
		description += "."
	}
	return description + " Pipe its reply to `" + plan.Command + " verify " + a.Name + "`, and stop if that fails."
}

// Tools gives a platform's names for each kind of tool.
type Tools map[handoff.Tool][]string

// Field returns the field "tools", or nothing for an agent that may use all.
func (t Tools) Field(a *handoff.Agent) []handoff.Field {
	if a.Tools == nil {
		return nil
	}
	names := []any{}
	for _, tool := range a.Tools {
		for _, name := range t[tool] {
			names = append(names, name)
		}
	}
	return []handoff.Field{{Key: "tools", Value: names}}
}

// Sections returns the sections of the plan's agents, each once.
func Sections(plan *handoff.Plan) (all []*handoff.Section) {
	seen := map[*handoff.Section]bool{}
	for _, a := range plan.Agents {
		for _, s := range a.Sections {
			if !seen[s] {
				all, seen[s] = append(all, s), true
			}
		}
	}
	return all
}

// Find looks for a trap in all that the agents are sent. index returns the range
// of the first one in a text, or nil. found gets its place, its owner and itself.
func Find(plan *handoff.Plan, index func(string) []int, found func(pos handoff.Pos, owner, trap string)) {
	for _, a := range plan.Agents {
		if at := index(a.Prompt); at != nil {
			found(a.Pos, `the prompt of agent "`+a.Name+`"`, a.Prompt[at[0]:at[1]])
		}
	}
	for _, s := range Sections(plan) {
		for i, piece := range s.Pieces {
			if at := index(piece.Text); at != nil {
				found(piece.Pos(at[0]), piece.ID, piece.Text[at[0]:at[1]])
			} else if at := index(s.Leads[i]); at != nil {
				found(handoff.Pos{File: piece.Path}, "the path or condition of "+piece.ID, s.Leads[i][at[0]:at[1]])
			}
		}
	}
}
