package agentfile

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
)

// Tools gives a platform's names for each kind of tool. A kind that it lacks
// gives no tool.
type Tools map[handoff.Tool][]string

// Field returns the field "tools", or nothing for an agent that may use all.
func (t Tools) Field(a *handoff.Agent) []handoff.Field {
	if a.Tools == nil {
		return nil
	}
	names := []any{}
	for _, tool := range a.Tools {
		for _, name := range t[tool] {
			if !slices.Contains(names, any(name)) {
				names = append(names, name)
			}
		}
	}
	return []handoff.Field{{Key: "tools", Value: names}}
}

var halves = map[handoff.Tool][]handoff.Tool{
	handoff.Search: {handoff.FindFiles, handoff.SearchText},
	handoff.Edit:   {handoff.ChangeFile, handoff.WriteFile},
	handoff.Web:    {handoff.FetchPage, handoff.SearchWeb},
}

// MayUse reports whether the agent has all of a kind of tool. A whole kind
// includes its halves, and two halves make the whole.
func MayUse(a *handoff.Agent, tool handoff.Tool) bool {
	has := func(t handoff.Tool) bool { return a.Tools == nil || slices.Contains(a.Tools, t) }
	for whole, pair := range halves {
		if tool == whole {
			return has(whole) || has(pair[0]) && has(pair[1])
		}
		if slices.Contains(pair, tool) {
			return has(whole) || has(tool)
		}
	}
	return has(tool)
}
