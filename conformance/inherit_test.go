//go:build conformance

package conformance

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

var (
	clientTargets = []string{"claude", "copilot", "codex", "gemini", "opencode"}
	canaryPattern = regexp.MustCompile(`canary-[a-z0-9]+`)
)

// surroundedProject has every kind of instruction file, each with one canary, and one
// hand-written agent for each of Claude Code and Copilot.
func surroundedProject() testkit.Tree {
	skill := func(name, fields string) string {
		return "---\nname: " + name + "\ndescription: Does canary-" + name + ".\n" + fields + "---\nThe steps.\n"
	}
	return testkit.Tree{
		"skillgen.yaml": "adopt: [.claude/agents, .github/agents/theirs.agent.md]\nallow: [untranslated]\n" +
			"targets: [" + strings.Join(clientTargets, ", ") + "]\n",
		".claude/agents/ours.md":         "---\nname: ours\ndescription: Works.\n---\nYou work.\n",
		".github/agents/theirs.agent.md": "---\nname: theirs\ndescription: Works.\n---\nYou work too.\n",

		".gitignore":        "CLAUDE.local.md\nnotes.md\n",
		"CLAUDE.local.md":   "canary-personal1\n",
		"notes.md":          "canary-personal2\n",
		"CLAUDE.md":         "canary-claude <T> & 'x'\n\n@docs/one.md and **@docs/bold.md** and @notes.md and @nowhere.md\n\n`@docs/quoted.md`\n",
		"docs/one.md":       "canary-hop1\n@two.md\n@../CLAUDE.md\n",
		"docs/two.md":       "canary-hop2\n@three.md\n",
		"docs/three.md":     "canary-hop3 ${HOME}\n@four.md\n",
		"docs/four.md":      "canary-hop4 {{cwd}}\n@five.md\n",
		"docs/five.md":      "canary-hop5\n",
		"docs/bold.md":      "canary-bold\n",
		"docs/quoted.md":    "canary-quoted\n",
		"docs/by-rule.md":   "canary-byrule\n",
		"docs/by-scoped.md": "canary-byscoped\n",
		".claude/CLAUDE.md": "canary-dotclaude\n",
		"AGENTS.md":         "canary-agents\n",
		"GEMINI.md":         "canary-gemini\n",

		".claude/rules/plain.md":      "canary-plain\n@../../docs/by-rule.md\n",
		".claude/rules/deep/all.md":   "---\npaths: [\"**\"]\n---\ncanary-allpaths\n",
		".claude/rules/any.md":        "---\npaths: **/*\n---\ncanary-anyfile\n",
		".claude/rules/scoped.md":     "---\npaths: [\"sub/**/*.ts\"]\n---\ncanary-scoped\n@../../docs/by-scoped.md\n",
		"sub/CLAUDE.md":               "canary-subclaude\n@imported.md\n",
		"sub/imported.md":             "canary-subimport\n",
		"sub/.claude/CLAUDE.md":       "canary-subdotclaude\n",
		"sub/.claude/rules/nested.md": "canary-subrule\n",
		"sub/AGENTS.md":               "canary-subagents\n",
		"sub/code.ts":                 "export {}\n",

		".github/copilot-instructions.md":             "canary-copilot\n",
		".github/instructions/all.instructions.md":    "---\napplyTo: \"**\"\n---\ncanary-applyall\n",
		".github/instructions/star.instructions.md":   "---\napplyTo: \"*\"\n---\ncanary-applystar\n",
		".github/instructions/narrow.instructions.md": "---\napplyTo: \"sub/**/*.ts\"\n---\ncanary-applynarrow\n",
		".github/instructions/manual.instructions.md": "---\ndescription: For releases.\n---\ncanary-applynone\n",

		".claude/skills/skill1/SKILL.md":     skill("skill1", ""),
		".github/skills/skill2/SKILL.md":     skill("skill2", ""),
		".agents/skills/skill3/SKILL.md":     skill("skill3", ""),
		".claude/skills/hidden/SKILL.md":     skill("hidden", "disable-model-invocation: true\n"),
		".claude/commands/command.md":        "---\ndescription: Does canary-command.\n---\nThe steps.\n",
		"sub/.claude/skills/skill4/SKILL.md": skill("skill4", ""),
	}
}

// canariesIn returns the canaries that are in sent, or in a file whose path is there.
func canariesIn(tree testkit.Tree, sent string, byPath bool) map[string]bool {
	found := map[string]bool{}
	for _, canary := range canaryPattern.FindAllString(sent, -1) {
		found[canary] = true
	}
	for name, content := range tree {
		// A list gives a path in backticks, in a tag or in a table. "@path" is no list.
		listed := regexp.MustCompile("(?:- `|\\| '?|/)" + regexp.QuoteMeta(name) + "(?:`|</|'? \\||\\))")
		if byPath && (strings.Contains(name, "/") || strings.Contains(sent, "- `"+name)) && listed.MatchString(sent) {
			found[canaryPattern.FindString(content)] = true
		}
	}
	delete(found, "")
	return found
}

// afterReading returns all that Claude Code has sent an agent, once that has read sub/code.ts.
func afterReading(t *testing.T, dir, agent string) (sent string) {
	run := client("claude", dir)
	spawn := &prove.Spawn{Agent: agent, Work: func(r *mock.Request) []mock.Call {
		isFirst := sent == ""
		sent = r.Text()
		if isFirst {
			return []mock.Call{run.Client.Read.Call(filepath.Join(dir, "sub", "code.ts"), 1, 1)}
		}
		return nil
	}}
	testkit.Must(t, run.Delegate(t.Context(), []*prove.Spawn{spawn}))
	return sent
}

func TestCopiesGetWhatOriginalsGet(t *testing.T) {
	parallel(t)
	onlyAgentsFile := surroundedProject()
	maps.DeleteFunc(onlyAgentsFile, func(name, _ string) bool { return strings.Contains(name, "CLAUDE.") })
	for name, tree := range map[string]testkit.Tree{"every kind": surroundedProject(), "no CLAUDE.md": onlyAgentsFile} {
		t.Run(name, func(t *testing.T) { testCopies(t, tree) })
	}
}

func TestCopiesFollowClaudeSettings(t *testing.T) {
	parallel(t)
	for name, settings := range map[string]string{
		"some files":      `{"claudeMdExcludes": ["**/docs/two.md", "**/rules/{plain,scoped}.md", "**/sub/.claude/**", "**/sub", "CLAUDE.md"]}`,
		"a link's target": `{"claudeMdExcludes": ["**/shared/**"]}`,
		"all CLAUDE.md":   `{"claudeMdExcludes": ["**/CLAUDE*.md"]}`,
		"skills":          `{"skillOverrides": {"skill1": "off", "skill4": "off", "command": "user-invocable-only"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			tree := surroundedProject()
			tree[".claude/settings.json"], tree["shared/rule.md"] = settings, "canary-linked\n"
			tree["skillgen.yaml"] = "adopt: [.claude/agents, .github/agents]\nallow: [untranslated]\ntargets: [claude, gemini]\n"
			dir := tree.Write(t, t.TempDir())
			testkit.Must(t, os.Symlink("../../shared/rule.md", filepath.Join(dir, ".claude/rules/linked.md")))
			succeed(t, exec.Command("git", "init", "--quiet", dir))
			skillgen(t, dir, 0, "--strict")

			// Gemini reads none of these files by itself, so the copy's file has all that it gets.
			original := canariesIn(tree, afterReading(t, dir, "ours"), false)
			copied := canariesIn(tree, testkit.Read(t, dir)[".gemini/agents/ours.md"], true)
			maps.DeleteFunc(original, func(canary string, _ bool) bool { return strings.HasPrefix(canary, "canary-personal") })
			if !maps.Equal(original, copied) {
				t.Errorf("the original gets %q, and its copy %q", slices.Sorted(maps.Keys(original)), slices.Sorted(maps.Keys(copied)))
			}
			// The settings are not Copilot's, so a copy of its agent still gets these.
			theirs := canariesIn(tree, afterReading(t, dir, "theirs"), true)
			for _, canary := range []string{"canary-claude", "canary-plain", "canary-scoped", "canary-linked", "canary-skill1"} {
				if !theirs[canary] {
					t.Errorf("the copy in Claude Code lacks %s", canary)
				}
			}
		})
	}
}

func testCopies(t *testing.T, tree testkit.Tree) {
	dir := tree.Write(t, t.TempDir())
	succeed(t, exec.Command("git", "init", "--quiet", dir))
	skillgen(t, dir, 0, "--strict")
	for name, content := range testkit.Read(t, dir) {
		if tree[name] == "" && strings.Contains(content, "canary-personal") {
			t.Errorf("%s has a personal file's text", name)
		}
	}

	// The oracle is what the real clients give the originals.
	editor := openEditor(t, dir, nil).spawn(t, "ours", "theirs").text(t)
	wanted := map[string]map[string]bool{
		"ours":   canariesIn(tree, afterReading(t, dir, "ours"), false),
		"theirs": canariesIn(tree, editor("theirs"), true),
	}
	for agent, canaries := range wanted {
		maps.DeleteFunc(canaries, func(canary string, _ bool) bool { return strings.HasPrefix(canary, "canary-personal") })
		t.Logf("the original %s gets %q", agent, slices.Sorted(maps.Keys(canaries)))
		if len(canaries) < 9 {
			t.Fatalf("%s gets too few to judge by", agent)
		}
	}
	check := func(where, agent, sent string) {
		got := canariesIn(tree, sent, true)
		for canary := range wanted[agent] {
			if !got[canary] {
				t.Errorf("%s: %s lacks %s", where, agent, canary)
			}
		}
		for _, canary := range []string{"canary-hop5", "canary-quoted"} {
			if where != "copilot" && got[canary] { // The CLI follows more imports by itself.
				t.Errorf("%s: %s has %s, which no original gets", where, agent, canary)
			}
		}
	}
	// In VS Code, "*" and "**/*" are no scope: the text itself arrives at the start.
	contains(t, editor("theirs"), "canary-applystar", "canary-anyfile")
	contains(t, sent(t, "claude", dir, "theirs").text("theirs"), "canary-applystar", "canary-anyfile")
	check("VS Code", "ours", editor("ours"))
	check("claude", "theirs", afterReading(t, dir, "theirs"))
	check("copilot", "ours", sent(t, "copilot", dir, "ours").text("ours"))
	for _, target := range clientTargets[2:] {
		for agent, request := range sent(t, target, dir, "ours", "theirs") {
			check(target, agent, request.Text())
			if strings.Contains(request.Text(), "canary-personal") {
				t.Errorf("%s: %s has a personal file's text", target, agent)
			}
		}
	}

	stdout, _ := skillgen(t, dir, 0, "prove")
	if proofs := strings.Count(stdout, "inherited file"); proofs != 8 {
		t.Errorf("%d proofs of inherited text, want 8:\n%s", proofs, stdout)
	}
}

func TestProveMissesInheritedText(t *testing.T) {
	parallel(t)
	dir := surroundedProject().Write(t, t.TempDir())
	skillgen(t, dir, 0)
	const copied = ".github/agents/ours.agent.md"
	damage := strings.NewReplacer("include-custom-instructions: true\n", "", "@three.md", "@none.md")
	testkit.Tree{copied: damage.Replace(readFile(t, dir, copied))}.Write(t, dir)
	stdout, stderr := skillgen(t, dir, 1, "prove", "--target", "copilot")
	contains(t, stdout+stderr, `CLAUDE.md:1:1: copilot: agent "ours": CLAUDE.md is missing`, `docs/two.md:2:2: copilot: agent "ours": docs/two.md is altered`)
}
