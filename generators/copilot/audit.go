package copilot

import (
	"io/fs"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/words"
)

const wording survey.Client = "the Copilot CLI"

// clientVersion is the one that the tests hold the rules against.
const clientVersion = "1.0.102"

const chatModesDir = ".github/chatmodes"

// signs show that a project uses Copilot.
var signs = []string{agentsDir, ".github/copilot-instructions.md", ".github/instructions", ".github/prompts", ".github/skills", chatModesDir}

// Audit implements [generators.Auditor].
func (Generator) Audit(tree generators.Tree) (found []*generators.AuditedAgent) {
	m := newModel(tree)
	add := func(agents []*audited, plugin *survey.Plugin, setup *generators.Setup) {
		for _, agent := range agents {
			agent.Setup = setup
			agent.finish(m.catalog(plugin))
			found = append(found, agent.AuditedAgent)
		}
	}
	if m.isUsed() {
		add(m.projectAgents(), nil, &generators.Setup{Variables: placeholders})
	}
	setups := map[*survey.Plugin]*generators.Setup{}
	for _, plugin := range m.installed() {
		together, key := survey.Together(m.installed(), plugin)
		if setups[key] == nil {
			setups[key] = &generators.Setup{Files: map[string]string{}, Variables: placeholders}
			for _, other := range together {
				other.Load(setups[key])
			}
		}
		add(m.pluginAgents(plugin), plugin, setups[key])
	}
	return found
}

func (m *model) isUsed() bool {
	isThere := func(sign string) bool { return survey.Exists(m.tree.FS, sign) }
	return m.tree.Asked || m.tree.Configured || slices.ContainsFunc(m.inStarts(signs), isThere)
}

// findInstalled returns the plugins that someone has in the CLI. It loads Claude Code's
// too, but nothing in one shows that anybody does so.
func (m *model) findInstalled() []*survey.Plugin {
	return slices.DeleteFunc(slices.Clone(m.plugins.All()), func(plugin *survey.Plugin) bool {
		return !m.tree.Asked && !slices.ContainsFunc(plugin.Homes, func(home string) bool { return home != survey.ClaudePlugin })
	})
}

// Inspect finds the files that the CLI does not take for agents. It is for skillgen's own commands.
func (Generator) Inspect(tree generators.Tree) client.Inspection {
	m := newModel(tree)
	found := client.Inspection{Version: string(wording) + " " + clientVersion}
	for _, dir := range m.inStarts([]string{agentsDir}) {
		bare, unopened := survey.Bare(tree.FS, dir, func(file survey.File) bool { return readAudited(tree.FS, file, dir) != nil })
		found.Bare = append(found.Bare, bare...)
		found.Findings.Add(unopened...)
	}
	for _, dir := range m.inStarts([]string{chatModesDir}) {
		modes := slices.DeleteFunc(survey.Markdown(tree.FS, dir), front.IsReadme)
		if len(modes) > 0 {
			found.Findings.Warnf(handoff.Pos{File: modes[0]}, "no client runs the %s in %s as agents", words.Count(len(modes), "file"), dir).
				WithCode(diag.NotLoaded).Hint("move each to %s, with the ending %s", agentsDir, agentSuffix)
		}
	}
	return found
}

// Claims implements [generators.Roster].
func (Generator) Claims(fsys fs.FS, skip func(string) bool) (claims []generators.Listed) {
	for _, dir := range agentDirs {
		for file := range survey.HandWritten(fsys, survey.Markdown(fsys, dir), skip) {
			if agent := readAudited(fsys, file, dir); agent != nil && agent.Loss == nil {
				claims = append(claims, generators.Listed{Name: agent.Name, Pos: agent.Pos})
			}
		}
	}
	return claims
}
