package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

// portable returns those of its abilities that another client may be given,
// which knows no patterns, no memory and no plan mode. Nil means all.
func (a access) portable() []handoff.Tool {
	if a.all && a.denied == nil && !a.readOnly {
		return nil
	}
	plain := access{all: a.all, denied: slices.Clone(a.denied)}
	for _, written := range a.allowed {
		if name := strings.TrimSuffix(written, "(*)"); name == toolName(name) || isTool(name, "Agent") {
			plain.allowed = append(plain.allowed, name)
		}
	}
	if a.readOnly {
		plain.denied = append(plain.denied, "Edit", "Write")
	}
	if a.readOnly || a.denies("Bash") || a.denies("PowerShell") { // Elsewhere the two shells are one.
		plain.denied = append(plain.denied, "Bash", "PowerShell")
	}
	held := plain.builtIn()
	if a.readOnly { // An MCP tool may write.
		return held
	}
	whole, _ := a.mcpTools()
	return append(held, slices.DeleteFunc(whole, isOwnServer)...)
}

// onlyAgents returns the names in "Agent(a, b)", or nil if the agent may start any.
func (a access) onlyAgents() (names []string) {
	if a.all || a.denies("Agent") {
		return nil
	}
	for _, written := range a.allowed {
		if !isTool(written, "Agent") {
			continue
		}
		listed := front.Names(strings.Trim(strings.TrimPrefix(written, toolName(written)), "()"))
		if listed == nil || slices.Contains(listed, "*") {
			return nil
		}
		names = append(names, listed...)
	}
	return names
}

// translate gives an agent its portable tools, and names those that are left out.
func (a access) translate(agent *generators.AgentFile) {
	held := a.portable()
	agent.Tools, agent.MoreTools = toolset.Split(held)
	agent.OnlyAgents = a.onlyAgents()
	if held == nil {
		return
	}
	names := a.allowed
	if a.all {
		names = []string{"Bash"}
		agent.Minor = append(agent.Minor, "the further tools that it has by default")
	}
	for _, written := range names {
		lost, matters := a.loses(written, held)
		if a.readOnly && lost && toolName(written) == "Bash" {
			written += " in plan mode"
		}
		front.Leave(agent, written, lost, matters)
	}
	for _, tool := range memoryTools {
		row, _ := tools.Find(tool)
		isLost := a.has(tool) && !a.lists(tool) && !a.readOnly && !toolset.Has(held, row.Ability)
		front.Leave(agent, tool+" (from `memory`)", isLost, true)
	}
	whole, partial := a.mcpTools()
	for _, tool := range slices.Concat(whole, partial) {
		server, name := tool.MCP()
		front.Leave(agent, mcpName(server, name), !toolset.Has(held, tool), server != "ide")
	}
}

// loses reports whether a copy goes without a built-in tool that the agent lists, and
// whether that changes what it can do.
func (a access) loses(written string, held []handoff.Tool) (lost, matters bool) {
	name := toolName(written)
	row, known := tools.Find(name)
	switch {
	case a.denies(name), a.mcpTool(written) != "", a.readOnly && toolset.Whole(row.Ability) == handoff.Edit:
		return false, false
	case !known: // Each version adds tools, and their names start with a capital.
		return true, strings.HasPrefix(name, mcpPrefix) || name != "" && 'A' <= name[0] && name[0] <= 'Z' && !slices.Contains(idleTools, name)
	case toolset.Has(held, row.Ability):
		return row.Name != name || !row.Gives() && row.Ability == handoff.Execute, false
	}
	return true, row.Ability != "" && row.Ability != handoff.Todo && (name != "NotebookEdit" || !toolset.Has(held, handoff.ChangeFile))
}
