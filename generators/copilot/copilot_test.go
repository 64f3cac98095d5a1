package copilot

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

func TestBodyLimitCountsCharacters(t *testing.T) {
	warnings := func(over int) string {
		tile, skill := &handoff.Tile{Name: "acme/t", Dir: "t"}, &handoff.Piece{ID: "acme/t/s", Path: "t/SKILL.md"}
		a := &handoff.Agent{Name: "a", Sections: []*handoff.Section{handoff.NewSkill(tile, skill)}}
		skill.Text = strings.Repeat("日", maxBody+over-agentfile.BodyOverhead-a.SystemPrompt().Len())
		all := ""
		for _, p := range (Generator{}).Generate(&handoff.Plan{Agents: []*handoff.Agent{a}}, nil).Problems {
			all += p.Message + p.Remedy
		}
		return all
	}
	if got := warnings(0); got != "" {
		t.Errorf("at the limit: %s", got)
	}
	if got := warnings(1); !strings.Contains(got, "limit of 30,000 characters") || !strings.Contains(got, "acme/t/s (") {
		t.Errorf("past the limit: %q", got)
	}
}

func TestUnsafeInBlock(t *testing.T) {
	for text, unsafe := range map[string]bool{
		"See @../README.md.":                               true,
		"(@./notes.md)":                                    true,
		"```\ncode\n```\n@../after.md":                     true,
		"`a` @../between.md `b`":                           true,
		"Ends with <!-- skillgen:end -->.":                 true,
		"`@../in-code.md` and ``@../x` y``":                false,
		"~~~\n@../in-a-fence.md\n~~~":                      false,
		"Run @workflows/ci.yml.":                           true,
		"Read \"@style.md\".":                              true,
		"See @docs/api/errors.py":                          true,
		"Use @app.route, @vue/test-utils and @types/node.": false,
		"me@../x, @Test and @scope/package":                false,
	} {
		if _, why := unsafeInBlock(text); (why != "") != unsafe {
			t.Errorf("%q: got %q, want unsafe = %v", text, why, unsafe)
		}
	}
}

func TestASectionThatFitsNowhere(t *testing.T) {
	skill := &handoff.Piece{ID: "acme/t/s", Path: "t/SKILL.md", Text: strings.Repeat("x", maxAgentFile)}
	a := &handoff.Agent{Name: "a", Sections: []*handoff.Section{handoff.NewSkill(&handoff.Tile{}, skill)}}
	problems := Generator{}.Generate(&handoff.Plan{Agents: []*handoff.Agent{a}}, nil).Problems
	if len(problems) != 1 || problems[0].Code != "copilot-file-size" || !strings.Contains(problems[0].Remedy, "on_demand") {
		t.Errorf("got %v, want copilot-file-size with a remedy that names on_demand", problems)
	}
}
