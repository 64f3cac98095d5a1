package opencode

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// schema gives the known keys their types, since a wrong one stops all of
// OpenCode. It is open: other keys are options for the model's provider.
var schema = agentfile.Schema{Target: "opencode", Open: true, Types: map[string]agentfile.Type{
	"mode":        agentfile.OneOf("subagent", "all"),
	"model":       agentfile.Where("PROVIDER/MODEL", func(model string) bool { return strings.Contains(model, "/") }),
	"variant":     agentfile.String,
	"temperature": agentfile.Number,
	"top_p":       agentfile.Number,
	"hidden":      agentfile.Bool,
	"disable":     agentfile.Where("false; to turn the agent off, leave opencode out of its `targets`", func(off bool) bool { return !off }),
	"steps":       agentfile.Positive,
	"maxSteps":    agentfile.Positive,
	"options":     agentfile.Map,
	"tools":       agentfile.MapOf(agentfile.Bool),
	"permission":  agentfile.Either(action, agentfile.Where(permissionMap, validPermissions)),
	"color": agentfile.Either(
		agentfile.OneOf("primary", "secondary", "accent", "success", "warning", "error", "info"),
		agentfile.Where(`"#RRGGBB"`, isHexColor)),
}}

var action = agentfile.OneOf("allow", "ask", "deny")

const permissionMap = "a map from tools to those; a tool that takes a path or a command may have a map from patterns to those"

// withoutPatterns are the permissions that take only an action.
var withoutPatterns = []string{"doom_loop", "question", "todowrite", "webfetch", "websearch"}

func validPermissions(rules []handoff.Field) bool {
	return !slices.ContainsFunc(rules, func(rule handoff.Field) bool {
		if slices.Contains(withoutPatterns, rule.Key) {
			return action.Accept(rule.Value) == nil
		}
		return agentfile.Either(action, agentfile.MapOf(action)).Accept(rule.Value) == nil
	})
}

func isHexColor(s string) bool {
	return len(s) == len("#RRGGBB") && strings.TrimRight(s, "0123456789abcdefABCDEF") == "#"
}
