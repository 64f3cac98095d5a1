package copilot

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/words"
)

// audited is an agent file as the CLI reads it.
type audited struct {
	*generators.AuditedAgent
	file    survey.File
	seen    *frontmatter.Matter // Nil if the CLI cannot read it.
	written *front.Document     // As its author meant it. It may be nil.
	dir     string
	id      string // Its path within dir, without the ending.
}

// projectAgents returns the files in the project's folders that the CLI tries to load.
func (m *model) projectAgents() (agents []*audited) {
	builtIn := Generator{}.Target().BuiltIn
	holders := map[string][]int{} // The agents that have a name or an id, as indexes.
	for _, dir := range m.inStarts(agentDirs) {
		names := survey.Markdown(m.tree.FS, dir)
		read := make([]*audited, len(names))
		par.Each(names, func(i int, name string) { read[i] = readAudited(m.tree.FS, survey.Read(m.tree.FS, name), dir) })
		for _, agent := range slices.DeleteFunc(read, func(agent *audited) bool { return agent == nil || agent.isForClaude() || agent.isOnlyForVSCode() }) {
			var rivals []*audited
			for _, i := range slices.Sorted(slices.Values(slices.Concat(holders[agent.Name], holders[agent.id]))) {
				rivals = append(rivals, agents[i])
			}
			if agent.contest(rivals, builtIn) {
				holders[agent.Name] = append(holders[agent.Name], len(agents))
				holders[agent.id] = append(holders[agent.id], len(agents))
				agents = append(agents, agent)
			}
		}
	}
	return slices.DeleteFunc(agents, (*audited).isCover)
}

func (m *model) pluginAgents(plugin *survey.Plugin) (agents []*audited) {
	fsys := m.tree.FS
	for _, place := range plugin.Agents {
		for _, name := range survey.Files(fsys, place) {
			if agent := readPluginAgent(fsys, survey.Read(fsys, name), place, plugin); agent != nil {
				agents = append(agents, agent)
			}
		}
	}
	claudes := path.Join(plugin.Dir, layout.ClaudePlugin)
	if agents != nil && plugin.Manifest() != claudes && survey.Exists(fsys, claudes) {
		return agents // Each client has a manifest and agents of its own.
	}
	for _, name := range m.plugins.Omitted(plugin) {
		agent := readPluginAgent(fsys, survey.Read(fsys, name), plugin.AgentsDir(), plugin)
		if agent != nil && !slices.ContainsFunc(agents, func(listed *audited) bool { return listed.Name == agent.Name }) {
			wording.Drop(agent.AuditedAgent, survey.Faultf(codeDropped, agent.Pos, "because of %s, it does not look in %s", plugin.Manifest(), plugin.AgentsDir()).
				Hint("put the file in %s", cmp.Or(words.ShortList(plugin.Agents), "that manifest's `agents`")))
			agents = append(agents, agent)
		}
	}
	return agents
}

// readPluginAgent reads an agent that goes by its file's name, whatever its `name`.
func readPluginAgent(fsys fs.FS, file survey.File, place string, plugin *survey.Plugin) *audited {
	agent := readAudited(fsys, file, path.Dir(file.Path))
	if agent == nil {
		return nil
	}
	agent.Name = plugin.Name + ":" + stem(file.Path)
	if agent.Call != "" {
		agent.Call = agent.Name
	}
	if agent.Loss == nil && file.Path != place && path.Dir(file.Path) != place {
		wording.Drop(agent.AuditedAgent, survey.Faultf(codeDropped, agent.Pos, "it is in a subfolder of the plugin's agents").Hint("move it to %s", place))
	}
	return agent
}

// readAudited returns nil for Markdown that was never meant as an agent.
func readAudited(fsys fs.FS, file survey.File, dir string) *audited {
	written, misplaced := readDocument(fsys, file.Path, file.Decoded())
	if written == nil && (misplaced == nil || front.Opening(file.Path, file.Decoded()) < 0) && file.Err == nil {
		return nil
	}
	within := strings.TrimPrefix(file.Path, dir+"/")
	agent := &audited{AuditedAgent: survey.NewAgent(fsys, file, written, stem(file.Path)), file: file, written: written, dir: dir}
	agent.id = path.Join(path.Dir(within), stem(within))
	agent.Call = agent.Name
	doc, fault := parse(fsys, file, codeDropped, misplaced, format.Knows)
	if fault == nil {
		agent.seen = doc.Matter
		fault = cmp.Or(survey.WrongEnding(codeDropped, file), agent.hiddenPath(), mistyped(file, doc.Matter, agentTypes, codeDropped), agent.unstartable())
	}
	if fault != nil {
		wording.Drop(agent.AuditedAgent, fault)
	}
	if !agent.isProvable() {
		agent.Call = ""
	}
	return agent
}

// isProvable is false for an agent that no parent may call, and for one that is
// dropped for a field that a proof turns off.
func (a *audited) isProvable() bool {
	if a.seen == nil {
		return true
	}
	for _, key := range []string{"hooks", "mcp-servers"} {
		field, present := a.seen.Get(key)
		if present && a.Loss != nil && a.Loss.Pos == field.Pos {
			return false
		}
	}
	return a.isHidden() || a.seen.Value("disable-model-invocation") != true && a.seen.Value("infer") != false
}

// isHidden reports whether neither a user nor a model may start the agent.
func (a *audited) isHidden() bool {
	return a.seen != nil && !slices.ContainsFunc(preload.Hidden(), func(hiding handoff.Field) bool { return a.seen.Value(hiding.Key) != hiding.Value })
}

func (a *audited) unstartable() *survey.Fault {
	if !a.isHidden() || a.Generated {
		return nil
	}
	fault := survey.Faultf(codeDropped, a.seen.Pos("disable-model-invocation"), "neither a user nor a model may start it").
		Hint("remove `disable-model-invocation` so that agents can call it, or add `target: vscode` if it is only for that")
	return diag.Attach(fault, repair.Refusal("the agent may be hidden on purpose"))
}

func (a *audited) isForVSCode() bool {
	return a.written != nil && a.written.String("target") == "vscode"
}

// isOnlyForVSCode reports whether the file is meant for VS Code, and has only a fault
// that VS Code forgives.
func (a *audited) isOnlyForVSCode() bool {
	return a.isForVSCode() && (a.isHidden() || a.written.Invalid && strings.HasPrefix(a.file.Text, "---"))
}

func (a *audited) hiddenPath() *survey.Fault {
	if !strings.Contains("/"+a.id, "/.") {
		return nil
	}
	return survey.Faultf(codeDropped, handoff.Pos{File: a.file.Path}, "its file or folder is hidden").Hint("take the dot off the name")
}

// contest settles the agent's name against those before it, which win. It returns
// false for a file that is there for another client, and has a twin for this one.
func (a *audited) contest(earlier []*audited, builtIn []string) (counts bool) {
	for _, other := range earlier {
		switch {
		case other.Loss != nil:
		case other.dir != a.dir && other.replaces(a):
			return false
		case a.Loss != nil, other.file.Text == a.file.Text:
		case other.Name == a.Name:
			wording.Drop(a.AuditedAgent, survey.Clash(codeNameClash, a.AuditedAgent, other.AuditedAgent))
		case other.id == a.Name, other.id == a.id:
			wording.Drop(a.AuditedAgent, survey.Faultf(codeNameClash, a.Pos, "%s takes its place, because of that file's name", other.file.Path).
				Hint("rename that file after its own agent, %q", other.Name))
		}
	}
	if a.Loss == nil && slices.Contains(builtIn, a.Name) {
		wording.Drop(a.AuditedAgent, survey.Faultf(codeNameClash, a.Pos, "it runs its own agent of that name").Hint("give the agent another `name`"))
	}
	return true
}

// replaces reports whether the agent is meant to take another folder's file's place.
func (a *audited) replaces(other *audited) bool {
	adopted := a.Generated && a.id == other.id && (a.isCover() || a.Name == words.Slug(other.Name))
	return a.Name == other.Name || adopted
}

// isForClaude reports whether the file is for Claude Code, and is hidden from Copilot,
// as those are that skillgen writes.
func (a *audited) isForClaude() bool {
	return strings.HasSuffix(a.dir, claudeAgentsDir) && a.isHidden()
}

// isCover reports whether the file is only there to hide an adopted original.
func (a *audited) isCover() bool { return a.Generated && strings.HasSuffix(a.Name, ".original") }
