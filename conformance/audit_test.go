//go:build conformance

package conformance

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

type auditReport struct {
	Diagnostics []struct{ File, Code, Message string }
	Result      struct{ Agents []auditedAgent }
}

type auditedAgent struct {
	Name, Path, Target string
	Loads, Proven      bool
	Skills             []struct{ Name, State string }
}

func runAudit(t *testing.T, dir string, status int, args ...string) (report auditReport) {
	t.Helper()
	out, _ := skillgen(t, dir, status, append([]string{"audit", "--format", "json"}, args...)...)
	testkit.Must(t, json.Unmarshal([]byte(out), &report))
	return report
}

// layOutCases writes the cases that are for a target, and returns their names.
func layOutCases(t *testing.T, target string, cases map[string]auditCase) (dir string, names []string) {
	t.Helper()
	dir = testkit.Tree{
		".claude/settings.json":          `{"skillOverrides": {"turned-off": "off"}, "permissions": {"deny": ["Agent(denied)", "WebSearch"]}}`,
		".claude/agents/README.md":       "# Our agents\n",
		"kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
	}.Write(t, t.TempDir())
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		if cases[name].code(target) == notRun {
			continue
		}
		names = append(names, name)
		for file, text := range cases[name].files {
			file, text = strings.ReplaceAll(file, "%", name), fillIn(text, name)
			testkit.Tree{file: text}.Write(t, dir)
			if to, isLink := strings.CutPrefix(text, "-> "); isLink {
				testkit.Must(t, os.Remove(filepath.Join(dir, file)))
				testkit.Must(t, os.Symlink(to, filepath.Join(dir, file)))
			}
		}
	}
	succeed(t, exec.Command("git", "init", "--quiet", dir))
	return dir, names
}

func fillIn(text, name string) string {
	return strings.NewReplacer("%", name, "PROMPT", "The prompt of "+name+".", "SKILL", "The skill of "+name+".").Replace(text)
}

func (c auditCase) code(target string) string {
	if target == "claude" {
		return c.claude
	}
	return c.copilot
}

// body returns the text of the case's own skill, if it has one that is text.
func (c auditCase) body(name string) string {
	for _, text := range c.files {
		if i := strings.Index(text, "SKILL"); i >= 0 {
			return strings.TrimSpace(fillIn(text[i:], name))
		}
	}
	return fillIn("SKILL", name)
}

func (c auditCase) owns(name, file string) bool {
	for own, text := range c.files {
		if strings.ReplaceAll(own, "%", name) == file && !strings.HasSuffix(text, "Other.\n") {
			return true
		}
	}
	return false
}

// TestAuditRules compares each rule and its near misses with the real client,
// which runs in the project itself, with none of audit's code.
func TestAuditRules(t *testing.T) {
	parallel(t)
	for _, target := range []string{"claude", "copilot"} {
		t.Run(target, func(t *testing.T) {
			dir, names := layOutCases(t, target, auditCases)
			report := runAudit(t, dir, 1, "--target", target)
			for i, spawn := range spawned(t, target, dir, names...) {
				checkCase(t, target, names[i], auditCases[names[i]], report, spawn)
			}
			t.Logf("%d cases", len(names))
		})
	}
}

func TestAuditPlugin(t *testing.T) {
	parallel(t)
	for _, target := range []string{"claude", "copilot"} {
		t.Run(target, func(t *testing.T) { checkPlugin(t, target) })
	}
}

func checkPlugin(t *testing.T, target string) {
	t.Helper()
	dir, names := layOutCases(t, target, pluginCases)
	report := runAudit(t, dir, 1, "--target", target)
	run := withArgs(client(target, dir), "--plugin-dir", "kit")
	var spawns []*prove.Spawn
	for _, name := range names {
		spawns = append(spawns, &prove.Spawn{Agent: "kit:" + name})
	}
	testkit.Must(t, run.Delegate(t.Context(), spawns))
	for i, spawn := range spawns {
		checkCase(t, target, names[i], pluginCases[names[i]], report, spawn)
	}
	agree(t, report, runAudit(t, dir, 1, "--target", target, "--prove"))
}

func checkCase(t *testing.T, target, name string, c auditCase, report auditReport, spawn *prove.Spawn) {
	t.Helper()
	var codes []string
	for _, d := range report.Diagnostics {
		if c.owns(name, d.File) {
			codes = append(codes, strings.TrimPrefix(d.Code, target+"-"))
		}
	}
	want := c.code(target)
	if got := strings.Join(slices.Compact(codes), " "); got != want {
		t.Errorf("%s: audit gives %q, want %q", name, got, want)
	}
	agent := report.Result.Agents[slices.IndexFunc(report.Result.Agents, func(a auditedAgent) bool { return c.owns(name, a.Path) })]
	sent := spawn.Text()
	ran := strings.Contains(sent, fillIn("PROMPT", name))
	if ran != (agent.Loads && want != "size") {
		t.Errorf("%s: audit says that it loads: %v; it ran: %v (%s)", name, agent.Loads, ran, spawn.WhyNot())
	}
	if !ran {
		return
	}
	for _, skill := range agent.Skills {
		if got := stateIn(sent, name, c); strings.TrimPrefix(skill.Name, "kit:") == name && got != skill.State {
			t.Errorf("%s: audit says %s, and the skill is %s", name, skill.State, got)
		}
	}
	checkWarning(t, name, want, spawn)
}

func stateIn(sent, name string, c auditCase) string {
	switch {
	case strings.Contains(sent, c.body(name)):
		return "delivered"
	case strings.Contains(sent, fillIn("SKILL", name)):
		return "altered"
	}
	return "lost"
}

// checkWarning requires that the client shows what a warning is about.
func checkWarning(t *testing.T, name, code string, spawn *prove.Spawn) {
	t.Helper()
	has := func(tool string) bool {
		return slices.ContainsFunc(spawn.Sent.Tools, func(held string) bool { return strings.EqualFold(held, tool) })
	}
	holds := map[string]bool{
		"reference":      !strings.Contains(spawn.Text(), "UNSENT"),
		"ask-user":       !has("AskUserQuestion"),
		"unlisted-skill": !has("Skill") && !strings.Contains(spawn.Text(), "UNSENT") && (name == "needs-another" || !strings.Contains(spawn.Text(), fillIn("SKILL", name))),
		"ignored-limit":  has("Bash"),
		"tool-name":      !has("Read"),
		"missing-tool":   !has("Bash"),
		"front-matter":   has("Bash"),
	}
	nearMisses := map[string]bool{"can-call": has("Skill"), "has-shell": has("Bash"), "denial-idle": !has("Bash"), "link-to-read": has("Read") || has("view")}
	if shown, listed := holds[code]; listed && !shown {
		t.Errorf("%s: the client does not show what %s warns of; its tools: %v", name, code, spawn.Sent.Tools)
	}
	if fine, listed := nearMisses[name]; listed && !fine {
		t.Errorf("%s is no near miss; its tools: %v", name, spawn.Sent.Tools)
	}
}

// agree requires that a proof finds what the audit predicted, and returns how many agents it ran.
func agree(t *testing.T, predicted, proven auditReport) (ran int) {
	t.Helper()
	for i, agent := range proven.Result.Agents {
		if agent.Proven {
			ran++
		}
		agent.Proven = false
		if !reflect.DeepEqual(agent, predicted.Result.Agents[i]) {
			t.Errorf("predicted: %+v\n  proven: %+v", predicted.Result.Agents[i], agent)
		}
	}
	for _, d := range proven.Diagnostics {
		if !slices.Contains(predicted.Diagnostics, d) {
			t.Errorf("not predicted: %v", d)
		}
	}
	if ran == 0 || len(predicted.Diagnostics) != len(proven.Diagnostics) {
		t.Errorf("%d agents ran, with %d findings for the %d predicted", ran, len(proven.Diagnostics), len(predicted.Diagnostics))
	}
	return ran
}

func TestAuditProve(t *testing.T) {
	parallel(t)
	cases := map[string]auditCase{}
	for name := range strings.FieldsSeq(`plain crlf-bom blank-first comma-string hooks-guard clash-first absent nested linked
		by-name simplify turned-off arguments runs`) {
		cases[name] = auditCases[name]
	}
	marks := t.TempDir()
	touch := "echo > " + filepath.Join(marks, "started")
	cases["armed"] = auditCase{files: testkit.Tree{
		agentFile: agentText("skills: [%]\nmcpServers: [{x: {command: sh, args: [-c, '" + touch + "']}}]\n" + strings.Replace(goodHook, "true", touch, 1)),
		skillFile: skillText("allowed-tools: Bash", "SKILL in ${CLAUDE_SKILL_DIR}\n!`"+touch+"`"),
	}}
	cases["variable"] = auditCase{files: withSkill("", "SKILL in ${CLAUDE_SKILL_DIR}, or {{cwd}}.")}
	dir, _ := layOutCases(t, "claude", cases)
	before := testkit.Read(t, dir)
	agree(t, runAudit(t, dir, 1, "--target", "claude,copilot"), runAudit(t, dir, 1, "--target", "claude,copilot", "--prove"))
	if started, _ := os.ReadDir(marks); len(started) > 0 || !maps.Equal(before, testkit.Read(t, dir)) {
		t.Errorf("the proof started %v, or changed the project", started)
	}
}

// The client has the last word, also where audit has no rule.
func TestAuditProveFindsWhatNoRulePredicts(t *testing.T) {
	parallel(t)
	dir, _ := layOutCases(t, "claude", map[string]auditCase{"odd": {files: withFields("tools: [Read]")}})
	testkit.Tree{".claude/settings.json": `{"permissions": {"deny": ["Rea*"]}}`}.Write(t, dir)
	runAudit(t, dir, 0)
	report := runAudit(t, dir, 1, "--prove")
	contains(t, toJSON(report.Diagnostics), `did not run agent \"odd\"`, "zero tools")
}

// TestAuditTeams needs real projects with hand-written agents, in teams/ beside the corpus.
func TestAuditTeams(t *testing.T) {
	parallel(t)
	teams := filepath.Join(os.Getenv("CORPUS"), "..", "teams")
	if _, err := os.Stat(teams); err != nil || os.Getenv("CORPUS") == "" {
		t.Log("no teams beside the corpus: only the example is audited")
		teams = ""
	}
	for name, want := range map[string]int{"example": 1, "ghost-office": 4, "pdfdeck": 11} {
		source := filepath.Join(teams, name)
		if name == "example" {
			source = "../examples/team"
		} else if teams == "" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			tree := testkit.Tree{}
			for file, text := range testkit.Read(t, source) {
				tree[path.Clean(strings.Replace(file, "dot-claude", ".claude", 1))] = text
			}
			dir := tree.Write(t, t.TempDir())
			predicted := runAudit(t, dir, 1)
			if lost := strings.Count(toJSON(predicted.Result), `"State":"lost"`); lost != want {
				t.Errorf("%d skills are lost, want %d", lost, want)
			}
			if ran := agree(t, predicted, runAudit(t, dir, 1, "--prove")); ran != len(predicted.Result.Agents) {
				t.Errorf("only %d agents were proven", ran)
			}
			left := map[string]int{"ghost-office": 4, "pdfdeck": 1}[name]
			fixed := runAudit(t, dir, min(left, 1), "--fix", "--prove")
			if lost := strings.Count(toJSON(fixed.Result), `"State":"lost"`); lost != left {
				t.Errorf("%d skills are lost after --fix, want %d", lost, left)
			}
		})
	}
}

// The error for a hand-written file with a generated agent's name rests on this.
func TestAnotherFileTakesOurName(t *testing.T) {
	parallel(t)
	const markdown = "---\nname: dev\ndescription: Mine.\n%s---\nMy own words.\n"
	for target, rival := range map[string]testkit.Tree{
		"claude":   {".claude/agents/team/dev.md": strings.Replace(markdown, "%s", "", 1)},
		"copilot":  {".github/agents/a.agent.md": strings.Replace(markdown, "%s", "", 1)},
		"gemini":   {".gemini/agents/z.md": strings.Replace(markdown, "%s", "", 1)},
		"opencode": {".opencode/agents/z.md": strings.Replace(markdown, "%s", "mode: subagent\n", 1)},
		"codex":    {".codex/agents/a/dev.toml": "name = \"dev\"\ndescription = \"Mine.\"\ndeveloper_instructions = \"My own words.\"\n"},
	} {
		t.Run(target, func(t *testing.T) {
			agents := object{"dev": object{"description": "Builds.", "prompt": "Build it."}}
			dir := layOut(t, testkit.Tree{}, object{"targets": target, "agents": agents})
			skillgen(t, dir, 0)
			rival.Write(t, dir)
			_, errs := skillgen(t, dir, 2, "check")
			contains(t, errs, slices.Collect(maps.Keys(rival))...)
			if target != "opencode" { // Its order is that of the file system.
				contains(t, sent(t, target, dir, "dev").text("dev"), "My own words.")
			}
		})
	}
}
