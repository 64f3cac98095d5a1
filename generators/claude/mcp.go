package claude

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

const mcpPrefix = "mcp__"

// inName returns a name as it appears within that of an MCP tool.
func inName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-') {
			return r
		}
		return '_'
	}, name)
}

// mcpName is Claude Code's name for an MCP tool, or "" if that would mean another.
func mcpName(server, tool string) string {
	server = inName(server)
	switch {
	case strings.Contains(server+"_", "__"):
		return ""
	case tool == "*":
		return mcpPrefix + server
	}
	return mcpPrefix + server + "__" + inName(tool)
}

// mcpTool is the reverse of mcpName. It returns "" for a name that gives no MCP tool.
func (a access) mcpTool(name string) handoff.Tool {
	rest, isMCP := strings.CutPrefix(name, mcpPrefix)
	server, tool, single := strings.Cut(strings.TrimSuffix(rest, "__*"), "__")
	if !isMCP || server == "" || single && tool == "" || inName(server) != server || inName(tool) != tool {
		return ""
	}
	if !single {
		tool = "*"
	}
	if i := slices.IndexFunc(a.servers, func(known string) bool { return mcpName(known, "*") == mcpPrefix+server }); i >= 0 {
		server = a.servers[i]
	}
	if strings.Contains(server, "/") {
		return ""
	}
	return handoff.MCPTool(server, tool)
}

// mcpTools returns the MCP tools that the agent has, and the servers of which it has
// all but some tools.
func (a access) mcpTools() (whole, partial []handoff.Tool) {
	names, servers := slices.Clone(a.allowed), a.attached
	if a.all {
		servers = slices.Concat(a.servers, a.attached)
	}
	for _, server := range servers {
		names = append(names, mcpName(server, "*"))
	}
	var listed []handoff.Tool
	for _, name := range names {
		if tool := a.mcpTool(name); tool != "" {
			listed = append(listed, tool)
		}
	}
	for _, tool := range listed {
		server, name := tool.MCP()
		switch {
		case a.denied != nil && (a.deniesMCP(mcpName(server, "*")) || a.deniesMCP(mcpName(server, name))):
		case name == "*" && slices.ContainsFunc(a.denied, func(rule string) bool { return mayCover(rule, mcpName(server, "*")) }):
			partial = append(partial, tool)
		default:
			whole = append(whole, tool)
		}
	}
	return toolset.MCP(whole), toolset.MCP(partial)
}

func (a access) deniesMCP(name string) bool {
	return slices.ContainsFunc(a.denied, func(rule string) bool {
		matches, _ := path.Match(strings.TrimSuffix(toolName(rule), "__*"), name)
		return matches || toolName(rule) == mcpPrefix+"*"
	})
}

// mayCover reports whether a rule may name some of a server's tools.
func mayCover(rule, server string) bool {
	fixed, _, hasWildcard := strings.Cut(toolName(rule), "*")
	return onServer(fixed, server) || hasWildcard && strings.HasPrefix(server+"__", fixed)
}

// isOwnServer reports whether only Claude Code has a tool's server: it is its editor's,
// a plugin's or a claude.ai connector.
func isOwnServer(tool handoff.Tool) bool {
	server, _ := tool.MCP()
	return server == "ide" || strings.HasPrefix(server, "plugin_") || strings.HasPrefix(server, "claude_ai_")
}
