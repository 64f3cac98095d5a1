package copilot

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/words"
)

var tools = agentfile.Tools{
	handoff.Read: {"read"}, handoff.Search: {"search"}, handoff.Edit: {"edit"}, handoff.Execute: {"execute"}, handoff.Web: {"web"},
}

var schema = agentfile.Schema{Target: "copilot", Open: true, Types: map[string]agentfile.Type{
	"tools":                       agentfile.Names,
	"agents":                      agentfile.Names,
	"model":                       agentfile.Either(agentfile.String, agentfile.Names),
	"target":                      agentfile.String,
	"user-invocable":              agentfile.Bool,
	"disable-model-invocation":    agentfile.Bool,
	"include-custom-instructions": agentfile.Bool,
	"mcp-servers":                 agentfile.Map,
	"handoffs":                    agentfile.ListOf(agentfile.Map),
}}

// options are the target's settings.
type options struct{ instructions, hooks bool }

func (g Generator) options(given generators.Options) options {
	given = g.Target().WithDefaults(given)
	return options{instructions: given.Bool("instructions"), hooks: given.Bool("hooks")}
}

// Generate implements [generators.Generator].
func (g Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	opts := g.options(given)
	var out generators.Output
	for _, a := range plan.Agents {
		fields := schema.Apply(append(agentfile.Identity(a.Name, a.Description), tools.Field(a)...), a, &out.Problems)
		body := a.SystemPrompt()
		checkSize(a, body, &out.Problems)
		out.Files = append(out.Files, agentfile.Markdown(agentPath(a.Name), fields, body))
		out.Deliver(a, generators.Inlined, agentPath(a.Name), "a reference alone delivers nothing")
	}
	agentfile.Find(plan, findPlaceholder, func(pos handoff.Pos, owner, trap string) {
		out.Problems.Warnf(pos, "%s holds %s, which the Copilot CLI replaces", owner, trap).WithCode("copilot-placeholder").
			Hint("reword it, exclude the piece, or leave copilot out of the agent's `targets`")
	})
	if opts.instructions {
		out.Files = append(out.Files, instructions(plan, &out.Problems))
	}
	if opts.hooks {
		out.Files = append(out.Files, hookFile(plan))
	}
	return out
}

// placeholders are what the CLI replaces in an agent's body.
var placeholders = []string{"{{cwd}}", "{{globToolName}}", "{{grepToolName}}", "{{shellToolName}}", "{{shellCommandExamples}}"}

func findPlaceholder(s string) []int {
	if strings.Contains(s, "{{") {
		for _, placeholder := range placeholders {
			if i := strings.Index(s, placeholder); i >= 0 {
				return []int{i, i + len(placeholder)}
			}
		}
	}
	return nil
}

func checkSize(a *handoff.Agent, body handoff.Text, problems *generators.Problems) {
	if body.Len() <= maxBody {
		return
	}
	size := 0
	for _, part := range body {
		size += utf8.RuneCountInString(part)
	}
	if size <= maxBody {
		return
	}
	var pieces []*handoff.Piece
	for _, s := range a.Sections {
		pieces = append(pieces, s.Pieces...)
	}
	slices.SortStableFunc(pieces, func(x, y *handoff.Piece) int { return len(y.Text) - len(x.Text) })
	var largest []string
	for _, piece := range pieces[:min(len(pieces), 3)] {
		largest = append(largest, fmt.Sprintf("%s (%d)", piece.ID, utf8.RuneCountInString(piece.Text)))
	}
	problems.Warnf(a.Pos, "agent %q: its Copilot body has %d characters, over the documented limit of 30,000", a.Name, size).WithCode("copilot-size").
		Hint("split the agent, or exclude pieces; the largest: %s", words.ShortList(largest))
}
