//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/testkit"
)

// awkwardRule returns about size bytes of the text that clients are known to trip over.
func awkwardRule(t *testing.T, size int) string {
	t.Helper()
	var all string
	awkward := testkit.Read(t, "../golden/awkward/input")
	for _, name := range slices.Sorted(maps.Keys(awkward)) {
		if strings.HasSuffix(name, ".md") {
			all += frontMatter.ReplaceAllString(strings.ReplaceAll(awkward[name], "\r", ""), "")
		}
	}
	all = receiptLine.ReplaceAllString(all, "") // The mock would echo one.
	all += "\n<T> && 'x' \"y\" \\n {{cwd}} #tool:read 日本語 🙂\n"
	rule := "Start of the rule.\n"
	for i := 0; len(rule)+len(all) < size; i++ {
		rule += fmt.Sprintf("Part %d.\n%s", i, all)
	}
	return rule + strings.Repeat("x", size-len(rule)) + "End of the rule."
}

const (
	inPlace        = "Code Checker"
	copilotInPlace = "Native Helper"
)

// handedOver generates a project in which hooks hand rule to built-in agents and to one
// in place on each target. Copilot's block is off, since VS Code would give that too.
func handedOver(t *testing.T, rule string) (dir string) {
	t.Helper()
	originals := testkit.Tree{
		"docs/rule.md":                   rule,
		".claude/agents/checker.md":      "---\nname: " + inPlace + "\ndescription: Checks.\nskills: [hidden]\n---\nOwn prompt.\n",
		".claude/skills/hidden/SKILL.md": "---\nname: hidden\ndescription: D\ndisable-model-invocation: true\n---\nHidden steps.\n",
		".github/agents/native.agent.md": "---\nname: " + copilotInPlace + "\ndescription: Helps.\n---\nOwn prompt.\n",
	}
	dir = layOut(t, originals, object{
		"adopt":  []string{".claude/agents", ".github/agents"},
		"always": object{"rules": "./docs/rule.md"},
		"agents": object{"code-checker": object{"targets": "claude"}, "native-helper": object{"targets": "copilot"}},
		"targets": object{
			"claude":  object{"hooks": true, "built_in": []string{"Explore", "Plan", "general-purpose"}},
			"copilot": object{"hooks": true, "instructions": false, "built_in": []string{"explore", "task", "code-review", "general-purpose"}},
		},
	})
	skillgen(t, dir, 0, "--strict")
	for name, text := range originals {
		if readFile(t, dir, name) != text {
			t.Errorf("%s has changed", name)
		}
	}
	return dir
}

func TestHooksDeliver(t *testing.T) {
	parallel(t)
	rule := awkwardRule(t, 30_000)
	dir := handedOver(t, rule)
	for target, agents := range map[string][]string{"claude": {"Explore", inPlace}, "copilot": {"explore", copilotInPlace}} {
		for _, agent := range agents {
			for _, background := range []bool{false, true} {
				t.Run(fmt.Sprint(target, "/", agent, "/background=", background), func(t *testing.T) {
					hookCase{agent: agent, background: background, replies: echoesRight, turns: 1, getsOnce: rule}.inClient(t, target, dir)
					hookCase{agent: agent, background: background, replies: echoesWrong, turns: 2, told: "missing project/docs"}.inClient(t, target, dir)
				})
			}
		}
	}
	hookCase{agent: inPlace, replies: echoesRight, turns: 1, getsOnce: "Hidden steps."}.inClient(t, "claude", dir)
}

func TestHooksDeliverInVSCode(t *testing.T) {
	rule := awkwardRule(t, 99_000)
	e := openEditor(t, handedOver(t, rule), nil)
	hookCase{agent: copilotInPlace, replies: echoesRight, turns: 1, getsOnce: rule}.inEditor(t, e)
	hookCase{agent: copilotInPlace, replies: echoesWrong, turns: 1, told: "missing project/docs"}.inEditor(t, e)
}

func TestAnotherHookDisplacesOurs(t *testing.T) {
	parallel(t)
	dir := handedOver(t, "Be kind.")
	// Which of two such hooks counts varies, so the other one stands in for ours here.
	answer := toJSON(object{"hookSpecificOutput": object{"hookEventName": "PreToolUse", "updatedInput": object{
		"description": "proof", "subagent_type": "Explore", "prompt": hookTask, "run_in_background": false,
	}}})
	other := toJSON("echo '" + answer + "'")
	testkit.Tree{claudeSettings: strings.Replace(readFile(t, dir, claudeSettings), `"skillgen hook claude; exit 0"`, other, 1)}.Write(t, dir)
	hookCase{agent: "Explore", replies: []string{"Done."}, turns: 2, told: "another hook of the same event"}.inClient(t, "claude", dir)
}

func TestWithoutSkillgenAgentsRunAsBefore(t *testing.T) {
	parallel(t)
	dir, bin := handedOver(t, "Be kind."), t.TempDir()
	for _, name := range []string{"sh", "bash", "git"} {
		testkit.Must(t, os.Symlink(pinned(name), filepath.Join(bin, name)))
	}
	for target, agent := range map[string]string{"claude": inPlace, "copilot": copilotInPlace} {
		hookCase{agent: agent, env: []string{"PATH=" + bin}, replies: []string{"Done."}, turns: 1, getsOnce: "Own prompt."}.inClient(t, target, dir)
	}
}

func TestProveRunsOnlyOurHook(t *testing.T) {
	parallel(t)
	dir, marks := handedOver(t, awkwardRule(t, 99_000)), t.TempDir()
	theirs := object{"type": "command", "command": "echo > " + filepath.Join(marks, "started")}
	testkit.Tree{
		".claude/settings.local.json": toJSON(object{"hooks": object{"PreToolUse": []object{{"hooks": []object{theirs}}}}}),
		".github/hooks/theirs.json":   toJSON(object{"version": 1, "hooks": object{"SubagentStart": []object{theirs}}}),
		".claude/agents/checker.md": strings.Replace(readFile(t, dir, ".claude/agents/checker.md"), "skills:",
			"hooks: "+toJSON(object{"Stop": []object{{"hooks": []object{theirs}}}})+"\nskills:", 1),
	}.Write(t, dir)
	stdout, _ := skillgen(t, dir, 0, "prove", "--format", "json")
	var printed struct{ Result report.Proved }
	testkit.Must(t, json.Unmarshal([]byte(stdout), &printed))
	if started, _ := os.ReadDir(marks); len(started) > 0 || len(printed.Result.Results) != 9 {
		t.Errorf("the proof started %v, and gives:\n%s", started, stdout)
	}

	testkit.Must(t, os.Remove(filepath.Join(dir, ".github/handoff/task.txt")))
	stdout, stderr := skillgen(t, dir, 1, "prove", "--target", "copilot")
	contains(t, stdout+stderr, `agent "task": project/docs/rule is missing`)
}

func TestTheLargestTextThatClaudesHookCarries(t *testing.T) {
	parallel(t)
	rule := awkwardRule(t, 999_000)
	dir := layOut(t, testkit.Tree{"docs/rule.md": rule}, object{
		"always": object{"rules": "./docs/rule.md"}, "targets": object{"claude": object{"hooks": true, "built_in": "Explore"}},
	})
	skillgen(t, dir, 0)
	hookCase{agent: "Explore", replies: echoesRight, turns: 1, getsOnce: rule}.inClient(t, "claude", dir)
}
