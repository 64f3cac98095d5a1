//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

// dbServer is an MCP server with one tool, "drop".
const dbServer = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" } },
    "tools/list": { tools: [{ name: "drop", description: "Drops a table.", inputSchema: { type: "object", properties: {} } }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
});
`

// toolsProject has an MCP server and a skill for every client, which an agent
// with a list of tools must not get. The agent "halves" is adopted.
func toolsProject(t *testing.T) string {
	t.Helper()
	server := object{"db": object{"command": "node", "args": []string{"db.js"}, "tools": []string{"*"}}}
	skill := "---\nname: spare\ndescription: Spare.\n---\nText.\n"
	tree := testkit.Tree{
		"db.js":                         dbServer,
		"mcp.json":                      toJSON(object{"mcpServers": server}),
		".gemini/settings.json":         toJSON(object{"mcpServers": object{"db": object{"command": "node", "args": []string{"db.js"}, "trust": true}}}),
		"opencode.json":                 toJSON(object{"permission": object{"task": "allow"}, "mcp": object{"db": object{"type": "local", "command": []string{"node", "db.js"}}}}),
		".claude/skills/spare/SKILL.md": skill,
		".gemini/skills/spare/SKILL.md": skill,
		"team/halves.md":                "---\nname: halves\ndescription: Has halves.\ntools: Grep, Write\n---\nWork.\n",
	}
	agent := func(tools any) object { return object{"description": "Works.", "prompt": "Work.", "tools": tools} }
	asking := agent("read")
	asking["opencode"] = object{"permission": object{"webfetch": "ask"}}
	starred := agent("read")
	starred["opencode"] = object{"permission": "allow"}
	dir := layOut(t, tree, object{"adopt": "team", "targets": agentPlatforms, "agents": object{
		"all":     object{"description": "Works.", "prompt": "Work."},
		"none":    agent([]string{}),
		"reads":   agent("read"),
		"runs":    agent("execute"),
		"asking":  asking,
		"starred": starred,
	}})
	skillgen(t, dir, 0)
	return dir
}

func TestNoAgentGainsATool(t *testing.T) {
	parallel(t)
	dir := toolsProject(t)
	for target, c := range map[string]struct {
		args []string          // They turn the server on, or let a headless run have every tool.
		want map[string]string // By agent: all of its tools.
	}{
		"claude": {[]string{"--mcp-config", "mcp.json"}, map[string]string{
			"none": "", "reads": "Read", "runs": "Bash", "halves": "Grep Write",
		}},
		"copilot": {[]string{"--additional-mcp-config", "@mcp.json"}, map[string]string{
			"none": "", "reads": "view", "runs": "bash list_bash read_bash stop_bash", "halves": "create grep",
		}},
		"gemini": {[]string{"--yolo"}, map[string]string{
			"none": "complete_task", "reads": "complete_task list_directory read_file",
			"runs": "complete_task run_shell_command", "halves": "complete_task grep_search write_file",
		}},
		"opencode": {nil, map[string]string{
			"none": "", "reads": "read", "runs": "bash", "halves": "grep", "asking": "read webfetch", "starred": "read",
		}},
	} {
		t.Run(target, func(t *testing.T) {
			run := client(target, dir)
			launch := run.Client.Launch
			run.Client.Launch = func(s generators.Session) generators.Launch {
				l := launch(s)
				l.Args = append(l.Args, c.args...)
				return l
			}
			spawns := prove.Spawns(append(slices.Sorted(maps.Keys(c.want)), "all")...)
			testkit.Must(t, run.Delegate(t.Context(), spawns))
			got := firstRequests(t, spawns)
			if body := string(got["all"].Body); !regexp.MustCompile(`db[_-]+drop`).MatchString(body) {
				t.Errorf("the server is not on, so this shows too little: %q", got["all"].Tools)
			}
			for agent, want := range c.want {
				if tools := strings.Join(slices.Sorted(slices.Values(got[agent].Tools)), " "); tools != want {
					t.Errorf("%s has %q, want %q", agent, tools, want)
				}
			}
		})
	}
}

func TestCodexKeepsOnlyWhatWeWarnOf(t *testing.T) {
	parallel(t)
	got := sent(t, "codex", toolsProject(t), "all", "none", "reads", "runs", "halves")
	for agent, request := range got {
		hasShell := slices.Contains(request.Tools, "exec_command")
		if want := agent == "all" || agent == "runs"; hasShell != want {
			t.Errorf("%s: has a shell = %v", agent, hasShell)
		}
		contains(t, string(request.Body), "### `apply_patch`", "spawn_agent")
	}
}

func TestClaudeMemoryAddsTools(t *testing.T) {
	parallel(t)
	keeps := object{"description": "Keeps notes.", "prompt": "Work.", "tools": "read", "claude": object{"memory": "project"}}
	dir := layOut(t, testkit.Tree{}, object{"targets": "claude", "agents": object{"keeps": keeps}})
	_, warnings := skillgen(t, dir, 0)
	contains(t, warnings, "[claude-memory]")
	contains(t, strings.Join(sent(t, "claude", dir, "keeps")["keeps"].Tools, " "), "Write", "Edit")
}

// Each value is refused by skillgen, and does drop the agent when it is put into
// the file by hand. Its near miss passes both.
func TestValuesThatDropAnAgent(t *testing.T) {
	parallel(t)
	type value struct{ key, bad, good string }
	for target, c := range map[string]struct {
		file, pair string
		oneRun     bool // One bad file leaves the others alone.
		values     []value
	}{
		"gemini": {".gemini/agents/%s.md", "%s: %s\n", true, []value{
			{"tools", `["Read"]`, `["read_file", "mcp_db_drop", "mcp_db_*", "discovered_tool_x"]`},
			{"tools", `["mcp_db"]`, `["*"]`},
			{"max_turns", "0", "1"},
			{"timeout_mins", "-1", "1"},
			{"mcp_servers", `{"db": {"command": "true", "args": "x"}}`, `{}`},
		}},
		"codex": {".codex/agents/%s.toml", "%s = %s\n", true, []value{
			{"personality", `"terse"`, `"pragmatic"`},
			{"nickname_candidates", `[]`, `["Ann B-2"]`},
			{"nickname_candidates", `["Ann", "Ann "]`, `["Ann", "ann"]`},
			{"nickname_candidates", `["Zoë"]`, `["Zoe"]`},
			{"model_reasoning_effort", `""`, `"low"`},
		}},
		"opencode": {".opencode/agents/%s.md", "%s: %s\n", false, []value{
			{"steps", "0", "5"},
			{"model", `"mock"`, `"mock/mock"`},
			{"permission", `{"webfetch": {"*": "deny"}}`, `{"webfetch": "deny"}`},
			{"disable", "true", "false"},
			{"permission", `{"bash": "never"}`, `{"bash": {"git *": "deny"}}`},
		}},
	} {
		t.Run(target, func(t *testing.T) {
			agentWith := func(key, value string) object {
				return object{"description": "Works.", "prompt": "Work.", target: object{key: json.RawMessage(value)}}
			}
			agents := object{}
			for i, v := range c.values {
				refused := layOut(t, testkit.Tree{}, object{"targets": target, "agents": object{"a": agentWith(v.key, v.bad)}})
				_, errs := skillgen(t, refused, 2)
				contains(t, errs, target+"."+v.key+" must be")
				agents[fmt.Sprint("a", i)] = agentWith(v.key, v.good)
			}
			names := slices.Sorted(maps.Keys(agents))
			dir := layOut(t, testkit.Tree{}, object{"targets": target, "agents": agents})
			skillgen(t, dir, 0)
			sent(t, target, dir, names...)

			for i, v := range c.values {
				path := fmt.Sprintf(c.file, names[i])
				good := readFile(t, dir, path)
				line := regexp.MustCompile(`(?m)^` + v.key + `\b.*\n(  - .*\n)*`)
				testkit.Tree{path: line.ReplaceAllLiteralString(good, fmt.Sprintf(c.pair, v.key, v.bad))}.Write(t, dir)
				if !c.oneRun {
					noneRuns(t, target, dir, names[i])
					testkit.Tree{path: good}.Write(t, dir)
				}
			}
			if c.oneRun {
				noneRuns(t, target, dir, names...)
			}
		})
	}
}

func noneRuns(t *testing.T, target, dir string, agents ...string) {
	t.Helper()
	spawns := prove.Spawns(agents...)
	if err := client(target, dir).Delegate(t.Context(), spawns); err != nil {
		contains(t, err.Error(), agents[0]+".md") // The file stopped the whole client.
	}
	for _, spawn := range spawns {
		if spawn.Sent != nil {
			t.Errorf("%s ran after all", spawn.Agent)
		}
	}
}
