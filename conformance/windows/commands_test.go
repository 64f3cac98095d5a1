//go:build conformance

package windows

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func generated(t *testing.T) twins {
	t.Helper()
	p := newTwins(t, everything(t))
	p.gitInit()
	p.run(0, "--strict")
	return p
}

// echoOf returns the reply of an agent that got the whole prompt.
func echoOf(prompt string) string {
	return "Done.\n\nskills_echo: " + strings.Join(regexp.MustCompile(`\S+@[0-9a-f]{8}\b`).FindAllString(prompt, -1), ", ")
}

func TestAllTargets(t *testing.T) {
	p := generated(t)
	contains(t, p.read(skillCopy+"/assets/mask één.gif"), "\x00\xff\r\n\x1a")
	contains(t, p.read(".claude/settings.json"), "\"mine\",\r\n", "hook claude")
	contains(t, p.read(".codex/agents/scribe.toml"), "Be brief.", "Use short words.")
	p.acceptEachOther()

	p.remove(".tessl")
	p.run(0, "check", "--no-tiles")
	p.run(0, "check", "--strict")
	p.write(testkit.Tree{skillCopy + "/SKILL.md": "Edited.\n"})
	contains(t, p.run(2, "check"), "does not match skillgen.lock")
}

func TestEditsAndRemovals(t *testing.T) {
	p := generated(t)
	p.write(testkit.Tree{privacyRule: "Never store a face.\n"})
	p.write(testkit.Tree{skillFolder + "/new/deep/notes.md": "New.\n"})
	p.remove(skillFolder + "/assets")
	contains(t, p.run(1, "check"), "--- a/.claude/agents/vision.md", "+++ b/"+skillCopy+"/new/deep/notes.md")
	p.run(1, "check", "--format", "json")
	p.run(1, "check", "--format", "github")
	p.run(0, "--dry-run")
	contains(t, p.run(0), "created", "changed", "removed")
	p.acceptEachOther()

	p.replace(".github/agents/vision.agent.md", "Receipt", "My receipt")
	contains(t, p.run(2), "edited by hand")
	p.run(0, "--force")

	p.replace("skillgen.yaml", "  vision: {", "  camera: {")
	p.replace("skillgen.yaml", allTargets, "bundle: copies\ntargets: [copilot]\n")
	contains(t, p.run(0), "removed  .codex/agents/vision.toml", "removed  .skillgen/", "created  copies/")
	if settings := p.read(".claude/settings.json"); settings != everything(t)[".claude/settings.json"] {
		t.Errorf("the user's settings are now %q", settings)
	}
	p.acceptEachOther()
}

func TestReports(t *testing.T) {
	p := generated(t)
	for _, command := range []string{"list", "explain lighting", "explain scribe", "audit"} {
		p.run(0, strings.Fields(command)...)
		p.run(0, strings.Fields(command+" --format json")...)
	}
	p.run(0, "schema")
	p.run(0, "help")
	contains(t, p.in(skillFolder).run(0, "prompt", "vision", "--refs"), "#file:")
	p.in("docs").run(0, "check", "-C", "../prompts")

	p.remove(".claude/skills/house-style")
	contains(t, p.run(1, "audit", "--format", "github"), "file=.claude/agents/scribe.md")
}

func TestFix(t *testing.T) {
	p := newTwins(t, team(t))
	p.write(testkit.Tree{
		".claude/agents/late.md":        "\uFEFF\r\n---\r\ndescription: Works.\r\nskills: [lower, flat]\r\n---\r\nWork.\r\n",
		".claude/skills/lower/skill.md": "Lower.\r\n",
		".claude/skills/flat.md":        "Flat.\r\n",
	})
	contains(t, p.run(0, "audit", "--fix", "--dry-run"), "rename to .claude/skills/lower/SKILL.md")
	contains(t, p.run(0, "audit", "--fix"), "nothing lost")
	contains(t, p.read(".claude/agents/late.md"), "\uFEFF---\r\n", "name: late\r\n")
}

func TestVerifyAndHooks(t *testing.T) {
	p := generated(t)
	echo := echoOf(p.run(0, "prompt", "vision"))
	contains(t, p.given(echo).run(0, "verify", "vision"), "verified")
	p.given(testkit.Encode(strings.ReplaceAll(echo, "\n", "\r\n"), "utf-16le")).run(0, "verify", "vision", "--no-tiles")
	contains(t, p.given("Done.").run(1, "verify", "vision"), "no echo")

	session := rand.Text() // Wine's cache folder outlives the test.
	send := func(target, name, more string) string {
		t.Helper()
		event := fmt.Sprintf(`{"hook_event_name": %q, "session_id": %q, "agent_type": "vision", "agent_id": "1"%s}`, name, session, more)
		return p.given(event).run(0, "hook", target)
	}
	for _, target := range []string{"copilot", "claude"} {
		if answer := send(target, "SubagentStop", fmt.Sprintf(`, "last_assistant_message": %q`, echo)); answer != "{}\n" {
			t.Errorf("%s: a right echo gets %s", target, answer)
		}
		contains(t, send(target, "SubagentStop", `, "last_assistant_message": "Done."`), `"block"`)
		send(target, "SubagentStop", `, "last_assistant_message": "Done."`)
	}
	contains(t, send("claude", "Stop", ""), "handoff failed")

	// A client names its folder as its system does.
	p.remove(".claude/skills/handoff-frame-skip-policy")
	spawn := `{"hook_event_name": "PreToolUse", "cwd": %q, "tool_input": {"subagent_type": "vision"}}`
	fromElsewhere := windowsBuild("hook", "claude")
	fromElsewhere.Dir = t.TempDir()
	contains(t, execute(t, fromElsewhere, fmt.Sprintf(spawn, onWindows(filepath.Join(p.windows, "docs")))).stdout, `"deny"`)
}

func TestBadInput(t *testing.T) {
	const agent = "agents: {a: {description: d, tiles: [vision]}}\n"
	t.Parallel()
	for name, test := range map[string]struct {
		files testkit.Tree
		says  string
	}{
		"broken YAML":            {testkit.Tree{"skillgen.yaml": "agents: [\r\n"}, "invalid YAML"},
		"an unknown skill":       {testkit.Tree{"skillgen.yaml": "agents: {a: {description: d, skills: [fadde]}}"}, "did you mean"},
		"a missing file":         {testkit.Tree{"skillgen.yaml": "agents: {a: {description: d, prompt_file: no/such/file.md}}"}, "no/such/file.md"},
		"a folder for a file":    {testkit.Tree{"skillgen.yaml": "agents: {a: {description: d, prompt_file: .tessl}}"}, ".tessl"},
		"a path through a file":  {testkit.Tree{"skillgen.yaml": "agents: {a: {description: d, prompt_file: tessl.json/a.md}}"}, "tessl.json/a.md"},
		"a missing source":       {testkit.Tree{"skillgen.yaml": "sources: [no/such]"}, "no/such"},
		"an output that leaves":  {testkit.Tree{"skillgen.yaml": `targets: {go: {out: ..\up\a.go}}`}, "skillgen.yaml:1"},
		"an output with a drive": {testkit.Tree{"skillgen.yaml": `bundle: C:\copies`}, "skillgen.yaml:1"},
		"a file for a folder":    {testkit.Tree{"skillgen.yaml": agent, ".claude": ""}, "is where a folder is needed"},
		"a folder for an output": {testkit.Tree{"skillgen.yaml": agent, ".claude/agents/a.md/mine": ""}, ".claude/agents/a.md"},
		"the user's file":        {testkit.Tree{"skillgen.yaml": agent, ".claude/agents/a.md": "Mine.\n"}, "--force"},
		"a lock that is no lock": {testkit.Tree{"skillgen.lock": "Mine."}, "skillgen.lock"},
		"a broken manifest":      {testkit.Tree{"skillgen.yaml": agent, ".tessl/plugins/acme/vision/.tessl-plugin/plugin.json": "{"}, "plugin.json"},
		"a merge conflict":       {testkit.Tree{privacyRule: "<<<<<<< a\r\nOne.\r\n=======\r\nTwo.\r\n>>>>>>> b\r\n"}, "[conflict]"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newTwins(t, tiles(t))
			p.write(test.files)
			before := testkit.Read(t, p.windows)
			contains(t, p.run(2), test.says)
			if names := testkit.Differing(before, testkit.Read(t, p.windows)); names != nil {
				t.Errorf("it changed %q", names)
			}
		})
	}
}

func TestBadCommandLines(t *testing.T) {
	p := newTwins(t, tiles(t))
	for _, command := range []string{"chekc", "--fromat json", "explain nobody", "-C nowhere", "-C tessl.json", "--target none"} {
		p.run(2, strings.Fields(command)...)
	}
}
