package copilot

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/toolset"
)

// serverFiles define a project's MCP servers, each under its key.
var serverFiles = [][2]string{{".mcp.json", "mcpServers"}, {".vscode/mcp.json", "servers"}, {".github/mcp.json", "mcpServers"}}

// inProject adds the project's MCP servers. It also returns the value of
// [generators.AgentFile.Settings]. fsys may be nil.
func (a access) inProject(fsys fs.FS) (access, map[string]string) {
	settings := map[string]string{}
	for _, file := range serverFiles {
		servers := survey.Servers(fsys, file[0], file[1])
		if servers == nil {
			continue
		}
		before := a.mcpTools()
		a.servers = slices.Concat(a.servers, servers)
		if !slices.Equal(before, a.mcpTools()) {
			settings[file[0]] = strings.Join(servers, " ")
		}
	}
	return a, settings
}

// mcpTools returns the MCP tools that the agent lists. It is nil for one with all tools.
func (a access) mcpTools() []handoff.Tool {
	if a.all {
		return nil
	}
	served := make([]handoff.Tool, len(a.names))
	for i, name := range a.names {
		served[i] = a.mcpTool(name)
	}
	return toolset.MCP(served)
}

var plainName = lazy.Regexp(`^[\w.-]+$`)

// mcpTool returns the MCP tool that a name gives, or "". An extension's tools look the
// same, but for a dot in its name. VS Code also takes a server's name alone.
func (a access) mcpTool(name string) handoff.Tool {
	server, tool, hasTool := strings.Cut(name, "/")
	if !hasTool {
		tool = "*"
	}
	mustBeKnown := !hasTool || strings.Contains(server, ".")
	if server == "" || isGroup(server) || mustBeKnown && !slices.Contains(a.servers, server) {
		return ""
	}
	if _, builtIn := tools.Find(name); builtIn || tool != "*" && !plainName().MatchString(tool) {
		return ""
	}
	return handoff.MCPTool(server, tool)
}

func isGroup(name string) bool {
	return slices.ContainsFunc(groups, func(group string) bool { return toolset.SameName(group, name) })
}

// mcpNames returns how to spell an agent's MCP tools. The CLI takes "any/bash" for its
// own `bash`, so such a name is written only if the agent has that tool anyway.
func mcpNames(a *handoff.Agent) func(server, tool string) string {
	return func(server, tool string) string {
		gains := slices.ContainsFunc(tools, func(row toolset.Row) bool {
			return toolset.SameName(row.Name[strings.LastIndexByte(row.Name, '/')+1:], tool) && !agentfile.MayUse(a, toolset.Whole(row.Ability))
		})
		if gains || isGroup(server) {
			return ""
		}
		return server + "/" + tool
	}
}
