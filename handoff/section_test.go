package handoff_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
)

var camera = &handoff.Tile{Name: "Acme/camera", Dir: "tiles/camera"}

func vision(echo handoff.Echo) *handoff.Agent {
	return &handoff.Agent{Name: "vision", Prompt: "You see.", Echo: echo, Sections: []*handoff.Section{
		handoff.NewRules(camera, []*handoff.Piece{
			{Path: "tiles/camera/rules/a.md", Text: "First."},
			{Path: "tiles/camera/more/b.md", Text: "Second.", Condition: "it applies to *.kt"},
		}),
		handoff.NewSkill(camera, &handoff.Piece{ID: "acme/camera/skip", Path: "tiles/camera/SKILL.md", Text: "Skip."}),
	}}
}

func TestReceiptsHashTheTextsAlone(t *testing.T) {
	rules, skill := sha256.Sum256([]byte("First.\n\n---\n\nSecond.")), sha256.Sum256([]byte("Skip."))
	want := fmt.Sprintf("[acme/camera@%x acme/camera/skip@%x]", rules[:4], skill[:4])
	if got := fmt.Sprint(vision(handoff.EchoLine).Receipts()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := vision(handoff.EchoOff).Receipts(); got != nil {
		t.Errorf("with the echo off, got %q", got)
	}
}

func TestEachHashStandsOnceAtItsSectionsEnd(t *testing.T) {
	a := vision(handoff.EchoLine)
	prompt := a.SystemPrompt().String()
	for _, s := range a.Sections {
		_, hash, _ := strings.Cut(s.Receipt, "@")
		if strings.Count(prompt, hash) != 1 || !strings.HasSuffix(s.Text().String(), "\n\nReceipt: "+s.Receipt) || !strings.Contains(a.Preamble(), "- "+s.ID+"\n") {
			t.Errorf("%s in:\n%s", s.Receipt, prompt)
		}
	}
	if handoff.Verify(a.Receipts(), prompt) == nil {
		t.Error("repeating the prompt passes for an echo")
	}
}

func TestRulesNameTheirFoldersAndConditions(t *testing.T) {
	rest := vision(handoff.EchoLine).Sections[0].Body().String()
	for _, want := range []string{"Acme/camera", "`tiles/camera/rules`", "`tiles/camera`", "First.", "`tiles/camera/more`", "it applies to *.kt", "Second."} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing, or out of order", want)
		}
	}
}

func TestPreambleAsksForOneFormOfEcho(t *testing.T) {
	for echo, want := range map[handoff.Echo][2]bool{"": {true, false}, handoff.EchoLine: {true, false}, handoff.EchoJSON: {false, true}, handoff.EchoOff: {}} {
		text := vision(echo).Preamble()
		if got := [2]bool{strings.Contains(text, "SKILLS_ECHO:"), strings.Contains(text, `"skills_echo":`)}; got != want {
			t.Errorf("echo %q:\n%s", echo, text)
		}
	}
}

func TestID(t *testing.T) {
	if got, want := handoff.ID("Acme", "My_Tile.v2", "Café a/b"), "acme/my_tile.v2/caf--a-b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPlanForKeepsTheTargetsAgents(t *testing.T) {
	plan := &handoff.Plan{Agents: []*handoff.Agent{{Name: "koog-only", Targets: []string{"koog"}}, {Name: "all"}}}
	if got := plan.For("claude").Agents; len(got) != 1 || got[0].Name != "all" || len(plan.For("koog").Agents) != 2 {
		t.Errorf("claude gets %v, and koog %v", got, plan.For("koog").Agents)
	}
}
