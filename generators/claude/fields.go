package claude

import (
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

var tools = agentfile.Tools{
	handoff.Read:    {"Read"},
	handoff.Search:  {"Glob", "Grep"},
	handoff.Edit:    {"Edit", "Write", "NotebookEdit"},
	handoff.Execute: {"Bash"},
	handoff.Web:     {"WebFetch", "WebSearch"},
}

var schema = agentfile.Schema{Target: "claude", Open: true, Types: map[string]agentfile.Type{
	"tools":           agentfile.Names,
	"disallowedTools": agentfile.Names,
	"model":           agentfile.String,
	"memory":          agentfile.OneOf("user", "project", "local"),
	"mcpServers":      agentfile.ListOf(agentfile.Either(agentfile.String, agentfile.Map)),
	"initialPrompt":   agentfile.String,
	"maxTurns":        agentfile.Int,
	"background":      agentfile.Bool,
	"effort":          agentfile.Either(agentfile.OneOf("low", "medium", "high", "xhigh", "max"), agentfile.Int),
	"permissionMode":  agentfile.OneOf("default", "acceptEdits", "plan", "bypassPermissions", "dontAsk", "auto"),
	"hooks":           agentfile.Map,
	"isolation":       agentfile.String,
	"color":           agentfile.String,
}}
