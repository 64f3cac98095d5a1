//go:build conformance

package conformance

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

// claudeManifests are manifests with % for the plugin's name. Those whose key starts with
// "fix" are refused until --fix has run.
var claudeManifests = map[string]string{
	"plain":         `{"name": "%"}`,
	"listed":        `{"name": "%", "agents": ["./agents/a.md", "./agents/gone.md"], "skills": "."}`,
	"lax":           "\uFEFF" + `{"name": "%", "author": "Me", "keywords": "a", "unknown": 1}`,
	"fix-folder":    `{"name": "%", "agents": "./agents"}`,
	"fix-no-dot":    `{"name": "%", "agents": ["agents/a.md"]}`,
	"fix-skills":    `{"name": "%", "skills": "skills"}`,
	"fix-comma":     `{"name": "%",}`,
	"comment":       `{"name": "%" /* Ours. */}`,
	"nameless":      `{}`,
	"objects":       `{"name": "%", "agents": [{"path": "./agents/a.md"}]}`,
	"hooks-no-dot":  `{"name": "%", "hooks": "hooks.json"}`,
	"version":       `{"name": "%", "version": 1}`,
	"dependencies":  `{"name": "%", "dependencies": {"a": "1"}}`,
	"leaves-it-out": `{"name": "%", "agents": []}`,
}

// ranInPlugins loads the plugins together, and has the client start each of the agents.
func ranInPlugins(t *testing.T, target, dir string, plugins []string, agents ...string) []*prove.Spawn {
	t.Helper()
	var args []string
	for _, plugin := range plugins {
		args = append(args, "--plugin-dir", plugin)
	}
	spawns := prove.Spawns(agents...)
	testkit.Must(t, withArgs(client(target, dir), args...).Delegate(t.Context(), spawns))
	return spawns
}

func (r auditReport) agent(t *testing.T, name string) auditedAgent {
	t.Helper()
	i := slices.IndexFunc(r.Result.Agents, func(a auditedAgent) bool { return a.Name == name })
	if i < 0 {
		t.Fatalf("audit does not find %s", name)
	}
	return r.Result.Agents[i]
}

func TestClaudeManifests(t *testing.T) {
	parallel(t)
	tree, plugins := testkit.Tree{}, slices.Sorted(maps.Keys(claudeManifests))
	var agents []string
	for _, name := range plugins {
		tree[name+"/.claude-plugin/plugin.json"] = fillIn(claudeManifests[name], name)
		tree[name+"/agents/a.md"], tree[name+"/skills/s/SKILL.md"] = fillIn(agentText(""), "a"), fillIn(plainSkill, "s")
		agents = append(agents, name+":a")
	}
	dir := tree.Write(t, t.TempDir())
	agree(t, runAudit(t, dir, 1), runAudit(t, dir, 1, "--prove"))
	for _, args := range [][]string{nil, {"--fix"}} {
		report := runAudit(t, dir, 1, args...)
		for _, spawn := range ranInPlugins(t, "claude", dir, plugins, agents...) {
			ran := spawn.Sent != nil
			if ran != report.agent(t, spawn.Agent).Loads || strings.HasPrefix(spawn.Agent, "fix") && ran != (args != nil) {
				t.Errorf("%s ran: %v, after audit %v", spawn.Agent, ran, args)
			}
		}
	}
}

func TestPluginsTogether(t *testing.T) {
	parallel(t)
	tree := testkit.Tree{
		"solo/.claude-plugin/plugin.json": `{"name": "solo"}`,
		"solo/SKILL.md":                   "---\nname: at-root\ndescription: D\n---\nOwn text of solo.\n",
		"solo/agents/root.md":             fillIn(agentText("skills: [at-root]"), "root"),
	}
	agents := []string{"solo:root"}
	for _, plugin := range []string{"one", "two"} {
		tree[plugin+"/.claude-plugin/plugin.json"] = `{"name": "` + plugin + `"}`
		for agent, skill := range map[string]string{"bare": "lint", "full": plugin + ":lint", "alone": "only-" + plugin, "built-in": "code-review"} {
			name := strings.TrimPrefix(skill, plugin+":")
			tree[plugin+"/agents/"+agent+".md"] = fillIn(agentText("skills: ["+skill+"]"), agent)
			tree[plugin+"/skills/"+name+"/SKILL.md"] = "---\nname: " + name + "\ndescription: D\n---\nOwn text of " + plugin + ".\n"
			agents = append(agents, plugin+":"+agent)
		}
	}
	compare := func(target, dir string, report auditReport, plugins ...string) (lost int) {
		for _, spawn := range ranInPlugins(t, target, dir, plugins, agents...) {
			plugin, _, _ := strings.Cut(spawn.Agent, ":")
			arrived, state := strings.Contains(spawn.Text(), "Own text of "+plugin), report.agent(t, spawn.Agent).Skills[0].State
			if arrived != (state == "delivered") {
				t.Errorf("%s: %s got its own skill: %v; audit says %s", target, spawn.Agent, arrived, state)
			}
			if !arrived {
				lost++
			}
		}
		return lost
	}
	dir := tree.Write(t, t.TempDir())
	for target, want := range map[string]int{"claude": 3, "copilot": 4} {
		report := runAudit(t, dir, 1, "--target", target)
		if lost := compare(target, dir, report, "one", "solo", "two"); lost != want {
			t.Errorf("%s loses %d skills, want %d", target, lost, want)
		}
		agree(t, report, runAudit(t, dir, 1, "--target", target, "--prove"))
	}
	contains(t, toJSON(runAudit(t, dir, 1).Diagnostics), "claude-skill-order")
	contains(t, ranInPlugins(t, "claude", dir, []string{"two", "one"}, "one:bare")[0].Text(), "Own text of two")
	compare("claude", dir, runAudit(t, dir, 0, "--fix", "--strict"), "two", "solo", "one")
}

func TestAgentsThatNeedAnotherStart(t *testing.T) {
	parallel(t)
	agent := func(name string) string { return fillIn(agentText("skills: [style]"), name) }
	dir := layOut(t, testkit.Tree{
		".claude/agents/bare.md":             "You review.\n",
		".github/agents/plain.agent.md":      "You plan.\n",
		".github/chatmodes/mode.chatmode.md": agent("mode"),
		"web/.claude/agents/web.md":          agent("web"),
		"web/.claude/skills/style/SKILL.md":  fillIn(plainSkill, "style"),
	}, nil)
	testkit.Must(t, os.Remove(filepath.Join(dir, "skillgen.yaml")))
	for _, target := range []string{"claude", "copilot"} {
		for _, spawn := range spawned(t, target, filepath.Join(dir, "web"), "bare", "plain", "mode", "web") {
			if ran := strings.Contains(spawn.Text(), fillIn("SKILL", "style")); ran != (spawn.Agent == "web") || !ran && spawn.Sent != nil {
				t.Errorf("%s: %s ran: %v", target, spawn.Agent, ran)
			}
		}
	}
	report := runAudit(t, dir, 0)
	contains(t, toJSON(report.Diagnostics), "bare.md", "plain.agent.md", "mode.chatmode.md")
	if ran := agree(t, report, runAudit(t, dir, 0, "--prove")); ran != 2 {
		t.Errorf("%d agents were proven, want 2", ran)
	}
}

func TestSettingsThatAreNotPlainJSON(t *testing.T) {
	parallel(t)
	for ending, isRead := range map[string]bool{"}": true, ",}": false, "// Ours.\n}": false} {
		mark := filepath.Join(t.TempDir(), "ran")
		hooks := toJSON(object{"PreToolUse": []object{{"hooks": []object{{"type": "command", "command": "echo > " + mark}}}}})
		dir := testkit.Tree{
			".claude/settings.json": `{"hooks": ` + hooks + ending,
			".claude/agents/dev.md": fillIn(agentText(""), "dev"),
		}.Write(t, t.TempDir())
		run := client("claude", dir)
		run.Hooks = true
		testkit.Must(t, run.Delegate(t.Context(), prove.Spawns("dev")))
		_, err := os.Stat(mark)
		if warned := len(runAudit(t, dir, 0).Diagnostics) > 0; (err == nil) != isRead || warned == isRead {
			t.Errorf("settings that end in %q: the hook ran: %v; audit warns: %v", ending, err == nil, warned)
		}
	}
}

func TestVSCodeForgivesAColon(t *testing.T) {
	dir := testkit.Tree{".github/agents/dev.agent.md": "---\nname: dev\ndescription: Use when: needed\ntarget: vscode\n---\nOwn prompt.\n"}.Write(t, t.TempDir())
	contains(t, openEditor(t, dir, nil).spawn(t, "dev").text(t)("dev"), "Own prompt.")
	skillgen(t, dir, 0, "audit", "--strict")
}
