package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/toolset"
)

// tools are Claude Code's.
var tools = slices.Concat(
	toolset.Primary(handoff.Read, "Read"),
	toolset.Primary(handoff.FindFiles, "Glob"),
	toolset.Primary(handoff.SearchText, "Grep"),
	toolset.Primary(handoff.ChangeFile, "Edit"),
	toolset.Primary(handoff.WriteFile, "Write"),
	toolset.Extra(handoff.Edit, "NotebookEdit"),
	toolset.Primary(handoff.Execute, "Bash", "PowerShell"), // Windows has only the second, unless Git Bash is installed.
	toolset.Primary(handoff.FetchPage, "WebFetch"),
	toolset.Primary(handoff.SearchWeb, "WebSearch"),
	toolset.Primary(handoff.Delegate, "Agent"),
	toolset.Alias(handoff.Delegate, "Task"),
	toolset.Primary(handoff.CallSkills, "Skill"),
	toolset.Primary(handoff.Todo, "TodoWrite", "TaskCreate"), // Its version and the model decide which it has, if any.
	toolset.Extra(handoff.Todo, "TaskGet", "TaskList", "TaskUpdate"),
	toolset.Part(handoff.Execute, "Monitor"),
	toolset.Part("", "LSP", "ToolSearch", "SlashCommand", "EnterPlanMode", "ExitPlanMode", "TaskOutput", "TaskStop",
		"SendMessage", "ListAgents", "ReportFindings", "ListMcpResourcesTool", "ReadMcpResourceTool"),
)

// idleTools are names that files often list, and that give a sub-agent nothing.
var idleTools = []string{askUser, "LS", "MultiEdit", "NotebookRead", "BashOutput", "KillBash", "KillShell", "TodoRead", "View", "Replace", "MCP"}

// memoryTools come with the field `memory`, whatever `tools` says.
var memoryTools = []string{"Read", "Write", "Edit"}

// access is the tools that an agent's fields give it, in a hand-written file or
// in a generated one.
type access struct {
	all      bool     // It has no list, or one with "*".
	allowed  []string // As written, such as "Bash(git:*)".
	denied   []string
	memory   bool
	readOnly bool     // It is in plan mode.
	attached []string // The project's MCP servers that `mcpServers` adds, whatever `tools` says.
	servers  []string // The project's MCP servers, where those are known.
}

func readAccess(fields []handoff.Field) access {
	list, listed := frontmatter.Lookup(fields, "tools")
	a := access{
		allowed:  slices.DeleteFunc(front.Names(list.Value), func(name string) bool { return name == askUser }),
		denied:   front.Names(agentfile.Value(fields, "disallowedTools")),
		memory:   agentfile.Value(fields, "memory") != nil,
		readOnly: agentfile.Value(fields, "permissionMode") == "plan",
		attached: front.Strings(agentfile.Value(fields, "mcpServers")),
	}
	a.all = !listed || slices.Contains(a.allowed, "*")
	return a
}

// toolName returns "Bash" for "Bash(git:*)".
func toolName(written string) string {
	name, _, _ := strings.Cut(written, "(")
	return name
}

// isTool reports whether a name, perhaps with a pattern, is that of a tool.
func isTool(written, tool string) bool {
	is := func(name string) bool {
		rest, found := strings.CutPrefix(written, name)
		return found && (rest == "" || rest[0] == '(')
	}
	return is(tool) || tool == "Agent" && is("Task") || tool == "Task" && is("Agent")
}

// denies is true for a rule with a pattern too: Claude Code takes the whole tool away.
func (a access) denies(tool string) bool {
	return slices.ContainsFunc(a.denied, func(written string) bool { return isTool(written, tool) })
}

// lists reports whether `tools` has a tool, if only for some uses.
func (a access) lists(tool string) bool {
	return a.all || slices.ContainsFunc(a.allowed, func(written string) bool {
		if !strings.HasPrefix(tool, mcpPrefix) || !strings.HasPrefix(written, mcpPrefix) {
			return isTool(written, tool)
		}
		name := toolName(written)
		return name == tool || onServer(tool, name) || onServer(name, tool) // A skill may allow a whole server, of which the agent has a tool.
	})
}

func onServer(tool, server string) bool {
	return strings.HasPrefix(tool, strings.TrimSuffix(server, "__*")+"__")
}

// has reports whether the agent has a tool at all.
func (a access) has(tool string) bool {
	return !a.denies(tool) && (a.lists(tool) || a.memory && slices.Contains(memoryTools, tool))
}

// abilities returns what the agent can do, if only in part.
func (a access) abilities() []handoff.Tool {
	whole, partial := a.mcpTools()
	return append(a.builtIn(), toolset.MCP(slices.Concat(whole, partial))...)
}

// builtIn is abilities without MCP tools.
func (a access) builtIn() []handoff.Tool {
	return tools.Abilities(func(row toolset.Row) bool {
		if row.Ability == handoff.Todo && (a.denies("TodoWrite") || a.denies("TaskCreate")) {
			return false // To deny one of them means the list.
		}
		return a.has(row.Name) && (row.Name != "PowerShell" || !a.all) // By default only Windows has it.
	})
}
