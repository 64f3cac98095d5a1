package claude

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

var schema = agentfile.Schema{Target: "claude", Open: true, Types: map[string]agentfile.Type{
	"tools":             agentfile.Names,
	"disallowedTools":   agentfile.Names,
	"model":             agentfile.String,
	"memory":            agentfile.OneOf("user", "project", "local"),
	"mcpServers":        agentfile.ListOf(agentfile.Either(agentfile.String, agentfile.Map)),
	"initialPrompt":     agentfile.String,
	"maxTurns":          agentfile.Int,
	"background":        agentfile.Bool,
	"effort":            agentfile.Either(agentfile.OneOf("low", "medium", "high", "xhigh", "max"), agentfile.Int),
	"permissionMode":    agentfile.OneOf("default", "manual", "acceptEdits", "plan", "bypassPermissions", "dontAsk", "auto"),
	"hooks":             agentfile.Map,
	"isolation":         agentfile.String,
	"color":             agentfile.String,
	"omitClaudeMd":      agentfile.Bool,
	"autoCompactWindow": agentfile.Positive,
	"observer":          agentfile.String,
	"observerMessage":   agentfile.String,

	"criticalSystemReminder_EXPERIMENTAL": agentfile.String,
}}

// agentFields returns the agent's tools and the fields that are passed through.
func agentFields(a *handoff.Agent, problems *generators.Problems) []handoff.Field {
	names := tools.NamesFor(a, mcpName)
	if slices.Equal(toolset.Of(a), []handoff.Tool{handoff.Todo}) {
		names = nil // With some models no name would be known, and Claude Code refuses such an agent.
	}
	fields := schema.Apply(agentfile.Tools(names).Field(a), a, problems)
	access := readAccess(fields)
	agentfile.CheckOnDemand(a, "claude", toolset.CanRead(access.builtIn()), "let its `claude` fields allow Read", problems)
	if a.Original != nil && a.Original.Format == "claude" {
		// It has the tools that it had.
		return slices.DeleteFunc(fields, func(f handoff.Field) bool { return f.Key == "tools" && access.all })
	}
	unlisted := func(tool string) bool { return access.has(tool) && !access.lists(tool) }
	for _, field := range fields {
		if field.Key == "tools" && slices.Contains(agentfile.Strings(field.Value), askUser) {
			problems.Errorf(field.Pos, "a sub-agent cannot use %s", askUser).
				WithCode(codeAskUser).Hint("remove it, and have the agent put its question in its report")
		}
		if field.Key == "memory" && slices.ContainsFunc(memoryTools, unlisted) {
			problems.Warnf(field.Pos, "agent %q: `memory` gives it Read, Write and Edit, beyond its `tools`", a.Name).
				WithCode(codeMemory).Hint("add `read` and `edit` to its tools, or remove `memory`")
		}
	}
	return fields
}

// Grant implements [toolset.Granter].
func (Generator) Grant(project fs.FS, a *handoff.Agent) toolset.Grant {
	access := readAccess(agentFields(a, new(generators.Problems)))
	access.denied = append(access.denied, deniedBy(project, projectSettings)...)
	grant := toolset.Grant{Can: access.abilities()}
	if access.all && !access.deniesMCP(mcpPrefix+"*") {
		grant.Can = append(access.builtIn(), toolset.AllMCP)
	}
	chosen := agentfile.Value(a.Fields["claude"], "tools") != nil
	if !chosen && !toolset.Has(grant.Can, handoff.Read) && !toolset.Has(grant.Can, handoff.Execute) {
		grant.Refused = map[handoff.Tool]string{handoff.ChangeFile: "Claude Code edits only a file that the agent has read, and it cannot read"}
	}
	// What a denial takes away was meant to go.
	undenied := access
	undenied.denied = nil
	meant := sync.OnceValue(undenied.abilities)
	grant.Settled = func(tool handoff.Tool) bool { return chosen || tool == handoff.Todo || toolset.Has(meant(), tool) }
	return grant
}
