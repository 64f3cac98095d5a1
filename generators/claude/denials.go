package claude

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/jsonc"
)

const projectServers = ".mcp.json"

// inProject adds what the project of an agent's file has to say: its MCP servers, and the
// tools that its settings deny. It also returns the value of [generators.AgentFile.Settings].
// fsys may be nil.
func (a access) inProject(fsys fs.FS, file string) (access, map[string]string) {
	project, _, nested := strings.Cut(file, "/"+agentsDir+"/")
	if !nested {
		project = "."
	}
	settings := map[string]string{}
	for _, dir := range slices.Compact([]string{".", project}) {
		name := path.Join(dir, projectSettings)
		denied := slices.DeleteFunc(deniedBy(fsys, name), func(tool string) bool { return !a.mayHave(tool) })
		if len(denied) > 0 {
			a.denied, settings[name] = slices.Concat(a.denied, denied), strings.Join(denied, " ")
		}
	}
	name, before := path.Join(project, projectServers), a.portable()
	a.servers = survey.Servers(fsys, name, "mcpServers")
	if !slices.Equal(before, a.portable()) {
		settings[name] = strings.Join(a.servers, " ")
	}
	return a, settings
}

// mayHave reports whether to deny a tool could take something from the agent.
func (a access) mayHave(tool string) bool {
	if strings.HasPrefix(tool, mcpPrefix) {
		whole, partial := a.mcpTools()
		return a.all || len(whole)+len(partial) > 0
	}
	return a.has(tool)
}

// deniedBy returns the tools that a settings file denies as a whole, as far as another
// client has them too. A rule such as "Bash(rm:*)" leaves the tool.
func deniedBy(fsys fs.FS, file string) (denied []string) {
	for _, item := range jsonc.Items(survey.Setting(fsys, file, "permissions", "deny")) {
		rule := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(jsonc.String(item)), "(*)"), "()")
		if rule != toolName(rule) {
			continue
		}
		if strings.HasPrefix(rule, mcpPrefix) {
			denied = append(denied, rule)
		} else if fixed, _, hasWildcard := strings.Cut(rule, "*"); hasWildcard && strings.HasPrefix(mcpPrefix, fixed) {
			denied = append(denied, mcpPrefix+rule[len(fixed):])
		}
		for _, row := range tools {
			if matches, _ := path.Match(rule, row.Name); matches && row.Gives() && row.Name != "PowerShell" {
				denied = append(denied, row.Name)
			}
		}
	}
	slices.Sort(denied)
	return slices.Compact(denied)
}
