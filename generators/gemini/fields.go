package gemini

import (
	"regexp"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

var tools = agentfile.Tools{
	handoff.Read:       {"read_file", "list_directory"},
	handoff.Search:     {"glob", "grep_search"},
	handoff.FindFiles:  {"glob"},
	handoff.SearchText: {"grep_search"},
	handoff.Edit:       {"replace", "write_file"},
	handoff.ChangeFile: {"replace"},
	handoff.WriteFile:  {"write_file"},
	handoff.Execute:    {"run_shell_command"},
	handoff.Web:        {"web_fetch", "google_web_search"},
	handoff.FetchPage:  {"web_fetch"},
	handoff.SearchWeb:  {"google_web_search"},
}

// schema follows the CLI's own. It drops a file with an unknown key, or with a
// value that is not of these types.
var schema = agentfile.Schema{Target: "gemini", Types: map[string]agentfile.Type{
	"display_name": agentfile.String,
	"tools":        agentfile.NamesWhere("a list of the Gemini CLI's own tool names, such as read_file, run_shell_command or mcp_SERVER_TOOL", allTools),
	"mcp_servers":  agentfile.MapOf(mcpServer),
	"model":        agentfile.String,
	"temperature":  agentfile.Number,
	"max_turns":    agentfile.Positive,
	"timeout_mins": agentfile.Positive,
}}

var (
	textList  = agentfile.ListOf(agentfile.String)
	textMap   = agentfile.MapOf(agentfile.String)
	mcpServer = agentfile.Record(map[string]agentfile.Type{
		"command":       agentfile.String,
		"args":          textList,
		"env":           textMap,
		"cwd":           agentfile.String,
		"url":           agentfile.String,
		"http_url":      agentfile.String,
		"headers":       textMap,
		"tcp":           agentfile.String,
		"type":          agentfile.OneOf("sse", "http"),
		"timeout":       agentfile.Number,
		"trust":         agentfile.Bool,
		"description":   agentfile.String,
		"include_tools": textList,
		"exclude_tools": textList,
		"auth":          agentfile.Where("a map whose type is oauth or google-credentials", validAuth),
	})
)

func validAuth(auth []handoff.Field) bool {
	kind := agentfile.Value(auth, "type")
	return kind == "oauth" || kind == "google-credentials"
}

var builtInTools = []string{
	"activate_skill", "ask_user", "complete_task", "enter_plan_mode", "exit_plan_mode", "get_internal_docs", "glob",
	"google_web_search", "grep_search", "invoke_agent", "list_directory", "list_mcp_resources", "read_file",
	"read_many_files", "read_mcp_resource", "replace", "run_shell_command", "search_file_content",
	"tracker_add_dependency", "tracker_create_task", "tracker_get_task", "tracker_list_tasks", "tracker_update_task",
	"tracker_visualize", "update_topic", "web_fetch", "write_file", "write_todos",
}

// otherTool matches a wildcard, a discovered tool, or an MCP server's.
var otherTool = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\*|discovered_tool_.*|mcp_\*|mcp_[A-Za-z0-9.:-]+_(\*|_*[A-Za-z0-9.:-][\w.:-]*))$`)
})

func allTools(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.Contains(builtInTools, name) && !otherTool().MatchString(name)
	})
}

func canRead(fields []handoff.Field) bool {
	listed := agentfile.Value(fields, "tools")
	return listed == nil || slices.ContainsFunc(agentfile.Strings(listed), func(name string) bool {
		return slices.Contains([]string{"*", "read_file", "read_many_files", "run_shell_command"}, name)
	})
}
