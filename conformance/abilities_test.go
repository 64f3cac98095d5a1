//go:build conformance

package conformance

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/testkit"
)

func agentWithTools(name, tools string) string {
	return "---\nname: " + name + "\ndescription: Works.\ntools: " + tools + "\n---\nWork.\n"
}

func TestCopiesKeepFurtherTools(t *testing.T) {
	parallel(t)
	server := object{"command": "node", "args": []string{"db.js"}}
	skill := "---\nname: spare\ndescription: Spare.\n---\nText.\n"
	dir := layOut(t, testkit.Tree{
		"db.js":                         dbServer,
		".mcp.json":                     toJSON(object{"mcpServers": object{"db": server, "other": server}}),
		".gemini/settings.json":         toJSON(object{"mcpServers": object{"db": server, "other": server}}),
		"opencode.json":                 toJSON(object{"subagent_depth": 2, "mcp": object{"db": object{"type": "local", "command": []string{"node", "db.js"}}, "other": object{"type": "local", "command": []string{"node", "db.js"}}}}),
		".claude/skills/spare/SKILL.md": skill,
		".gemini/skills/spare/SKILL.md": skill,
		"team/ours.md":                  agentWithTools("ours", "Read, Task, Skill, TodoWrite, mcp__db__drop"),
		"team/theirs.agent.md":          agentWithTools("theirs", "[read/readFile, agent, skill, todo, db/*]"),
	}, object{"adopt": "team", "targets": agentPlatforms})
	skillgen(t, dir, 0)
	for target, c := range map[string]struct {
		args []string
		want string
	}{
		"claude":   {[]string{"--mcp-config", ".mcp.json"}, "Agent DeferredToolPlaceholder Read Skill mcp__db__drop"},
		"copilot":  {[]string{"--additional-mcp-config", "@.mcp.json"}, "db-drop list_agents read_agent skill task update_todo view write_agent"},
		"gemini":   {[]string{"--yolo"}, "activate_skill complete_task list_directory mcp_db_drop read_file write_todos"},
		"opencode": {nil, "db_drop read skill task todowrite"},
	} {
		t.Run(target, func(t *testing.T) {
			run := client(target, dir)
			launch := run.Client.Launch
			run.Client.Launch = func(s generators.Session) generators.Launch {
				l := launch(s)
				l.Args = append(l.Args, c.args...)
				return l
			}
			spawns := prove.Spawns("ours", "theirs")
			testkit.Must(t, run.Delegate(t.Context(), spawns))
			for agent, request := range firstRequests(t, spawns) {
				if got := strings.Join(slices.Sorted(slices.Values(request.Tools)), " "); got != c.want {
					t.Errorf("%s has %q, want %q", agent, got, c.want)
				}
			}
		})
	}
}

func TestProveTriesAbilities(t *testing.T) {
	parallel(t)
	dir := layOut(t, testkit.Tree{
		".claude/agents/ours.md":         agentWithTools("ours", "Read, Glob, Grep, Edit, Write, Bash, Agent, Skill"),
		".claude/agents/reads.md":        agentWithTools("reads", "Read"),
		".claude/agents/all.md":          agentWithTools("all", `"*"`),
		".github/agents/theirs.agent.md": agentWithTools("theirs", "[search, edit, agent, skill]"),
		".github/agents/runs.agent.md":   agentWithTools("runs", "[search, execute]"),
	}, object{"adopt": []string{".claude/agents", ".github/agents"}, "targets": []string{"claude", "copilot", "codex", "gemini", "opencode"}})
	skillgen(t, dir, 0)
	stdout, _ := skillgen(t, dir, 0, "prove", "--format", "json")
	var printed struct{ Result report.Proved }
	testkit.Must(t, json.Unmarshal([]byte(stdout), &printed))
	got := map[string]string{}
	for _, proof := range printed.Result.Results {
		for _, ability := range proof.Abilities {
			got[proof.Target+" "+proof.Agent] += " " + ability.Tool + ":" + ability.State
		}
	}
	want := map[string]string{
		"claude theirs":  " Read:works Glob:works Grep:works Edit:works Write:works Agent:offered Skill:offered",
		"claude runs":    " Read:works Glob:offered Grep:offered Bash:works",
		"copilot ours":   " view:works glob:works grep:works edit:works create:works bash:works task:offered skill:offered",
		"copilot reads":  " view:works",
		"codex ours":     " exec_command:offered",
		"codex reads":    "",
		"gemini ours":    " read_file:works glob:works grep_search:works",
		"opencode ours":  " read:works glob:offered grep:offered edit:works write:works bash:works skill:offered",
		"opencode reads": " read:works",
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if got[key] != want[key] {
			t.Errorf("%s:\n got%s\nwant%s", key, got[key], want[key])
		}
	}

	const copied = ".github/agents/reads.agent.md"
	testkit.Tree{copied: strings.Replace(readFile(t, dir, copied), `"read/readFile"`, "execute", 1)}.Write(t, dir)
	_, stderr := skillgen(t, dir, 1, "prove", "--target", "copilot")
	contains(t, stderr, `agent "reads" has no tool for reading files`, `agent "reads" has the tool bash, which it was not given`)

	const forCodex = ".codex/agents/reads.toml"
	testkit.Tree{forCodex: strings.Replace(readFile(t, dir, forCodex), "= false", "= true", 1)}.Write(t, dir)
	_, stderr = skillgen(t, dir, 1, "prove", "--target", "codex")
	contains(t, stderr, `agent "reads" has the tool exec_command, which it was not given`)
}
