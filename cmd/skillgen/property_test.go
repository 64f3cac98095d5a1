package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/internal/testkit"
)

// awkwardText is text that means something to a diff, to YAML or to skillgen.
var awkwardText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"\n", "\n", "\nsame\n", " ", "word", ": ", " #", "---", "\n---\n", `"`, "'", `\`, "é🤖", "\u2028", "\t", "```", "$x", "-- a/x", "++ b/x", "@@",
	"\n\\ No newline at end of file", "<!-- skillgen:end -->", "skillgen:digest 0123456789abcdef", "Receipt: a/b@12345678",
}), 0, 12), func(parts []string) string { return "A" + strings.Join(parts, "") + "z" })

func TestAnyDescriptionSurvivesFrontMatter(t *testing.T) {
	isolateState(t)
	dir := sampleTree(t).Write(t, t.TempDir())
	testkit.CheckSeeded(t, "40", func(rt *rapid.T) {
		want := awkwardText.Draw(rt, "description")
		quoted, _ := json.Marshal(want)
		testkit.Tree{sampleConfig: fmt.Sprintf("targets: [claude, copilot, gemini, opencode]\nagents: {a: {description: %s, tiles: lamps, echo: off}}", quoted)}.Write(t, dir)
		tree := generatedTree(t, dir)
		for _, name := range []string{".claude/agents/a.md", ".github/agents/a.agent.md", ".gemini/agents/a.md", ".opencode/agents/a.md"} {
			// Clients end front matter at the first three hyphens, wherever they stand.
			front, _, _ := strings.Cut(strings.TrimPrefix(tree[name], "---\n"), "---")
			var got struct{ Description string }
			if err := yaml.Unmarshal([]byte(front), &got); err != nil || got.Description != want {
				rt.Fatalf("%s has the description %q, with the error %v", name, got.Description, err)
			}
		}
	})
}

// meddle changes one thing in a project, as its people and their tools do.
func meddle(rt *rapid.T, t *testing.T, dir string) {
	tree, inputs := testkit.Read(t, dir), sampleTree(t)
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(rt, "choice") }
	outputs := slices.DeleteFunc(slices.Sorted(maps.Keys(tree)), func(name string) bool { return inputs[name] != "" })
	name := pick(append(outputs, sampleBlock)...)
	content := tree[name]
	switch pick("piece", "piece", "configuration", "configuration", "delete", "CRLF", "no last newline", "edit", "block", "settings") {
	case "piece":
		name, content = pick(sampleRule, sampleSkill), awkwardText.Draw(rt, "text")
	case "configuration":
		name, content = sampleConfig, fmt.Sprintf("agents: {%s: {description: D., tiles: [%s]}}\ntargets: {%s}\n%s", pick("a", "vision"), pick("camera", "camera, lamps"),
			pick("claude: {hooks: true}, copilot: {hooks: true}", "claude: {inline: true}", "copilot: {}, go: {out: mon café/é a.go}", "go: {out: é/b.go}"),
			pick("", "always: {rules: privacy}", "hook_command: go tool skillgen"))
	case "delete":
		if tree[name] != "" {
			testkit.Must(t, os.Remove(filepath.Join(dir, name)))
		}
		return
	case "CRLF":
		content = strings.ReplaceAll(strings.ReplaceAll(content, "\r", ""), "\n", "\r\n")
	case "no last newline":
		content = strings.TrimRight(content, "\r\n")
	case "edit":
		content = strings.Replace(content, "\n", "\n \n", 3)
	case "block":
		name, content = sampleBlock, pick("", "Mine.", "Mine.\r\n", "\uFEFFMine.\n\n")
	case "settings":
		name, content = sampleSettings, pick("", "{}", "{\r\n\t\"model\": \"x\", // Mine.\r\n}")
	}
	testkit.Tree{name: content}.Write(t, dir)
}

// Whatever has happened to a project: check passes exactly when generate would
// change nothing, its diff is what generate writes, and a second run is idle.
func TestCheckAndGenerateAgree(t *testing.T) {
	isolateState(t)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1") // core.autocrlf would change what git writes.
	_, noGit := exec.LookPath("git")
	seen := map[int]int{}
	testkit.CheckSeeded(t, "30", func(rt *rapid.T) {
		dir := sampleTree(t).Write(t, t.TempDir())
		for range 4 {
			for range rapid.IntRange(0, 3).Draw(rt, "changes") {
				meddle(rt, t, dir)
			}
			before := testkit.Read(t, dir)
			check := runHere(dir, "check")
			if names := testkit.Differing(before, testkit.Read(t, dir)); names != nil {
				rt.Fatalf("check changed %q", names)
			}
			generate := runHere(dir)
			if generate.status != 0 {
				if check.status == 0 || testkit.Differing(before, testkit.Read(t, dir)) != nil || !strings.Contains(generate.stderr, "--force") {
					rt.Fatalf("check gave %+v, and generate %+v", check, generate)
				}
				generate = runHere(dir, "--force")
			}
			after := testkit.Read(t, dir)
			if changed := testkit.Differing(before, after); generate.status != 0 || check.status != min(len(changed), 1) {
				rt.Fatalf("check gave %+v, and generate %+v, which changed %q", check, generate, changed)
			}
			if seen[check.status]++; check.status == 1 && noGit == nil {
				patched, err := gitApply(t, before, rapid.SampledFrom([]string{".", "apps/mon café"}).Draw(rt, "folder"), check.stdout)
				if names := testkit.Differing(patched, after); err != nil || names != nil {
					rt.Fatalf("the diff gives another %q, with the error %v:\n%s", names, err, check.stdout)
				}
			}
			if again := runHere(dir); !strings.HasPrefix(again.stdout, "up to date") || testkit.Differing(after, testkit.Read(t, dir)) != nil {
				rt.Fatalf("a second run gave %+v", again)
			}
			if audit := runHere(dir, "check", "--no-tiles"); audit.status != 0 {
				rt.Fatalf("after generate, check --no-tiles gave %+v", audit)
			}
		}
	})
	if seen[0] == 0 || seen[1] == 0 {
		t.Errorf("check's statuses were %v, so one side went untested", seen)
	}
}

// gitApply patches a copy of tree that is in a folder of a repository.
func gitApply(t *testing.T, tree testkit.Tree, folder, diff string) (testkit.Tree, error) {
	repo := testkit.Tree{".git/HEAD": "ref: refs/heads/main\n", ".git/objects/keep": "", ".git/refs/keep": ""}.Write(t, t.TempDir())
	cmd := exec.Command("git", "-c", "core.autocrlf=false", "apply")
	cmd.Dir, cmd.Stdin = tree.Write(t, filepath.Join(repo, folder)), strings.NewReader(diff)
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, out)
	}
	return testkit.Read(t, cmd.Dir), err
}
