package claude

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/par"
)

// audited is an agent file with both readings of it.
type audited struct {
	*generators.AuditedAgent
	file survey.File
	readings
	listed []generators.Listed // The skills that Claude Code sees.
	plugin *survey.Plugin      // Nil for a project's own.
}

// agents returns every file that the client tries to load as an agent.
func (m *model) agents() (agents []*audited) {
	folderOf := map[string]string{} // The nearest that has an agent, by its name.
	for _, dir := range m.inStarts(agentsDir) {
		for _, agent := range projectAgents(m.tree.FS, dir) {
			// To override an agent of a folder above is a feature.
			if folderOf[agent.Name] = cmp.Or(folderOf[agent.Name], dir); folderOf[agent.Name] == dir {
				agents = append(agents, agent)
			}
		}
	}
	inPlugins := make([][]*audited, len(m.plugins.All()))
	par.Each(m.plugins.All(), func(i int, plugin *survey.Plugin) { inPlugins[i] = m.pluginAgents(plugin) })
	return append(agents, slices.Concat(inPlugins...)...)
}

// projectAgents reads a folder, in which the last file with a name wins.
func projectAgents(fsys fs.FS, dir string) (agents []*audited) {
	names := survey.Markdown(fsys, dir)
	agents = make([]*audited, len(names))
	par.Each(names, func(i int, name string) { agents[i] = readAudited(fsys, survey.Read(fsys, name), nil) })
	agents = slices.DeleteFunc(agents, func(agent *audited) bool { return agent == nil })
	slices.Reverse(agents)
	dropRepeats(agents)
	slices.Reverse(agents)
	return agents
}

// pluginAgents reads a plugin, in which the first file with a name wins.
func (m *model) pluginAgents(plugin *survey.Plugin) (agents []*audited) {
	for _, place := range plugin.Agents {
		for _, name := range survey.Files(m.tree.FS, place) {
			if agent := readPluginAgent(m.tree.FS, name, place, plugin); agent != nil {
				agents = append(agents, agent)
			}
		}
	}
	dropRepeats(agents)
	for _, name := range m.plugins.Omitted(plugin) {
		agent := readPluginAgent(m.tree.FS, name, plugin.AgentsDir(), plugin)
		if agent != nil && !slices.ContainsFunc(agents, func(listed *audited) bool { return listed.Name == agent.Name }) {
			wording.Drop(agent.AuditedAgent, survey.Faultf(codeDropped, agent.Pos, "`agents` in the plugin's manifest leaves it out").
				Hint("add it to that list, or move the file out of %s", plugin.AgentsDir()))
			agents = append(agents, agent)
		}
	}
	if refused := refusalOf(m.tree.FS, plugin); refused.loss != nil {
		for _, agent := range agents {
			agent.Loss = refused.loss
			if !refused.provable {
				agent.Call = ""
			}
		}
	}
	return agents
}

// readPluginAgent reads a file that is place, or is below it.
func readPluginAgent(fsys fs.FS, name, place string, plugin *survey.Plugin) *audited {
	agent := readAudited(fsys, survey.Read(fsys, name), plugin)
	if agent == nil {
		return nil
	}
	parts := strings.Split(strings.TrimPrefix(name, place+"/"), "/")
	if name == place {
		parts = parts[:1]
	}
	parts[len(parts)-1] = cmp.Or(agent.seen.String("name"), fileStem(name))
	agent.Name = plugin.Name + ":" + strings.Join(parts, ":")
	agent.Call = agent.Name
	return agent
}

func fileStem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// dropRepeats drops each agent whose name an earlier one has. A copy loses nothing.
func dropRepeats(agents []*audited) {
	winners := map[string]*audited{}
	for _, agent := range agents {
		switch winner := winners[agent.Name]; {
		case agent.Loss != nil:
		case winner == nil:
			winners[agent.Name] = agent
		case winner.file.Text != agent.file.Text:
			wording.Drop(agent.AuditedAgent, survey.Clash(codeNameClash, agent.AuditedAgent, winner.AuditedAgent))
		}
	}
}

// readAudited returns nil for Markdown that was never meant as an agent.
func readAudited(fsys fs.FS, file survey.File, plugin *survey.Plugin) *audited {
	r := readOnce(fsys, file.Path, file.Text, file.Decoded())
	if r.written == nil && r.misplaced == nil && file.Err == nil {
		return nil
	}
	agent := &audited{AuditedAgent: survey.NewAgent(fsys, file, r.written, fileStem(file.Path)), file: file, readings: r, plugin: plugin}
	agent.listed = agent.seen.Listed("skills", front.Names(agent.seen.Value("skills")))
	agent.Call = agent.Name
	fault := cmp.Or(tooLarge(file), survey.Unreadable(file, codeDropped), survey.WrongEnding(codeDropped, file))
	if fault == nil && plugin == nil { // A plugin's agent loads whatever its front matter is.
		fault = agent.seen.dropped(file, r.misplaced)
		if hooks := agent.seen.brokenHooks(file); fault == nil && hooks != nil {
			fault, agent.Call = hooks, "" // A proof turns hooks off.
		}
	}
	if fault != nil {
		wording.Drop(agent.AuditedAgent, fault)
	}
	return agent
}

func tooLarge(file survey.File) *survey.Fault {
	if file.Size <= maxAgentFile {
		return nil
	}
	return survey.Faultf(codeDropped, handoff.Pos{File: file.Path}, "its file has %d bytes, and the limit is %d", file.Size, maxAgentFile).
		Hint("move a part of its prompt into a skill")
}
