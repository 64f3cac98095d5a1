package copilot

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// tools spells the halves as VS Code does, which the CLI understands too. The
// CLI's "edit" and "write" each give both halves.
var tools = agentfile.Tools{
	handoff.Read:       {"read"},
	handoff.Search:     {"search"},
	handoff.FindFiles:  {"search/fileSearch"},
	handoff.SearchText: {"search/textSearch"},
	handoff.Edit:       {"edit"},
	handoff.ChangeFile: {"edit/editFiles"},
	handoff.WriteFile:  {"edit/createFile"},
	handoff.Execute:    {"execute"},
	handoff.Web:        {"web"},
	handoff.FetchPage:  {"web/fetch"},
	handoff.SearchWeb:  {"web_search"},
}

var schema = agentfile.Schema{Target: "copilot", Open: true, Types: map[string]agentfile.Type{
	"tools":                       agentfile.Names,
	"agents":                      agentfile.Names,
	"model":                       agentfile.Either(agentfile.String, agentfile.Names),
	"target":                      agentfile.String,
	"user-invocable":              agentfile.Bool,
	"disable-model-invocation":    agentfile.Bool,
	"include-custom-instructions": agentfile.Bool,
	"mcp-servers":                 agentfile.Map,
	"handoffs":                    agentfile.ListOf(agentfile.Map),
}}

// readers are the names, in lower case, of the tools that can read a file.
var readers = []string{
	"*", "read", "view", "readfile", "read/readfile",
	"execute", "shell", "bash", "powershell", "runcommands", "runinterminal", "execute/runinterminal",
}

func canRead(fields []handoff.Field) bool {
	listed := agentfile.Value(fields, "tools")
	return listed == nil || slices.ContainsFunc(agentfile.Strings(listed), func(name string) bool {
		return slices.Contains(readers, strings.ToLower(name))
	})
}
