package codex

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// schema has the keys that take effect in an agent file. Codex drops a file with
// an unknown key, or with a value that is not of these types.
var schema = agentfile.Schema{Target: "codex", Types: map[string]agentfile.Type{
	"model":                   agentfile.NonBlank,
	"model_reasoning_effort":  agentfile.NonBlank,
	"model_reasoning_summary": agentfile.OneOf("auto", "concise", "detailed", "none"),
	"model_verbosity":         agentfile.OneOf("low", "medium", "high"),
	"personality":             agentfile.OneOf("none", "friendly", "pragmatic"),
	"service_tier":            agentfile.String,
	"nickname_candidates":     agentfile.NamesWhere("one or more different names, of ASCII letters, digits, spaces, - and _", validNicknames),
	"features":                agentfile.MapOf(agentfile.Either(agentfile.Bool, agentfile.Map)),
}}

var nickname = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w -]+$`) })

func validNicknames(names []string) bool {
	seen := map[string]bool{}
	for _, name := range names {
		name = strings.TrimSpace(name)
		if seen[name] || !nickname().MatchString(name) {
			return false
		}
		seen[name] = true
	}
	return len(names) > 0
}

// shellField takes the shell away, which is the one tool that an agent file can.
func shellField(a *handoff.Agent) []handoff.Field {
	if agentfile.MayUse(a, handoff.Execute) {
		return nil
	}
	return []handoff.Field{{Key: "features", Value: []handoff.Field{{Key: "shell_tool", Value: false}}}}
}

func hasShell(fields []handoff.Field) bool {
	features, _ := agentfile.Value(fields, "features").([]handoff.Field)
	return agentfile.Value(features, "shell_tool") != false
}

// checkTools says how the agent's tools on Codex differ from those that it is given.
func checkTools(a *handoff.Agent, shell bool, problems *generators.Problems) {
	agentfile.CheckOnDemand(a, "codex", shell, "Codex reads only through its shell: give it the tool `execute` and leave shell_tool on", problems)
	if a.Tools == nil {
		return
	}
	var kept []string
	if !agentfile.MayUse(a, handoff.Edit) {
		kept = append(kept, "apply_patch")
	}
	if !agentfile.MayUse(a, handoff.SearchWeb) {
		kept = append(kept, "web search")
	}
	kept = append(kept, "MCP tools")
	lost := ""
	if !shell && agentfile.MayUse(a, handoff.Read) {
		lost = "; and without `execute` it cannot read files there"
	}
	problems.Warnf(a.Pos, "agent %q keeps what Codex cannot take away: its parent's %s and sub-agents%s", a.Name, strings.Join(kept, ", "), lost).
		WithCode("codex-tools").Hint("accept this with `allow: [codex-tools]`, or leave codex out of the agent's `targets`")
}
