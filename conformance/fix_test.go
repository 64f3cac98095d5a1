//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

// fixable are the cases in which a client loses the agent, its skill or a tool until --fix has run.
var fixable = map[string]string{
	"claude": `upper-ending blank-first title-first fenced closed-by-a-gap html-comment no-name inner-quotes examples unindented
		dashes dashes-quoted hooks-list tools-unknown tools-all-words tools-none-word tools-one-known singular-key
		nested nested-by-path lower-case flat-file respelt simplify tools-long stray-hook-names inner-colon like-a-command`,
	"copilot": `upper-ending blank-first title-first fenced closed-by-a-gap html-comment colon bracket inner-quotes examples
		same-twice tabs comma-string comma-item hooks-list servers-list switch-text model-empty instructions-text singular-key
		lower-case respelt by-folder skill-colon skill-hint hidden-word servers-named inner-colon`,
}

func TestFixesWorkInTheClients(t *testing.T) {
	parallel(t)
	for target, list := range fixable {
		t.Run(target, func(t *testing.T) {
			cases := map[string]auditCase{"plain": auditCases["plain"]}
			for name := range strings.FieldsSeq(list) {
				cases[name] = auditCases[name]
			}
			dir, names := layOutCases(t, target, cases)
			isWhole := func(name string, spawn *prove.Spawn) bool {
				agent := cases[name].files[agentFile]
				needsSkill := strings.Contains(agent, "skill")
				return strings.Contains(spawn.Text(), fillIn("PROMPT", name)) &&
					(!needsSkill || strings.Contains(spawn.Text(), fillIn("SKILL", name))) &&
					(name != "tools-one-known" || slices.Contains(spawn.Sent.Tools, "Read"))
			}
			for i, spawn := range spawned(t, target, dir, names...) {
				if isWhole(names[i], spawn) != (names[i] == "plain") {
					t.Errorf("%s: the client shows no fault before the fix", names[i])
				}
			}
			skillgen(t, dir, 0, "audit", "--fix", "--target", target)
			for i, spawn := range spawned(t, target, dir, names...) {
				if !isWhole(names[i], spawn) {
					t.Errorf("%s is not whole after the fix: %s", names[i], spawn.WhyNot())
				}
			}
		})
	}
}

func TestFixOpensFrontMatter(t *testing.T) {
	parallel(t)
	for target, file := range map[string]string{"claude": agentFile, "copilot": copilotFile} {
		t.Run(target, func(t *testing.T) {
			dir, names := layOutCases(t, target, map[string]auditCase{
				"two":      {files: testkit.Tree{file: agentText("tools: [Read]")[1:]}},
				"four":     {files: testkit.Tree{file: strings.ReplaceAll(agentText("tools: [Read]"), "---", "----")}},
				"em":       {files: testkit.Tree{file: strings.ReplaceAll(agentText("tools: [Read]"), "---", "—")}},
				"indented": {files: testkit.Tree{file: "  " + strings.ReplaceAll(agentText("tools: [Read]"), "\n", "\n  ")}},
			})
			for _, runs := range []bool{false, true} {
				for _, spawn := range spawned(t, target, dir, names...) {
					if (spawn.Sent != nil) != runs {
						t.Errorf("%s ran: %v, want %v", spawn.Agent, !runs, runs)
					}
				}
				skillgen(t, dir, 0, "audit", "--fix", "--target", target)
			}
		})
	}
}

func TestFixRestoresALimit(t *testing.T) {
	parallel(t)
	cases := map[string]auditCase{"tools-capital": auditCases["tools-capital"], "denial-lower": auditCases["denial-lower"]}
	dir, names := layOutCases(t, "claude", cases)
	for _, hasShell := range []bool{true, false} {
		for agent, request := range sent(t, "claude", dir, names...) {
			if slices.Contains(request.Tools, "Bash") != hasShell {
				t.Errorf("%s has %q", agent, request.Tools)
			}
		}
		skillgen(t, dir, 0, "audit", "--fix")
	}
}

func TestCopilotAgentsAndTheProjectsInstructions(t *testing.T) {
	parallel(t)
	dir := layOut(t, testkit.Tree{
		"AGENTS.md":                        "CANARY\n",
		".github/agents/plain.agent.md":    fillIn(agentText(""), "plain"),
		".github/agents/asks.agent.md":     fillIn(agentText("include-custom-instructions: true"), "asks"),
		".github/agents/declines.agent.md": fillIn(agentText("include-custom-instructions: false"), "declines"),
	}, nil)
	testkit.Must(t, os.Remove(filepath.Join(dir, "skillgen.yaml")))
	check := func(want map[string]bool) {
		for agent, request := range sent(t, "copilot", dir, "plain", "asks", "declines") {
			if got := strings.Contains(request.Text(), "CANARY"); got != want[agent] {
				t.Errorf("%s has the instructions: %v", agent, got)
			}
		}
	}
	check(map[string]bool{"asks": true})
	if found := runAudit(t, dir, 0).Diagnostics; len(found) != 1 || found[0].File != ".github/agents/plain.agent.md" {
		t.Errorf("audit finds %v", found)
	}
	skillgen(t, dir, 0, "audit", "--fix", "--strict")
	check(map[string]bool{"asks": true, "plain": true})
}
