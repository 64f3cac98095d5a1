// Package toolset answers "what can an agent do?". An ability is a
// [handoff.Tool], and a nil list of them means all. Each client has one [Table]
// between its own names for tools and these.
package toolset

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
)

// abilities are the whole ones, each with its parts: its halves, or itself.
var abilities = []struct {
	whole handoff.Tool
	parts []handoff.Tool
}{
	{handoff.Read, []handoff.Tool{handoff.Read}},
	{handoff.Search, []handoff.Tool{handoff.FindFiles, handoff.SearchText}},
	{handoff.Edit, []handoff.Tool{handoff.ChangeFile, handoff.WriteFile}},
	{handoff.Execute, []handoff.Tool{handoff.Execute}},
	{handoff.Web, []handoff.Tool{handoff.FetchPage, handoff.SearchWeb}},
	{handoff.Delegate, []handoff.Tool{handoff.Delegate}},
	{handoff.CallSkills, []handoff.Tool{handoff.CallSkills}},
	{handoff.Todo, []handoff.Tool{handoff.Todo}},
}

// AllMCP is every tool of every MCP server. No plan has it.
var AllMCP = handoff.MCPTool("*", "*")

// All returns every ability, spelled out.
func All() []handoff.Tool { return append(Tidy(nil), AllMCP) }

// Has reports whether held has all of an ability. A whole one includes its
// halves, and two halves make the whole.
func Has(held []handoff.Tool, wanted handoff.Tool) bool {
	if held == nil || slices.Contains(held, wanted) {
		return true
	}
	if server, _ := wanted.MCP(); server != "" {
		return slices.Contains(held, handoff.MCPTool(server, "*")) || slices.Contains(held, AllMCP)
	}
	for _, ability := range abilities {
		switch {
		case wanted == ability.whole:
			return !slices.ContainsFunc(ability.parts, func(part handoff.Tool) bool { return !slices.Contains(held, part) })
		case slices.Contains(ability.parts, wanted):
			return slices.Contains(held, ability.whole)
		}
	}
	return false
}

// Missing returns the parts of wanted that held lacks. Neither may be nil.
func Missing(wanted, held []handoff.Tool) []handoff.Tool {
	lacking := []handoff.Tool{}
	for _, ability := range abilities {
		for _, part := range ability.parts {
			if Has(wanted, part) && !Has(held, part) {
				lacking = append(lacking, part)
			}
		}
	}
	return Tidy(append(lacking, slices.DeleteFunc(MCP(wanted), func(tool handoff.Tool) bool { return Has(held, tool) })...))
}

// Whole returns the ability of which tool is a half, or else tool.
func Whole(tool handoff.Tool) handoff.Tool {
	for _, ability := range abilities {
		if slices.Contains(ability.parts, tool) {
			return ability.whole
		}
	}
	return tool
}

// IsMore reports whether an ability belongs in an agent's MoreTools.
func IsMore(tool handoff.Tool) bool {
	server, _ := tool.MCP()
	return server != "" || tool == handoff.Delegate || tool == handoff.CallSkills || tool == handoff.Todo
}

// Split divides abilities into an agent's Tools and MoreTools.
func Split(held []handoff.Tool) (tools, more []handoff.Tool) {
	for _, tool := range held {
		if IsMore(tool) {
			more = append(more, tool)
		}
	}
	return slices.DeleteFunc(slices.Clone(held), IsMore), more
}

// MCP returns the MCP tools among held, each once.
func MCP(held []handoff.Tool) (tools []handoff.Tool) {
	var whole []string // An agent may list hundreds of tools, of a few servers.
	for _, tool := range held {
		if server, name := tool.MCP(); name == "*" {
			whole = append(whole, server)
		}
	}
	for _, tool := range held {
		server, name := tool.MCP()
		covered := name != "*" && slices.Contains(whole, server)
		if server != "" && !covered && !slices.Contains(tools, tool) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// CanRead reports whether an agent with these abilities can open a file.
func CanRead(held []handoff.Tool) bool { return Has(held, handoff.Read) || Has(held, handoff.Execute) }

// Of returns all of an agent's abilities. Nil means all.
func Of(a *handoff.Agent) []handoff.Tool {
	if a.Tools == nil {
		return nil
	}
	return append(slices.Clip(a.Tools), a.MoreTools...)
}

// CanCallSkills reports whether an agent has all tools, or the one that loads a skill.
func CanCallSkills(a *handoff.Agent) bool { return Has(Of(a), handoff.CallSkills) }

// Tidy returns abilities in a fixed order, each once, with two halves as their whole.
func Tidy(held []handoff.Tool) []handoff.Tool {
	tidied := []handoff.Tool{}
	for _, ability := range abilities {
		if Has(held, ability.whole) {
			tidied = append(tidied, ability.whole)
			continue
		}
		for _, part := range ability.parts {
			if Has(held, part) {
				tidied = append(tidied, part)
			}
		}
	}
	return append(tidied, MCP(held)...)
}
