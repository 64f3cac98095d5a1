package cli

import (
	"github.com/skillgen/skillgen/handoff"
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
		return r.withProject(nil, func(p *project.Project) outcome {
			a := r.agent(p)
			if a == nil {
				return outcome{}
			}
			result := &prompted{Agent: a.Name, Prompt: a.SystemPrompt().String()}
			for _, s := range a.Sections {
				result.Receipts = append(result.Receipts, s.Receipt)
				for _, piece := range s.Pieces {
					result.Refs = append(result.Refs, markdown.FileReference(piece.Path))
				}
			}
			return outcome{result: result}
		})
	},
}

// agent resolves the agent that the command names, or returns nil after a problem.
func (r *run) agent(p *project.Project) *handoff.Agent {
	if plan := p.Plan(r.operand); !r.stops(p.Problems) {
		return plan.Agents[0]
	}
	return nil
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
		r.stdout.printf("%s\n", line)
	}
}
