package copilot

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/toolset"
)

// tools are those of the CLI and of VS Code. What is written is VS Code's name
// for a single tool, which the CLI understands too. A group gives more there:
// `read` also reads the terminal, and `search` reads files. An alias that allows
// more in one client than in the other has the narrower ability. Up to 1.0.88 at
// least, the CLI searches only under its own names, so those are written too.
var tools = slices.Concat(
	toolset.Primary(handoff.Read, "read/readFile"),
	toolset.Alias(handoff.Read, "read", "view", "readFile", "search/readFile"),

	toolset.Alias(handoff.Search, "search", "codebase", "search/codebase"),
	toolset.Primary(handoff.FindFiles, "search/fileSearch", "glob"),
	toolset.Alias(handoff.FindFiles, "fileSearch"),
	toolset.Primary(handoff.SearchText, "search/textSearch", "grep"),
	toolset.Alias(handoff.SearchText, "rg", "textSearch"),

	toolset.Alias(handoff.Edit, "edit"),
	toolset.Primary(handoff.ChangeFile, "edit/editFiles"),
	toolset.Alias(handoff.ChangeFile, "multiedit", "editFiles"),
	toolset.Primary(handoff.WriteFile, "edit/createFile"),
	toolset.Alias(handoff.WriteFile, "write", "create", "createFile"),

	toolset.Primary(handoff.Execute, "execute/runInTerminal"),
	toolset.Extra(handoff.Execute, "execute/getTerminalOutput", "execute/sendToTerminal", "execute/killTerminal"),
	toolset.Alias(handoff.Execute, "execute", "shell", "bash", "powershell", "runCommands", "runInTerminal", "runCommands/runInTerminal"),

	toolset.Alias(handoff.Web, "web"),
	toolset.Primary(handoff.FetchPage, "web/fetch"),
	toolset.Alias(handoff.FetchPage, "fetch", "webfetch", "web_fetch"),
	toolset.Primary(handoff.SearchWeb, "web_search"),
	toolset.Alias(handoff.SearchWeb, "websearch"),

	toolset.Primary(handoff.Delegate, "agent"),
	toolset.Alias(handoff.Delegate, "agent/runSubagent", "runSubagent", "task", "custom-agent"),
	toolset.Primary(handoff.CallSkills, "skill"),
	toolset.Alias(handoff.CallSkills, "read/skill"),
	toolset.Primary(handoff.Todo, "todo"),
	toolset.Alias(handoff.Todo, "todos", "update_todo", "TodoWrite"),

	toolset.Part(handoff.Read, "NotebookRead"),
	toolset.Part(handoff.FindFiles, "listDirectory"),
	toolset.Part(handoff.ChangeFile, "editNotebook", "NotebookEdit", "rename", "apply_patch", "str_replace_editor"),
	toolset.Part(handoff.WriteFile, "createDirectory", "createJupyterNotebook"),
	toolset.Part(handoff.Execute, "runTasks", "runTask", "createAndRunTask", "runTests", "runNotebooks", "runNotebookCell", "executionSubagent"),
	toolset.Part("", "sql", "session_store_sql", "fetch_copilot_cli_documentation", "tool_search_tool", "ask_user",
		"read_bash", "write_bash", "list_bash", "stop_bash", "read_agent", "write_agent", "list_agents"),
)

// groups are the names before a slash that are VS Code's own, and no MCP server's.
var groups = []string{"agent", "browser", "edit", "execute", "new", "read", "runCommands", "runNotebooks", "runTasks", "search", "vscode", "web"}

// access is the tools that an agent's fields give it, in a hand-written file or
// in a generated one.
type access struct {
	all     bool // It has no list, or one with "*".
	names   []string
	servers []string // The project's MCP servers, where those are known.
}

func readAccess(fields []handoff.Field) access {
	list, listed := frontmatter.Lookup(fields, "tools")
	names := front.Strings(list.Value)
	if joined, isText := list.Value.(string); isText {
		names = nil
		for name := range strings.SplitSeq(joined, ",") { // At commas alone: a server's name may hold a space.
			if name = strings.TrimSpace(name); strings.Contains(name, "/") {
				name = strings.Trim(name, `'"`) // VS Code writes 'server/*' so, and reads it.
			}
			if name != "" {
				names = append(names, name)
			}
		}
	}
	return access{all: !listed || slices.Contains(names, "*"), names: names}
}

func (a access) has(tool string) bool {
	return a.all || slices.ContainsFunc(a.names, func(name string) bool { return toolset.SameName(name, tool) })
}

// abilities returns what the agent can do in both clients. Nil means all.
func (a access) abilities() []handoff.Tool {
	if a.all {
		return nil
	}
	return append(tools.Abilities(func(row toolset.Row) bool { return a.has(row.Name) }), a.mcpTools()...)
}

// portable returns what a copy of the agent may do: what VS Code lets it. Nil means all.
func (a access) portable() []handoff.Tool {
	if !a.all && a.has("search") {
		a.names = append(slices.Clone(a.names), "read/readFile")
	}
	return a.abilities()
}

// translate gives an agent its portable tools, and names those that are left out.
// callees is the value of its field `agents`.
func (a access) translate(agent *generators.AgentFile, callees any) {
	held := a.portable()
	only := append([]string{}, agentfile.Strings(agentfile.Names.Accept(callees))...)
	switch {
	case callees == nil, slices.Contains(only, "*"), !toolset.Has(held, handoff.Delegate):
	case len(only) == 0 && held != nil:
		held = slices.DeleteFunc(held, func(tool handoff.Tool) bool { return tool == handoff.Delegate })
	default:
		agent.OnlyAgents = only
	}
	agent.Tools, agent.MoreTools = toolset.Split(held)
	if held == nil {
		return
	}
	for _, name := range a.names {
		lost, matters := a.loses(name, held)
		front.Leave(agent, name, lost, matters)
	}
}

// loses reports whether a copy goes without a tool that the agent lists, and whether
// that changes what it can do. Most of the editor's own tools, and those of its
// extensions, only show in another way what reading and searching show.
func (a access) loses(name string, held []handoff.Tool) (lost, matters bool) {
	row, known := tools.Find(name)
	if !known {
		row, _ = tools.Find(path.Base(name))
	}
	switch {
	case known && row.Gives(), a.mcpTool(name) != "":
		return false, false
	case strings.Count(name, "/") > 1: // A tool of a server from the editor's gallery, which has no other name.
		return true, true
	case known && toolset.Has(held, row.Ability):
		return false, false
	}
	isEdit := toolset.Whole(row.Ability) == handoff.Edit && (toolset.Has(held, handoff.ChangeFile) || toolset.Has(held, handoff.WriteFile))
	return true, row.Ability != "" && !toolset.Has(held, row.Ability) && !isEdit && !strings.HasSuffix(name, "TerminalOutput")
}
