package codex

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
)

// schema has the keys that take effect in an agent file. An unknown one drops it.
var schema = agentfile.Schema{Target: "codex", Types: map[string]agentfile.Type{
	"model":                   agentfile.String,
	"model_reasoning_effort":  agentfile.String,
	"model_reasoning_summary": agentfile.OneOf("auto", "concise", "detailed", "none"),
	"model_verbosity":         agentfile.OneOf("low", "medium", "high"),
	"personality":             agentfile.String,
	"service_tier":            agentfile.String,
	"nickname_candidates":     agentfile.Names,
	"features":                agentfile.Map,
}}

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	var out generators.Output
	for _, a := range plan.Agents {
		if a.Tools != nil {
			out.Problems.Warnf(a.Pos, "agent %q: Codex cannot limit a sub-agent's tools, so there it has its parent's", a.Name).WithCode("codex-tools").
				Hint("remove `tools`, or leave codex out of the agent's `targets`")
		}
		content := handoff.Text{generators.Header("# ", ""), "\n"}
		for _, field := range schema.Apply(agentfile.Identity(a.Name, agentfile.Describe(plan, a)), a, &out.Problems) {
			content = append(content, quote.TOMLSyntax.Pair(field), "\n")
		}
		content = append(content, `developer_instructions = """`+"\n")
		for _, part := range a.SystemPrompt() {
			content = append(content, quote.TOMLLines(part))
		}
		out.Files = append(out.Files, generators.File{Path: agentPath(a.Name), Content: append(content, "\n"+`"""`+"\n")})
		out.Deliver(a, generators.Inlined, agentPath(a.Name), "Codex preloads no skills")
	}
	return out
}
