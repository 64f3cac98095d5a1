//go:build conformance

package conformance

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/testkit"
)

const (
	claudeSettings = ".claude/settings.json"
	copilotHooks   = ".github/hooks/skillgen.json"
	missedAlways   = "missing acme/safety" // The hook hands it to an agent in place.
	visionSkill    = ".claude/skills/handoff-frame-skip-policy/SKILL.md"
)

var (
	echoesRight     = []string{rightEcho}
	echoesWrong     = []string{wrongEcho}
	echoesCorrected = []string{wrongEcho, rightEcho}
)

// hooked generates a project with both targets' hooks on, unless keys say otherwise.
func hooked(t *testing.T, keys object) (dir string) {
	t.Helper()
	config := object{
		"targets": object{"claude": object{"hooks": true}, "copilot": object{"hooks": true}},
		"adopt":   []string{".claude/agents/own.md", ".github/agents/native.agent.md"},
		"agents": object{
			"vision":       object{"description": "Sees.", "tiles": "vision"},
			"face--finder": object{"description": "Finds faces.", "tiles": "vision"},
			"hasty":        object{"description": "Has one turn.", "tiles": "vision", "claude": object{"maxTurns": 1}},
			"quiet":        object{"description": "Gives no echo.", "tiles": "vision", "echo": "off"},
		},
	}
	maps.Copy(config, keys)
	tree := robot(t)
	tree[".claude/agents/own.md"] = "---\nname: own\ndescription: Written by hand.\n---\nHelp.\n"
	tree[".github/agents/native.agent.md"] = "---\nname: native\ndescription: Written by hand.\n---\nHelp.\n"
	return generate(t, tree, config).dir
}

func replaceIn(t *testing.T, dir, name, old, replacement string) {
	t.Helper()
	text := readFile(t, dir, name)
	contains(t, text, old)
	testkit.Tree{name: strings.ReplaceAll(text, old, replacement)}.Write(t, dir)
}

func runHookCases(t *testing.T, target, dir string, cases map[string]hookCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { c.inClient(t, target, dir) })
	}
}

func TestHooksCheckEchoesInClaude(t *testing.T) {
	parallel(t)
	dir := hooked(t, nil)
	testkit.Tree{"skillgen.yaml": "["}.Write(t, dir) // A hook does not read it.
	runHookCases(t, "claude", dir, map[string]hookCase{
		"right":                       {replies: echoesRight, turns: 1},
		"right in the background":     {replies: echoesRight, background: true, turns: 1},
		"right after 30 KB":           {replies: []string{longReport + rightEcho}, turns: 1},
		"corrected":                   {replies: echoesCorrected, turns: 2},
		"wrong":                       {replies: echoesWrong, turns: 2, told: missedSection},
		"wrong in the background":     {replies: echoesWrong, background: true, turns: 2, told: missedSection},
		"empty in the background":     {replies: []string{""}, background: true, turns: 3, told: `"vision"`}, // The client asks once more itself.
		"out of turns":                {agent: "hasty", replies: echoesWrong, turns: 1, told: missedSection},
		"out of turns, in background": {agent: "hasty", replies: echoesWrong, background: true, turns: 1, told: missedSection},
		"an agent of the client's":    {agent: "general-purpose", replies: echoesWrong, turns: 1},
		"an agent with no receipts":   {agent: "quiet", replies: echoesWrong, turns: 1},
		"an adopted agent, at home":   {agent: "own", replies: echoesWrong, turns: 2, told: missedAlways},
		"an adopted agent, from afar": {agent: "native", replies: echoesCorrected, turns: 2},
	})
}

func TestHooksCheckEchoesInCopilot(t *testing.T) {
	parallel(t)
	dir := hooked(t, nil)
	testkit.Must(t, os.Remove(filepath.Join(dir, visionSkill))) // Only Claude Code needs it.
	runHookCases(t, "copilot", dir, map[string]hookCase{
		"right":                     {replies: echoesRight, turns: 1},
		"right after 30 KB":         {replies: []string{longReport + rightEcho}, turns: 1},
		"corrected":                 {replies: echoesCorrected, turns: 2},
		"wrong":                     {replies: echoesWrong, turns: 2, told: missedSection},
		"wrong after 30 KB":         {replies: []string{longReport + wrongEcho}, turns: 2, told: missedSection},
		"wrong in the background":   {replies: echoesWrong, background: true, turns: 2, told: missedSection},
		"an agent of the client's":  {agent: "general-purpose", replies: echoesWrong, turns: 1},
		"an adopted agent, at home": {agent: "native", replies: echoesWrong, turns: 2, told: missedAlways},
	})
}

// VS Code gives no second turn. It runs Claude's hooks as well here.
func TestHooksCheckEchoesInVSCode(t *testing.T) {
	e := openEditor(t, hooked(t, nil), object{"chat.useClaudeHooks": true})
	for name, c := range map[string]hookCase{
		"right after 30 KB":         {replies: []string{longReport + rightEcho}, turns: 1},
		"wrong":                     {replies: echoesWrong, turns: 1, told: missedSection},
		"wrong after 30 KB":         {replies: []string{longReport + wrongEcho}, turns: 1, told: missedSection},
		"an adopted agent, at home": {agent: "native", replies: echoesWrong, turns: 1, told: missedAlways},
	} {
		t.Run(name, func(t *testing.T) { c.inEditor(t, e) })
	}
}

func TestHooksStopASpawnWithoutItsSkill(t *testing.T) {
	parallel(t)
	dir := hooked(t, nil)
	testkit.Tree{visionSkill: "Other."}.Write(t, dir)
	runHookCases(t, "claude", dir, map[string]hookCase{"replaced": {replies: echoesRight, told: visionSkill}})
	testkit.Must(t, os.Remove(filepath.Join(dir, visionSkill)))
	runHookCases(t, "claude", dir, map[string]hookCase{
		"deleted":          {replies: echoesRight, told: visionSkill},
		"two hyphens":      {agent: "face--finder", replies: echoesRight, told: visionSkill},
		"another spelling": {agent: "Face Finder", replies: echoesRight, told: visionSkill},
	})
}

func TestHooksAllowASpawnDuringGenerate(t *testing.T) {
	parallel(t)
	dir := hooked(t, nil)
	skill := filepath.Join(dir, visionSkill)
	// This is a run of generate, held still between two of its writes.
	halfway := func() {
		release := output.Exclusive(dir)
		if err := os.Rename(skill, skill+".new"); err != nil {
			t.Error(err)
		}
		time.AfterFunc(2*time.Second, func() {
			_ = os.Rename(skill+".new", skill) // Or else the spawn is denied.
			release()
		})
	}
	hookCase{replies: echoesRight, onSpawn: halfway, turns: 1}.inClient(t, "claude", dir)
}

func TestHooksBlockNoOneWithoutSkillgen(t *testing.T) {
	parallel(t)
	for name, command := range map[string]string{
		"not found":           "no-such-skillgen",
		"exits with status 2": "sh -c 'exit 2'", // As `go tool` does, for a tool that it lacks.
	} {
		dir := hooked(t, object{"hook_command": command})
		for _, target := range []string{"claude", "copilot"} {
			runHookCases(t, target, dir, map[string]hookCase{target + ", " + name: {replies: echoesWrong, turns: 1}})
		}
	}
}

func TestHooksKeepAVerdictWithAReadOnlyCache(t *testing.T) {
	parallel(t)
	cache := t.TempDir()
	notes := filepath.Join(cache, "skillgen", "hooks")
	testkit.Must(t, os.MkdirAll(notes, 0o700))
	testkit.Must(t, os.Chmod(notes, 0o500))
	// In a user namespace of its own, not even root may write there.
	dir := hooked(t, object{"hook_command": "/usr/bin/unshare --user skillgen"})
	c := hookCase{replies: echoesWrong, background: true, env: []string{"XDG_CACHE_HOME=" + cache}, turns: 2, told: missedSection}
	c.inClient(t, "claude", dir)
}

func TestHooksOfTheUserOutlastGenerate(t *testing.T) {
	parallel(t)
	dir := hooked(t, object{"targets": "claude"})
	entry := object{"type": "command", "command": "/usr/bin/timeout 20 " + pinned("skillgen") + " hook claude"}
	testkit.Tree{claudeSettings: toJSON(object{"hooks": object{"SubagentStop": []object{{"hooks": []object{entry}}}}})}.Write(t, dir)
	skillgen(t, dir, 0)
	hookCase{replies: echoesCorrected, turns: 2}.inClient(t, "claude", dir)
}

// The first release wrote its entries without "; exit 0".
func TestHooksOfTheFirstReleaseStillWork(t *testing.T) {
	parallel(t)
	dir := hooked(t, nil)
	replaceIn(t, dir, claudeSettings, `; exit 0"`, `", "timeout": 200`)
	replaceIn(t, dir, copilotHooks, `; exit 0"`, `", "timeoutSec": 200`)
	replaceIn(t, dir, claudeSettings, `"skillgen hook`, `"/usr/bin/timeout 200 skillgen hook`)
	wrong := hookCase{replies: echoesWrong, turns: 2, told: missedSection}
	for _, stage := range []string{"before the upgrade", "after it"} {
		for _, target := range []string{"claude", "copilot"} {
			runHookCases(t, target, dir, map[string]hookCase{target + " " + stage: wrong})
		}
		skillgen(t, dir, 0)
	}
	contains(t, readFile(t, dir, claudeSettings), `"/usr/bin/timeout 200 skillgen hook claude; exit 0", "timeout": 200`)
	contains(t, readFile(t, dir, copilotHooks), `"skillgen hook copilot; exit 0", "timeoutSec": 200`)
}
