// Package cursor generates agent files for Cursor, with every section inlined, and reads
// hand-written ones.
//
// Cursor builds its prompts on a server, so no test shows what a model is sent.
package cursor

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/surroundings"
)

// Generator is the target "cursor".
type Generator struct{}

const agentsDir = ".cursor/agents"

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:     "cursor",
		Summary:  "Cursor",
		BuiltIn:  []string{"bash", "browser", "explore"},
		Warnings: codes.Warnings(),
		Places:   []generators.Place{{Pattern: agentPath("*")}},
	}
}

func agentPath(name string) string { return agentsDir + "/" + name + ".md" }

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	var out generators.Output
	for _, a := range plan.Agents {
		fields := append(agentfile.Identity(a.Name, agentfile.Describe(plan, a)), agentFields(a, &out.Problems)...)
		checkTools(a, fields, &out.Problems)
		for i, field := range fields {
			if text, isText := field.Value.(string); isText { // Cursor would keep the quotes.
				fields[i].Value = agentfile.Verbatim(text)
			}
		}
		out.Files = append(out.Files, agentfile.MarkdownFor(a, agentPath(a.Name), fields, a.SystemPrompt()))
		out.Deliver(a, generators.Inlined, agentPath(a.Name), "Cursor preloads no skills")
	}
	return out
}

// Detect implements [generators.Detector]. Without a file of its own, Cursor runs the one
// for Claude Code, with no skills and no limit on tools.
func (Generator) Detect(repo generators.Repository) generators.Suggestion {
	if !survey.Exists(repo.FS, ".cursor") {
		return generators.Suggestion{}
	}
	return generators.Suggestion{On: survey.Exists(repo.FS, agentsDir), Comment: "the project has .cursor"}
}

// Surroundings says that Cursor is not known to give a sub-agent anything by itself. It is
// for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client {
	return surroundings.Client{Copy: func(*surroundings.Finder) surroundings.Set { return surroundings.Set{} }}
}
