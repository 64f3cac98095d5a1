package opencode

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// permissions are OpenCode's, each with the kind of tool that it needs. Those of
// no kind are for an agent with all tools.
var permissions = []struct {
	key  string
	kind handoff.Tool
}{
	{"*_*", ""}, // MCP tools, which are named SERVER_TOOL.
	{"read", handoff.Read},
	{"glob", handoff.FindFiles},
	{"grep", handoff.SearchText},
	{"lsp", handoff.Search},
	{"edit", handoff.Edit}, // It covers both halves.
	{"bash", handoff.Execute},
	{"webfetch", handoff.FetchPage},
	{"websearch", handoff.SearchWeb},
	{"skill", ""},
	{"task", ""},
}

// restrict limits an agent's tools by denying the others. Allowing the chosen
// ones would override what the user's own configuration denies.
//
// The last rule that matches wins. So the denials stand after a passed-through
// "*", which would undo them all, and before the rules that follow it.
func restrict(fields []handoff.Field, a *handoff.Agent) []handoff.Field {
	if a.Tools == nil {
		return fields
	}
	given := permissionRules(fields)
	var denials []handoff.Field
	for _, p := range permissions {
		if !agentfile.MayUse(a, p.kind) && agentfile.Value(given, p.key) == nil {
			denials = append(denials, handoff.Field{Key: p.key, Value: "deny"})
		}
	}
	star := slices.IndexFunc(given, func(rule handoff.Field) bool { return rule.Key == "*" })
	rules := slices.Concat(given[:star+1], denials, given[star+1:])
	fields = slices.DeleteFunc(fields, func(f handoff.Field) bool { return f.Key == "permission" })
	return append(fields, handoff.Field{Key: "permission", Value: rules})
}

// permissionRules returns the field "permission" as a map, even if it is one action.
func permissionRules(fields []handoff.Field) []handoff.Field {
	switch value := agentfile.Value(fields, "permission").(type) {
	case []handoff.Field:
		return value
	case string:
		return []handoff.Field{{Key: "*", Value: value}}
	}
	return nil
}

// mayUse reports whether the fields leave an agent any use of a tool. The older
// field "tools" counts as rules that come first.
func mayUse(fields []handoff.Field, tool string) bool {
	switches, _ := agentfile.Value(fields, "tools").([]handoff.Field)
	allowed := true
	for _, rule := range slices.Concat(switches, permissionRules(fields)) {
		if matches, _ := path.Match(rule.Key, tool); matches {
			allowed = !deniesAll(rule.Value)
		}
	}
	return allowed
}

func deniesAll(value any) bool {
	patterns, _ := value.([]handoff.Field)
	if len(patterns) == 0 {
		return value == "deny" || value == false
	}
	last := patterns[len(patterns)-1]
	return last.Key == "*" && last.Value == "deny"
}
