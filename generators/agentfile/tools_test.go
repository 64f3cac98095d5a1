package agentfile

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

func TestHalvesNeverWiden(t *testing.T) {
	for _, c := range []struct {
		has  []handoff.Tool
		tool handoff.Tool
		want bool
	}{
		{nil, handoff.Edit, true},
		{[]handoff.Tool{}, handoff.Read, false},
		{[]handoff.Tool{handoff.Search}, handoff.FindFiles, true},
		{[]handoff.Tool{handoff.WriteFile}, handoff.Edit, false},
		{[]handoff.Tool{handoff.WriteFile}, handoff.ChangeFile, false},
		{[]handoff.Tool{handoff.WriteFile, handoff.ChangeFile}, handoff.Edit, true},
	} {
		if got := MayUse(&handoff.Agent{Tools: c.has}, c.tool); got != c.want {
			t.Errorf("with %q, may use %s = %v", c.has, c.tool, got)
		}
	}
}

func TestLongLinesCountCharacters(t *testing.T) {
	for length, warnings := range map[int]int{10: 0, 11: 1} {
		skill := &handoff.Piece{ID: "a/t/s", Path: "t/SKILL.md", Text: "Short.\n" + strings.Repeat("日", length) + "\nShort."}
		agent := &handoff.Agent{OnDemand: []*handoff.Section{handoff.NewSkill(&handoff.Tile{}, skill)}}
		var problems generators.Problems
		CheckLongLines(&handoff.Plan{Agents: []*handoff.Agent{agent, agent}}, "x", 10, &problems)
		if len(problems) != warnings || warnings > 0 && problems[0].Pos.Line != 2 {
			t.Errorf("a line of %d: %v", length, problems)
		}
	}
}
