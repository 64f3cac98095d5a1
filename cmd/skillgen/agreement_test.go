package main

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/root"
	"github.com/skillgen/skillgen/internal/testkit"
	"github.com/skillgen/skillgen/internal/toolset"
)

// This file tests that adopt, init and audit give one answer to each question.

var (
	skillNames = []string{"deploy", "lint"}
	// skillPlaces are where a skill of a name may be, whether or not a client looks there.
	skillPlaces = []string{
		".claude/skills/%s/SKILL.md", ".claude/skills/retired/%s/SKILL.md", ".claude/skills/%s-v2/SKILL.md",
		".claude/commands/%s.md", ".claude/commands/ops/%s.md", ".github/skills/%s/SKILL.md", ".agents/skills/%s/SKILL.md",
		"skills/%s/SKILL.md", "a/b/kit/skills/%s/SKILL.md", "a/b/kit/commands/%s.md", "hub/skills/%s/SKILL.md",
	}
	// listingAgents are agents' files, with the clients that they are written for.
	listingAgents = map[string]string{
		".claude/agents/one.md": "claude", "a/b/kit/agents/two.md": "claude",
		".github/agents/three.agent.md": "copilot", "hub/agents/four.md": "copilot",
	}
	abilities = []handoff.Tool{
		handoff.Read, handoff.FindFiles, handoff.SearchText, handoff.ChangeFile, handoff.WriteFile, handoff.Execute, handoff.FetchPage, handoff.SearchWeb,
		handoff.Delegate, handoff.CallSkills, handoff.Todo, handoff.MCPTool("db", "drop"), handoff.MCPTool("db", "*"), handoff.MCPTool("docs", "find"),
	}
	toolNames = map[string][]string{
		"claude":  {"Read", "Grep", "Glob", "Edit", "Write", "Bash", "WebFetch", "WebSearch", "Agent", "Skill", "TodoWrite", "mcp__db__drop", "mcp__docs"},
		"copilot": {"read", "search", "search/readFile", "grep", "edit", "edit/editFiles", "execute", "web", "web/fetch", "agent", "skill", "todo", "db/drop", "docs/*"},
	}
)

// editSkills adds, renames or removes a skill. Each one's text names its file.
func editSkills(t *rapid.T, tree testkit.Tree) {
	file := fmt.Sprintf(rapid.SampledFrom(skillPlaces).Draw(t, "place"), rapid.SampledFrom(skillNames).Draw(t, "folder"))
	title := rapid.SampledFrom(append([]string{"other", "(removed)"}, skillNames...)).Draw(t, "name")
	tree[file] = fmt.Sprintf("---\nname: %s\ndescription: A skill.\n---\nThe text of <%s>.\n", title, file)
	if title == "(removed)" {
		delete(tree, file)
	}
}

func editAgent(t *rapid.T, tree testkit.Tree, file string) {
	fields := "skills: [" + rapid.SampledFrom(append([]string{"kit:lint", "ops:deploy"}, skillNames...)).Draw(t, "skill") + "]\n"
	for _, key := range []string{"tools", "disallowedTools"} {
		names := rapid.SliceOfDistinct(rapid.SampledFrom(toolNames[listingAgents[file]]), rapid.ID).Draw(t, key)
		if len(names) > 0 && (key == "tools" || listingAgents[file] == "claude") {
			fields += key + ": [" + strings.Join(names, ", ") + "]\n"
		}
	}
	name, _, _ := strings.Cut(path.Base(file), ".")
	tree[file] = "---\nname: " + name + "\ndescription: Works.\n" + fields + "---\nWork.\n"
}

func TestAdoptAgreesWithAudit(t *testing.T) {
	isolateState(t)
	files, compared := slices.Sorted(maps.Keys(listingAgents)), 0
	testkit.CheckSeeded(t, "60", func(r *rapid.T) {
		tree := testkit.Tree{
			sampleConfig:                         "sources: [skills]\nadopt: [" + strings.Join(files, ", ") + "]\n",
			"skills/spare/SKILL.md":              "A spare skill.\n",
			"a/b/kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
			"hub/plugin.json":                    `{"name": "hub"}`,
			".claude/settings.json":              fmt.Sprintf(`{"enabledPlugins": {"kit@here": %v}}`, rapid.Bool().Draw(r, "enabled")),
		}
		for _, file := range files {
			editAgent(r, tree, file)
		}
		for range 3 {
			for range rapid.IntRange(2, 8).Draw(r, "edits") {
				editSkills(r, tree)
			}
			editAgent(r, tree, rapid.SampledFrom(files).Draw(r, "agent"))
			compared += compareAdopted(r, testkit.WithLinks(t, tree))
		}
	})
	if compared == 0 {
		t.Error("no skill was delivered, so none was compared")
	}
}

// compareAdopted returns the number of skills that it compared.
func compareAdopted(t *rapid.T, dir string) (compared int) {
	adopted := adoptedIn(t, dir)
	for _, agent := range auditIn(dir, "claude", "copilot") {
		a := adopted[agent.Pos.File]
		if agent.Target != listingAgents[agent.Pos.File] {
			continue
		}
		for _, ability := range abilities {
			original, copied := toolset.Has(agent.Tools, ability), toolset.Has(toolset.Of(&a.Agent), ability)
			// Audit answers for the Copilot CLI, and a copy gets what VS Code gives: there `search` reads too.
			if agent.Target == "copilot" && ability == handoff.Read && slices.Contains(agentfile.Strings(agentfile.Value(a.File.Fields, "tools")), "search") {
				original = true
			}
			// Audit does not look up the servers of an agent with no list.
			if server, _ := ability.MCP(); server != "" && agentfile.Value(a.File.Fields, "tools") == nil {
				continue
			}
			if original != copied {
				t.Fatalf("%s can %s: %v by audit, %v by adopt", agent.Pos.File, ability, original, copied)
			}
		}
		if skill := agent.Skills[0]; skill.State == generators.SkillDelivered {
			prompt := runHere(dir, "prompt", a.Name)
			if !strings.Contains(prompt.stdout, "<"+skill.Body.Path+">") || strings.Count(prompt.stdout, "The text of") != 1 {
				t.Fatalf("the client gives %s the skill %s, and skillgen gives it %+v", agent.Pos.File, skill.Body.Path, prompt)
			}
			compared++
		}
	}
	return compared
}

// pluginForms have a plugin's manifest, by its path. Every plugin has all of pluginAgents.
var (
	pluginForms = []testkit.Tree{
		{".claude-plugin/plugin.json": `{"name": "%s"}`},
		{".claude-plugin/plugin.json": `{"name": "%s", "agents": ["./agents/a.md", "./listed/c.md"]}`},
		{".claude-plugin/plugin.json": `{"name": "%s", "agents": ["./top.md"]}`},
		{".claude-plugin/marketplace.json": `{"plugins": [{"name": "%s", "source": "./", "agents": ["./listed/c.md"]}]}`},
		{".github/plugin/plugin.json": `{"name": "%s", "agents": "./listed/"}`},
		{"plugin.json": `{"name": "%s"}`},
		{"plugin.json": `{"name": "%s", "$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"}`},
	}
	pluginAgents  = []string{"agents/a.md", "agents/b.md", "listed/c.md", "top.md", "com.github.copilot/agents/d.agent.md"}
	pluginFolders = []string{".", "kit", "plugins/build", "teams/web/tools/kit", ".hidden/kit", "examples/kit", "node_modules/kit", "dist/kit"}
	looseAgents   = []string{
		".claude/agents/a.md", ".claude/agents/team/b.md", ".github/agents/c.agent.md", ".github/agents/d.md",
		"packages/web/.claude/agents/e.md", "docs/agents/f.md",
	}
)

func TestInitAgreesWithAudit(t *testing.T) {
	isolateState(t)
	testkit.CheckSeeded(t, "60", func(r *rapid.T) {
		tree := testkit.Tree{".git/HEAD": "", "src/app/main.c": ""}
		addAgent := func(file string) {
			tree[file] = fmt.Sprintf("---\nname: agent-%d\ndescription: Works.\n---\nWork.\n", len(tree))
			tree[path.Join(path.Dir(file), "README.md")] = "# Notes\n"
		}
		for _, file := range rapid.SliceOfDistinct(rapid.SampledFrom(looseAgents), rapid.ID).Draw(r, "agents") {
			addAgent(file)
		}
		for i, folder := range rapid.SliceOfNDistinct(rapid.SampledFrom(pluginFolders), 0, 3, rapid.ID).Draw(r, "plugins") {
			for name, manifest := range rapid.SampledFrom(pluginForms).Draw(r, "form") {
				tree[path.Join(folder, name)] = fmt.Sprintf(manifest, fmt.Sprint("kit-", i))
			}
			for _, file := range pluginAgents {
				addAgent(path.Join(folder, file))
			}
		}
		for _, file := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(tree))), 0, 3).Draw(r, "removed") {
			if path.Ext(file) == ".md" {
				delete(tree, file)
			}
		}
		start := filepath.Join(testkit.WithLinks(t, tree), rapid.SampledFrom([]string{".", "src/app"}).Draw(r, "start"))
		audited := map[string]bool{}
		for _, agent := range auditIn(start, "claude", "copilot") {
			if agent.Loss == nil && !strings.HasPrefix(agent.Pos.File, "packages/") { // A sub-project has an init of its own.
				audited[agent.Pos.File] = true
			}
		}
		drafted := runHere(start, "init")
		if drafted.status != 0 {
			r.Fatalf("init: %+v", drafted)
		}
		if got, want := slices.Sorted(maps.Keys(adoptedIn(r, start))), slices.Sorted(maps.Keys(audited)); !slices.Equal(got, want) {
			r.Fatalf("init adopts %q, and audit finds %q\n%s", got, want, drafted.stderr)
		}
	})
}

func auditIn(start string, targets ...string) []*audit.Agent {
	d := disk.Open(root.OfAgents(start, platforms.All))
	defer d.Close()
	return audit.Run(d, audit.Options{Platforms: platforms.All, Only: targets, Start: start}).Agents
}

// adoptedIn returns the adopted agents of the project around start, by their files.
func adoptedIn(t *rapid.T, start string) map[string]*config.Agent {
	dir, _ := root.OfProject(start)
	d := disk.Open(dir)
	defer d.Close()
	p, problems := project.Open(d, project.Options{Generators: platforms.All})
	if p == nil {
		t.Fatal(problems)
		return nil
	}
	agents := map[string]*config.Agent{}
	for _, a := range p.Config.Agents {
		if a.Original != nil {
			agents[a.Original.Path] = a
		}
	}
	return agents
}
