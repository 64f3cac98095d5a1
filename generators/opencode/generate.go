package opencode

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// schema gives the known keys their types, since a wrong one stops all of
// OpenCode. It is open: other keys are options for the model's provider.
var schema = agentfile.Schema{Target: "opencode", Open: true, Types: map[string]agentfile.Type{
	"mode":        agentfile.OneOf("subagent", "all"),
	"model":       agentfile.String,
	"variant":     agentfile.String,
	"temperature": agentfile.Number,
	"top_p":       agentfile.Number,
	"hidden":      agentfile.Bool,
	"disable":     agentfile.Bool,
	"steps":       agentfile.Int,
	"maxSteps":    agentfile.Int,
	"options":     agentfile.Map,
	"tools":       agentfile.Map,
	"permission":  agentfile.Either(agentfile.Map, agentfile.OneOf("allow", "ask", "deny")),
	"color": agentfile.Either(
		agentfile.OneOf("primary", "secondary", "accent", "success", "warning", "error", "info"),
		agentfile.Type{Name: `"#RRGGBB"`, Accept: hexColor}),
}}

func hexColor(value any) any {
	if s, ok := value.(string); ok && len(s) == len("#RRGGBB") && strings.TrimRight(s, "0123456789abcdefABCDEF") == "#" {
		return s
	}
	return nil
}

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	var out generators.Output
	for _, a := range plan.Agents {
		fields := []handoff.Field{{Key: "description", Value: agentfile.Describe(plan, a)}, {Key: "mode", Value: "subagent"}}
		if denied := denials(a); denied != nil {
			fields = append(fields, handoff.Field{Key: "permission", Value: denied})
		}
		out.Files = append(out.Files, agentfile.Markdown(agentPath(a.Name), schema.Apply(fields, a, &out.Problems), a.SystemPrompt()))
		out.Deliver(a, generators.Inlined, agentPath(a.Name), "OpenCode preloads no skills")
	}
	return out
}

// denials limits an agent's tools by denying the others. Allowing the chosen
// ones would override what the user's own configuration denies.
func denials(a *handoff.Agent) (denied []handoff.Field) {
	permissions := []struct {
		tool handoff.Tool
		key  string
	}{
		{handoff.Read, "read"}, {handoff.Search, "glob"}, {handoff.Search, "grep"}, {handoff.Edit, "edit"},
		{handoff.Execute, "bash"}, {handoff.Web, "webfetch"}, {handoff.Web, "websearch"},
	}
	for _, p := range permissions {
		if a.Tools != nil && !slices.Contains(a.Tools, p.tool) {
			denied = append(denied, handoff.Field{Key: p.key, Value: "deny"})
		}
	}
	return denied
}
