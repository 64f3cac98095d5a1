package claude

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

func skill(id, text string) *handoff.Section {
	return handoff.NewSkill(&handoff.Tile{Name: "acme/t", Dir: "t"}, &handoff.Piece{ID: id, Path: "t/SKILL.md", Text: text})
}

func TestWhatIsInlined(t *testing.T) {
	for text, inlined := range map[string]bool{
		"Use $ARGUMENTS.": true, "$$ then ${CLAUDE_SESSION_ID}": true, `Costs \$1`: true, "awk '{print $0}'": true,
		"Run !`date`.": true, "```!\ndate\n```": true,
		strings.Repeat("x", 1_000_000): true, strings.Repeat("x\n", 400_000): true, // The second, once it has CRLF.
		strings.Repeat("x", 900_000): false, "$HOME, ${name} and a last $": false, "Stop! `x`": false,
	} {
		if why := obstacle(skill("acme/t/s", text)); (why != "") != inlined {
			t.Errorf("%.40q: got %q, want inlined = %v", text, why, inlined)
		}
	}
}

func TestAskUserLint(t *testing.T) {
	for text, relies := range map[string]bool{
		"Ask with AskUserQuestion.": true, "If you are not sure, use the `AskUserQuestion` tool.": true,
		"Do not use `AskUserQuestion`.": false, "AskUserQuestion is unavailable here.": false,
	} {
		var problems generators.Problems
		if lint(skill("acme/t/s", text), &problems); (problems != nil) != relies {
			t.Errorf("%q: got %v, want a warning = %v", text, problems, relies)
		}
	}
}

func TestLargeAgents(t *testing.T) {
	agent := func(text string) *handoff.Plan {
		a := &handoff.Agent{Name: "a"}
		for i := range 100 {
			a.Sections = append(a.Sections, skill(fmt.Sprint("acme/t/s", i), text+strings.Repeat("x", 20_000)))
		}
		return &handoff.Plan{Agents: []*handoff.Agent{a}}
	}
	packed := Generator{}.Generate(agent(""), nil)
	if packed.Problems != nil || len(packed.Files) != 4 {
		t.Errorf("got %d files and %v, want the agent and 3 skills", len(packed.Files), packed.Problems)
	}
	for name, out := range map[string]generators.Output{
		"inline":       Generator{}.Generate(agent(""), generators.Options{"inline": true}),
		"not faithful": Generator{}.Generate(agent("$ARGUMENTS "), nil),
	} {
		if !out.Problems.Failed() || !strings.Contains(out.Problems[0].Remedy, "on_demand") {
			t.Errorf("%s: got %v, want an error that names on_demand", name, out.Problems)
		}
	}
}
