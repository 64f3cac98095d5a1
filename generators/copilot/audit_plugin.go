package copilot

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/survey"
)

// auditPlugins reads the plugins that are made for Copilot. It loads Claude Code's
// too, but nothing in one shows that anybody does so; those count only if asked.
func auditPlugins(tree generators.Tree) (agents []*generators.AuditedAgent) {
	plugins := survey.Plugins(tree, ".github/plugin")
	if tree.Asked {
		for _, plugin := range survey.Plugins(tree, survey.ClaudePlugin) {
			if !slices.ContainsFunc(plugins, func(own *survey.Plugin) bool { return own.Dir == plugin.Dir }) {
				plugins = append(plugins, plugin)
			}
		}
	}
	for _, plugin := range plugins {
		skills := newCatalog(tree, plugin)
		setup := &generators.Setup{Files: map[string]string{}, Variables: placeholders}
		plugin.Load(setup)
		for _, place := range plugin.Agents {
			for _, name := range survey.Files(tree.FS, place) {
				if agent := readPluginAgent(survey.Read(tree.FS, name), place, plugin); agent != nil {
					agent.Setup = setup
					agent.finish(skills)
					agents = append(agents, agent.AuditedAgent)
				}
			}
		}
	}
	return agents
}

// readPluginAgent reads an agent that goes by its file's name, whatever its `name`.
func readPluginAgent(file survey.File, place string, plugin *survey.Plugin) *audited {
	agent := readAudited(file, path.Dir(file.Path))
	if agent == nil {
		return nil
	}
	agent.Name = plugin.Name + ":" + stem(file.Path)
	if agent.Call != "" {
		agent.Call = agent.Name
	}
	if agent.Loss == nil && file.Path != place && path.Dir(file.Path) != place {
		wording.Drop(agent.AuditedAgent, survey.Faultf(codeDropped, agent.Pos, "it lies in a subfolder of the plugin's agents").Hint("move it to %s", place))
	}
	return agent
}
