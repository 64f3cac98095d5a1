package platforms

import (
	"reflect"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
)

func TestEveryGeneratorWorksWithNoOptions(t *testing.T) {
	skill := &handoff.Piece{ID: "a/b/c", Path: "c/SKILL.md", Text: "A skill."}
	section := handoff.NewSkill(&handoff.Tile{Name: "a/b", Dir: "."}, skill)
	agent := &handoff.Agent{Name: "vision", Description: "Sees.", Prompt: "Look closely.", Sections: []*handoff.Section{section}}
	plan := &handoff.Plan{Command: "skillgen", Agents: []*handoff.Agent{agent}}

	for _, g := range All {
		target := g.Target()
		t.Run(target.Name, func(t *testing.T) {
			out := g.Generate(plan, nil)
			if len(out.Problems) > 0 {
				t.Errorf("got the problems %v", out.Problems)
			}
			if len(out.Deliveries) != 1 {
				t.Errorf("got %d deliveries for one section", len(out.Deliveries))
			}
			var written strings.Builder
			for _, file := range out.Files {
				written.WriteString(file.Content.String())
			}
			if !strings.Contains(written.String(), agent.Prompt) {
				t.Error("no file has the agent's prompt")
			}
			withDefaults := g.Generate(plan, target.WithDefaults(nil))
			if !reflect.DeepEqual(out.Files, withDefaults.Files) {
				t.Error("the files differ from those of the default options")
			}
		})
	}
}
