package claude

import (
	"path"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/client"
)

// model is what Claude Code makes of a project.
type model struct {
	tree     generators.Tree
	plugins  *survey.Plugins
	settings func() agentSettings
	shelves  map[*survey.Plugin]*shelf // Nil is the key of the project's own.
}

// Model returns what the client makes of a project. It is for skillgen's own commands.
func (Generator) Model(tree generators.Tree) client.Model { return newModel(tree) }

func newModel(tree generators.Tree) *model {
	m := &model{tree: tree, plugins: survey.NewPlugins(tree, survey.Format{Home: survey.ClaudePlugin}), shelves: map[*survey.Plugin]*shelf{}}
	m.settings = sync.OnceValue(func() agentSettings {
		return m.nearestSettings(func(file string) bool { return survey.Exists(tree.FS, file) })
	})
	return m
}

func (m *model) Places() (places []client.Place) {
	for _, dir := range m.inStarts(agentsDir) {
		places = append(places, client.Place{Path: dir})
	}
	return append(places, m.plugins.Places()...)
}

// inStarts returns dir in each folder in which the client looks, the nearest first.
func (m *model) inStarts(dir string) (dirs []string) {
	for _, start := range m.tree.Starts {
		dirs = append(dirs, path.Join(start, dir))
	}
	return dirs
}

func (m *model) InPlugin(file string) bool { return m.plugins.Owner(file) != nil }

func (m *model) ReadAgent(file, text string) (*generators.AgentFile, generators.Problems) {
	return readOnce(m.tree.FS, file, text, text).agent(m.tree.FS, file)
}

func (m *model) Skill(name, agentFile string, absent func(string) bool) string {
	if found, _ := m.lookUp(name, m.plugins.Owner(agentFile), absent); found != nil {
		return found.path
	}
	return ""
}
