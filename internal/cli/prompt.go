package cli

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/project"
)

var promptCommand = command{
	name:    "prompt",
	operand: "AGENT",
	summary: "Print an agent's whole system prompt",
	about: `Everything is inlined, for a task prompt, a subprocess or any framework.
With --refs it prints a reference to each piece, from the project root.`,
	examples: []string{"skillgen prompt vision > prompt.md", "skillgen prompt vision --refs"},
	flags:    []string{"refs"},
	run: func(r *run) outcome {
		return r.withProject(nil, func(p *project.Project, problems diag.List) outcome {
			a, found := r.agent(p)
			problems.Add(found...)
			if r.stops(problems) {
				return refuse(problems...)
			}
			result := &prompted{Agent: a.Name, Prompt: a.SystemPrompt().String(), Receipts: []string{}, Refs: []string{}}
			for _, s := range a.Sections {
				result.Receipts = append(result.Receipts, s.Receipt)
			}
			for _, s := range slices.Concat(a.Sections, a.OnDemand) {
				for _, piece := range s.Pieces {
					if !s.Index {
						result.Refs = append(result.Refs, markdown.FileReference(s.Tile.Locate(piece.Path)))
					}
				}
			}
			return outcome{result: result, problems: problems}
		})
	},
}

// agent resolves the agent that the command names. It is nil after an error.
func (r *run) agent(p *project.Project) (*handoff.Agent, diag.List) {
	plan, problems := p.Plan(r.operand)
	if problems.Failed() {
		return nil, problems
	}
	return plan.Agents[0], problems
}

type prompted struct {
	Agent    string   `json:"agent"`
	Prompt   string   `json:"prompt"`
	Receipts []string `json:"receipts"`
	Refs     []string `json:"refs"`
}

func (p *prompted) print(r *run) {
	lines := []string{p.Prompt}
	if r.refs {
		lines = p.Refs
	}
	for _, line := range lines {
		r.stdout.printf("%s\n", r.stdout.visible(line))
	}
}
