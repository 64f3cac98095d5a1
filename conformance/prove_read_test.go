//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/testkit"
)

// fileStates runs `skillgen prove`, and returns the state of each file that the
// agents were to open, by "target agent path".
func fileStates(t *testing.T, dir string, status int) map[string]string {
	t.Helper()
	var report struct {
		Result struct {
			Results []struct {
				Agent, Target string
				Files         []struct{ Path, State string }
			}
		}
	}
	out, _ := skillgen(t, dir, status, "prove", "--format", "json")
	testkit.Must(t, json.Unmarshal([]byte(out), &report))
	states := map[string]string{}
	for _, proof := range report.Result.Results {
		for _, file := range proof.Files {
			states[proof.Target+" "+proof.Agent+" "+file.Path] = file.State
		}
	}
	return states
}

// library has skills that are hard on a read tool.
func library() testkit.Tree {
	var long strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&long, "%d: step %d is like no other, and it takes a line.\n", i, i*i)
	}
	return testkit.Tree{
		"skills/long/SKILL.md":       long.String(),
		"skills/saved/SKILL.md":      "\ufeff---\r\nname: saved\r\n---\r\n1\tSee refs/notes.md.  \r\n\r\n\tNo line end",
		"skills/saved/refs/notes.md": "The notes.\n",
		"skills/wide/SKILL.md":       "A line follows.\n" + strings.Repeat("word ", 1000) + "\n",
		"private/secret/SKILL.md":    "Git ignores this.\n",
		".gitignore":                 "/private\n",
	}
}

// Generation is skipped for the skills that a client cannot read, since it may
// refuse them. They change on disk afterwards, and their index stays true.
func TestProveReads(t *testing.T) {
	parallel(t)
	tree, harmless := library(), library()
	harmless["skills/wide/SKILL.md"], harmless[".gitignore"] = "A line follows.\n", ""
	p := generate(t, harmless, object{"sources": []string{"skills", "private"}, "targets": allClients, "agents": object{
		"reader": object{"description": "Reads.", "on_demand": []string{"long", "saved", "wide", "secret"}},
	}})
	tree.Write(t, p.dir)
	states := fileStates(t, p.dir, 1)
	failures := map[string]string{
		"gemini reader private/secret/SKILL.md": "refused",
		"gemini reader skills/wide/SKILL.md":    "altered",
		"opencode reader skills/wide/SKILL.md":  "altered",
	}
	delete(tree, ".gitignore")
	for _, target := range allClients {
		for path := range tree {
			key, want := target+" reader "+path, "read"
			switch {
			case target == "codex": // It has no read tool.
				want = "present"
			case failures[key] != "":
				want = failures[key]
			}
			if states[key] != want {
				t.Errorf("%s is %q, want %q", key, states[key], want)
			}
		}
	}

	testkit.Tree{".gemini/settings.json": `{"context": {"fileFiltering": {"respectGitIgnore": false}}} // Ours.`}.Write(t, p.dir)
	_, errs := skillgen(t, p.dir, 1, "prove", "--target", "gemini")
	contains(t, errs, `skills/wide/SKILL.md:2:1: gemini: agent "reader" cannot read`)
	if strings.Contains(errs, "secret") {
		t.Errorf("the project's setting was not heeded:\n%s", errs)
	}
}

func TestProveNamesALineThatCopilotMasks(t *testing.T) {
	parallel(t)
	tree := testkit.Tree{"skills/login/SKILL.md": "Send this header:\nAuthorization: Bearer your-session-token-here\n"}
	p := generate(t, tree, object{"sources": "skills", "targets": "copilot", "agents": object{
		"reads": object{"description": "Has it on demand.", "on_demand": "login"},
		"holds": object{"description": "Has it in its prompt.", "skills": "login"},
	}})
	_, errs := skillgen(t, p.dir, 1, "prove")
	contains(t, errs, `skills/login/SKILL.md:2:1: copilot: agent "reads" cannot read`, "which it takes for a secret")
	if strings.Contains(errs, "holds\"") {
		t.Errorf("a prompt is not masked:\n%s", errs)
	}
}

func TestProveReadsABundle(t *testing.T) {
	parallel(t)
	const bundled = "kit/local/private/secret/SKILL.md"
	p := generate(t, library(), object{"sources": "private", "targets": "gemini", "bundle": "kit", "agents": object{
		"reader": object{"description": "Reads what git ignores.", "on_demand": "secret"},
	}})
	if states := fileStates(t, p.dir, 0); states["gemini reader "+bundled] != "read" {
		t.Errorf("got %v", states)
	}
	testkit.Must(t, os.Remove(filepath.Join(p.dir, bundled)))
	if states := fileStates(t, p.dir, 1); states["gemini reader "+bundled] != "missing" {
		t.Errorf("got %v", states)
	}
}

func TestProveAgentsThatCannotRead(t *testing.T) {
	parallel(t)
	p := generate(t, library(), object{"sources": "skills", "targets": "claude", "agents": object{
		"blind": object{"description": "Has no read tool.", "skills": "saved", "tools": "web"},
		"hasty": object{"description": "Has one turn.", "skills": "saved", "claude": object{"maxTurns": 1}},
		"lazy":  object{"description": "Has it on demand.", "on_demand": "saved", "tools": "read"},
	}})
	const file = ".claude/agents/lazy.md"
	testkit.Tree{file: strings.Replace(readFile(t, p.dir, file), "Read", "WebFetch", 1)}.Write(t, p.dir)
	states := fileStates(t, p.dir, 1)
	for key, want := range map[string]string{
		"claude blind skills/saved/refs/notes.md": "present",
		"claude hasty skills/saved/refs/notes.md": "present",
		"claude lazy skills/saved/SKILL.md":       "refused",
	} {
		if states[key] != want {
			t.Errorf("%s is %q, want %q", key, states[key], want)
		}
	}
}

// Without a corpus, the robot's tile stands in for the large one.
func TestProveReadsALargeTileOnDemand(t *testing.T) {
	parallel(t)
	tree, tile := robot(t), "acme/lighting"
	if corpus := os.Getenv("CORPUS"); corpus != "" {
		tree, tile = testkit.Read(t, corpus), "tessl-labs/intent-integrity-kit"
	}
	p := generate(t, tree, object{"targets": []string{"claude", "copilot"}, "agents": object{
		"kit": object{"description": "Has it all.", "tiles": tile, "on_demand": tile + "/*"},
	}})
	size := utf8.RuneCountInString(readFile(t, p.dir, ".github/agents/kit.agent.md"))
	if size >= 30_000 {
		t.Errorf("Copilot's file has %d characters", size)
	}
	tiles := list(t, p.dir)
	pieces := tiles[slices.IndexFunc(tiles, func(l listedTile) bool { return l.Name == tile })].Pieces
	states, skills := fileStates(t, p.dir, 0), 0
	for _, piece := range pieces {
		if filepath.Base(piece.Path) != "SKILL.md" {
			continue
		}
		skills++
		for _, target := range []string{"claude", "copilot"} {
			if state := states[target+" kit "+piece.Path]; state != "read" {
				t.Errorf("%s on %s is %q", piece.Path, target, state)
			}
		}
	}
	if skills == 0 {
		t.Error("the tile has no skill")
	}
	t.Logf("%s: %d characters for Copilot, and each client read %d skills", tile, size, skills)
}
