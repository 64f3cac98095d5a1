package copilot

import (
	"path"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/client"
)

// pluginFormats are the manifests that the CLI reads, in its order.
var pluginFormats = []survey.Format{
	{Home: ".", Standard: "com.github.copilot/agents"},
	{Home: ".github/plugin"},
	{Home: survey.ClaudePlugin},
}

// model is what the Copilot CLI makes of a project.
type model struct {
	tree     generators.Tree
	plugins  *survey.Plugins
	catalogs map[*survey.Plugin]*catalog // Nil is the key for the project's own agents.

	installed func() []*survey.Plugin
	// inPlugins has the skills of those plugins by name, with the plugin of each.
	inPlugins func() map[string]map[*survey.Plugin]*skill
}

// Model returns what the CLI makes of a project. It is for skillgen's own commands.
func (Generator) Model(tree generators.Tree) client.Model { return newModel(tree) }

func newModel(tree generators.Tree) *model {
	m := &model{tree: tree, plugins: survey.NewPlugins(tree, pluginFormats...), catalogs: map[*survey.Plugin]*catalog{}}
	m.installed, m.inPlugins = sync.OnceValue(m.findInstalled), sync.OnceValue(m.indexPlugins)
	return m
}

func (m *model) Places() (places []client.Place) {
	for _, dir := range m.inStarts(agentDirs) {
		places = append(places, client.Place{Path: dir})
	}
	return append(places, m.plugins.Places()...)
}

// inStarts returns dirs in each folder in which the CLI looks, the nearest first.
func (m *model) inStarts(dirs []string) (paths []string) {
	for _, start := range m.tree.Starts {
		for _, dir := range dirs {
			paths = append(paths, path.Join(start, dir))
		}
	}
	return paths
}

func (m *model) InPlugin(file string) bool { return m.plugins.Owner(file) != nil }

func (m *model) ReadAgent(file, text string) (*generators.AgentFile, generators.Problems) {
	return readAgent(m.tree.FS, file, text)
}

func (m *model) Skill(name, agentFile string, absent func(string) bool) string {
	if found := m.catalog(m.plugins.Owner(agentFile)).lookUp(name, absent); found != nil {
		return found.body.Path
	}
	return ""
}
