//go:build conformance

package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// echoTree has the agent that the echo vectors are about, one whose echo is off,
// and one whose IDs open with punctuation.
var echoTree = testkit.Tree{
	"camera/tile.json": `{"name": "acme/camera", "rules": {"r": {"rules": "r.md"}}, "skills": {"frame_skip": {"path": "SKILL.md"}}}`,
	"camera/r.md":      "A rule.", "camera/SKILL.md": "A skill.",
	"odd/tile.json": `{"name": "_/odd", "rules": {"r": {"rules": "r.md"}}}`, "odd/r.md": "Another rule.",
	"skillgen.yaml": `
sources: [camera, odd]
agents:
  vision: {description: Echoes., tiles: [camera]}
  quiet: {description: Does not., tiles: [camera], echo: "off"}
  odd: {description: Echoes too., tiles: [odd]}
`,
}

// checkVerifier puts the shared vectors through a generated verifier. verify gets
// a folder of files named AGENT.N, each a reply, and replaces each one's content
// with the error for it, or with nothing.
func checkVerifier(t *testing.T, p project, verify func(replies string)) {
	t.Helper()
	receipts := receiptLine.FindAllStringSubmatch(p.prompt(t, "vision")+"\n"+p.prompt(t, "odd"), -1)
	hash := func(i int) string { return receipts[i][1][strings.Index(receipts[i][1], "@")+1:] }
	vectors := map[string][]testkit.Echo{
		"vision": testkit.Echoes(hash(0), hash(1)),
		"quiet":  {{Name: "echo off", Reply: "No echo."}},
		"odd": {
			{Name: "punctuation opens the ID", Reply: "SKILLS_ECHO: " + receipts[2][1]},
			{Name: "a very long run", Reply: "SKILLS_ECHO: " + strings.Repeat(receipts[2][1]+", ", 5000)},
			{Name: "that ID, stale", Reply: "SKILLS_ECHO: _/odd@00000000", Faults: "stale _/odd"},
		},
	}
	dir := t.TempDir()
	for agent, echoes := range vectors {
		for i, echo := range echoes {
			testkit.Tree{fmt.Sprint(agent, ".", i): echo.Reply}.Write(t, dir)
		}
	}
	verify(dir)
	for agent, echoes := range vectors {
		for i, echo := range echoes {
			want := ""
			if echo.Faults != "" {
				want = fmt.Sprintf("skillgen: handoff failed for agent %q: %s", agent, echo.Faults)
			}
			if got := readFile(t, dir, fmt.Sprint(agent, ".", i)); got != want {
				t.Errorf("%s: got %.200q, want %q", echo.Name, got, want)
			}
		}
	}
}
