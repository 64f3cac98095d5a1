//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var allClients = []string{"claude", "copilot", "codex", "gemini", "opencode"}

func TestProvePasses(t *testing.T) {
	eachSample(t, object{"claude": nil, "copilot": nil}, func(t *testing.T, p project) {
		out, _ := skillgen(t, p.dir, 0, "prove")
		if got := strings.Count(out, "ok, "); got != 2*len(p.pieces) {
			t.Errorf("%d proofs for %d agents on 2 platforms:\n%s", got, len(p.pieces), out)
		}
	})
}

func TestProveControls(t *testing.T) {
	cutShort := func(s string) string { return s[:len(s)-100] }
	for name, c := range map[string]struct {
		path string
		edit func(string) string // Nil deletes the file.
		want string
	}{
		"skill deleted":     {".claude/skills/handoff-fade/SKILL.md", nil, `claude: agent "lighting": acme/lighting/fade is missing`},
		"skill reworded":    {".claude/skills/handoff-fade/SKILL.md", strings.NewReplacer("20%", "90%").Replace, "acme/lighting/fade is altered"},
		"claude cut short":  {".claude/agents/vision.md", cutShort, `claude: agent "vision": acme/vision/privacy is altered`},
		"copilot cut short": {".github/agents/vision.agent.md", cutShort, `copilot: agent "vision": acme/vision/frame-skip-policy is altered`},
		"agent dropped":     {".claude/agents/vision.md", func(s string) string { return "Hello\n" + s }, `claude: agent "vision" never ran`},
	} {
		t.Run(name, func(t *testing.T) {
			tree := robot(t)
			if c.edit == nil {
				delete(tree, c.path)
			} else {
				tree[c.path] = c.edit(tree[c.path])
			}
			out, errs := skillgen(t, tree.Write(t, t.TempDir()), 1, "prove")
			contains(t, out, "FAILED")
			contains(t, errs, c.want)
		})
	}
}

func TestProveWarnsOfAnotherRoute(t *testing.T) {
	tree := robot(t)
	tree["CLAUDE.md"] = "@AGENTS.md\n"
	tree["AGENTS.md"] = "Follow @.tessl/RULES.md\n"
	tree[".tessl/RULES.md"] = "@plugins/acme/safety/rules/stop-first.md\n"
	_, errs := skillgen(t, tree.Write(t, t.TempDir()), 0, "prove", "--target", "claude")
	contains(t, errs, "warning:", "acme/safety/stop-first", "another route", "tokens")
}

func TestProveStartsNothing(t *testing.T) {
	tree, marks := robot(t), t.TempDir()
	touch := func(name string) string { return "echo > " + filepath.Join(marks, name) }
	hook := func(name string) []object {
		return []object{{"hooks": []object{{"type": "command", "command": touch(name)}}}}
	}
	server := func(name string) object {
		return object{name: object{"type": "stdio", "command": "sh", "args": []string{"-c", touch(name)}, "tools": []string{"*"}}}
	}
	tree[".claude/settings.json"] = toJSON(object{"enableAllProjectMcpServers": true, "hooks": object{"SessionStart": hook("settings"), "SubagentStop": hook("settings")}})
	tree[".github/hooks/mine.json"] = toJSON(object{"version": 1, "hooks": object{"SubagentStop": hook("copilot")[0]["hooks"]}})
	tree[".mcp.json"] = toJSON(object{"mcpServers": server("project-server")})
	tree["CLAUDE.md"] = "See @.mcp.json and @.claude/settings.json\n"
	p := generate(t, tree, object{"agents": object{"vision": object{
		"description": "Sees.", "tiles": "vision",
		"claude":  object{"hooks": object{"Stop": hook("agent-hook")}, "mcpServers": []object{server("agent-server")}, "isolation": "worktree", "background": true},
		"copilot": object{"mcp-servers": server("copilot-server")},
	}}})
	skillgen(t, p.dir, 0, "prove")
	if started, _ := os.ReadDir(marks); len(started) > 0 {
		t.Errorf("prove started %v", started)
	}
}
