package cursor

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

// readOnly is Cursor's only limit. It forbids edits, and commands that change something.
const readOnly = "readonly"

// whenReadOnly is what such an agent can still do.
var whenReadOnly = []handoff.Tool{
	handoff.Read, handoff.Search, handoff.Web, handoff.Delegate, handoff.CallSkills, handoff.Todo, toolset.AllMCP,
}

var schema = agentfile.Schema{Target: "cursor", Types: map[string]agentfile.Type{
	"model":         agentfile.String,
	readOnly:        agentfile.Bool,
	"is_background": agentfile.Bool,
}}

// agentFields returns all but the name and the description.
func agentFields(a *handoff.Agent, problems *generators.Problems) []handoff.Field {
	var fields []handoff.Field
	changes := func(tool handoff.Tool) bool { return agentfile.MayUse(a, tool) }
	if !slices.ContainsFunc([]handoff.Tool{handoff.ChangeFile, handoff.WriteFile, handoff.Execute}, changes) {
		fields = []handoff.Field{{Key: readOnly, Value: true}}
	}
	return schema.Apply(fields, a, problems)
}

func abilities(fields []handoff.Field) []handoff.Tool {
	if agentfile.Value(fields, readOnly) == true {
		return toolset.Tidy(whenReadOnly)
	}
	return toolset.All()
}

// checkTools says what the agent can do in Cursor beyond its tools.
func checkTools(a *handoff.Agent, fields []handoff.Field, problems *generators.Problems) {
	if a.Tools == nil {
		return
	}
	var kept []string
	for _, tool := range toolset.Missing(abilities(fields), toolset.Of(a)) {
		if tool != handoff.Todo && tool != handoff.CallSkills { // Neither reaches anything that reading does not.
			kept = append(kept, toolset.Label(tool))
		}
	}
	if kept != nil {
		problems.Warnf(a.Pos, "agent %q keeps what Cursor cannot take away: %s", a.Name, strings.Join(kept, ", ")).
			WithCode(codeTools).Hint("accept this with `allow: [cursor-tools]`, or leave cursor out of the agent's `targets`")
	}
}

// Grant implements [toolset.Granter].
func (Generator) Grant(_ fs.FS, a *handoff.Agent) toolset.Grant {
	grant := toolset.Grant{Can: abilities(agentFields(a, new(generators.Problems))), Settled: toolset.SettledBy(a.Fields["cursor"], readOnly)}
	if toolset.MCP(a.MoreTools) != nil {
		grant.Notes = []string{"it has an MCP server only if Cursor's own configuration defines it"}
	}
	return grant
}
