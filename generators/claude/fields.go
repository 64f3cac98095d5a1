package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

var tools = agentfile.Tools{
	handoff.Read:       {"Read"},
	handoff.Search:     {"Glob", "Grep"},
	handoff.FindFiles:  {"Glob"},
	handoff.SearchText: {"Grep"},
	handoff.Edit:       {"Edit", "Write", "NotebookEdit"},
	handoff.ChangeFile: {"Edit"},
	handoff.WriteFile:  {"Write"},
	handoff.Execute:    {"Bash", "PowerShell"}, // Windows has only the second, unless Git Bash is installed.
	handoff.Web:        {"WebFetch", "WebSearch"},
	handoff.FetchPage:  {"WebFetch"},
	handoff.SearchWeb:  {"WebSearch"},
}

var schema = agentfile.Schema{Target: "claude", Open: true, Types: map[string]agentfile.Type{
	"tools":             agentfile.Names,
	"disallowedTools":   agentfile.Names,
	"model":             agentfile.String,
	"memory":            agentfile.OneOf("user", "project", "local"),
	"mcpServers":        agentfile.ListOf(agentfile.Either(agentfile.String, agentfile.Map)),
	"initialPrompt":     agentfile.String,
	"maxTurns":          agentfile.Int,
	"background":        agentfile.Bool,
	"effort":            agentfile.Either(agentfile.OneOf("low", "medium", "high", "xhigh", "max"), agentfile.Int),
	"permissionMode":    agentfile.OneOf("default", "acceptEdits", "plan", "bypassPermissions", "dontAsk", "auto"),
	"hooks":             agentfile.Map,
	"isolation":         agentfile.String,
	"color":             agentfile.String,
	"omitClaudeMd":      agentfile.Bool,
	"autoCompactWindow": agentfile.Positive,
	"observer":          agentfile.String,
	"observerMessage":   agentfile.String,

	"criticalSystemReminder_EXPERIMENTAL": agentfile.String,
}}

// agentFields returns the agent's tools and the fields that are passed through.
func agentFields(a *handoff.Agent, problems *generators.Problems) []handoff.Field {
	fields := schema.Apply(tools.Field(a), a, problems)
	canRead := hasTool(fields, "Read") || hasTool(fields, "Bash") || hasTool(fields, "PowerShell")
	agentfile.CheckOnDemand(a, "claude", canRead, "let its `claude` fields allow Read", problems)
	if a.Original != nil && a.Original.Format == "claude" {
		return fields // It has the tools that it had.
	}
	for _, field := range fields {
		if field.Key == "tools" && slices.Contains(agentfile.Strings(field.Value), askUser) {
			problems.Errorf(field.Pos, "a sub-agent cannot use %s", askUser).
				WithCode("claude-ask-user").Hint("remove it, and have the agent put its question in its report")
		}
		if field.Key == "memory" && gainsByMemory(fields) {
			problems.Warnf(field.Pos, "agent %q: `memory` gives it Read, Write and Edit, beyond its `tools`", a.Name).
				WithCode("claude-memory").Hint("add `read` and `edit` to its tools, or remove `memory`")
		}
	}
	return fields
}

func gainsByMemory(fields []handoff.Field) bool {
	return slices.ContainsFunc([]string{"Read", "Write", "Edit"}, func(tool string) bool {
		return !isListed(fields, tool) && !isDisallowed(fields, tool)
	})
}

// hasTool reports whether the fields leave an agent that built-in tool.
func hasTool(fields []handoff.Field, tool string) bool {
	byMemory := tool == "Read" && agentfile.Value(fields, "memory") != nil
	return (byMemory || isListed(fields, tool)) && !isDisallowed(fields, tool)
}

// isListed counts a name with a pattern, such as "Read(docs/**)", as that tool.
func isListed(fields []handoff.Field, tool string) bool {
	listed := agentfile.Value(fields, "tools")
	return listed == nil || slices.ContainsFunc(agentfile.Strings(listed), func(name string) bool {
		return name == "*" || name == tool || strings.HasPrefix(name, tool+"(")
	})
}

func isDisallowed(fields []handoff.Field, tool string) bool {
	return slices.Contains(agentfile.Strings(agentfile.Value(fields, "disallowedTools")), tool)
}
