package claude

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/words"
)

// working are the tools, beyond those of the table's abilities, that a sub-agent can be given.
var working = []string{
	"NotebookEdit", "Monitor", "ToolSearch", "TaskStop", "KillShell", "KillBash", "SendMessage", "ListAgents", "ReportFindings",
	"EnterWorktree", "ExitWorktree", "CronCreate", "CronList", "CronDelete",
}

// sometimesWorking are those that depend on the system, on a plugin or on a server.
var sometimesWorking = []string{"PowerShell", "LSP", "ListMcpResourcesTool", "ReadMcpResourceTool"}

// wordsForAll are what authors write for "*".
var wordsForAll = []string{"all", "all tools", "inherit"}

// checkTools drops an agent that is left with none of the tools that it lists. denied
// are those that the settings take from all agents.
func (a *audited) checkTools(access access, denied []string) {
	listed := front.Names(a.seen.Value("tools"))
	if access.all || len(listed) == 0 || access.memory {
		return
	}
	works := func(written string) bool {
		name := toolName(written)
		row, _ := tools.Find(name)
		gives := row.Name == name && row.Gives() && row.Ability != handoff.Todo && name != "PowerShell"
		return (gives || slices.Contains(working, name)) && !slices.ContainsFunc(denied, func(rule string) bool { return isTool(rule, name) })
	}
	mayWork := func(name string) bool {
		return strings.HasPrefix(name, mcpPrefix) || slices.Contains(sometimesWorking, toolName(name))
	}
	switch {
	case slices.ContainsFunc(listed, works):
	case slices.ContainsFunc(listed, mayWork):
		a.Call = "" // A proof starts no server, so the client would refuse it there.
	default:
		fault := survey.Faultf(codeDropped, a.seen.Pos("tools"), "none of its tools is one that a sub-agent has").
			Hint("spell them as Claude Code does, such as Read, Grep, Edit and Bash; `\"*\"` is all, and `[]` is none")
		wording.Drop(a.AuditedAgent, diag.Attach(fault, a.toolsFix(listed)))
	}
}

func (a *audited) toolsFix(listed []string) *diag.Fix {
	fixes := a.file.Repair(nil)
	switch said := strings.ToLower(strings.Join(listed, " ")); {
	case slices.Contains(wordsForAll, said):
		return fixes.Set("tools", `"*"`)
	case said == "none":
		return fixes.Set("tools", "[]")
	}
	return fixes.Names("tools", a.misspeltTools())
}

// misspeltTools leaves out a name that the file also denies, until that denial works.
func (a *audited) misspeltTools() map[string]string {
	right := misspelt(a.seen.Value("tools"))
	for _, denied := range front.Names(a.seen.Value("disallowedTools")) {
		delete(right, toolName(denied))
	}
	return right
}

// warnOfTools is for an agent that runs with fewer tools than its file names, or with more.
func (a *audited) warnOfTools(access access) {
	fixes := a.file.Repair(nil)
	if right := a.misspeltTools(); len(right) > 0 && !access.all {
		warning := diag.Warnf(a.seen.Pos("tools"), "agent %q goes without %s, which Claude Code spells differently",
			a.Name, words.ShortList(slices.Sorted(maps.Keys(right))))
		a.Warnings.Add(diag.Attach(warning.WithCode(codeToolName).Hint("write %s", strings.Join(slices.Sorted(maps.Values(right)), ", ")), fixes.Names("tools", right)))
	}
	if names := foreign(a.seen.Value("tools")); len(names) > 0 && !access.all {
		a.Warnings.Warnf(a.seen.Pos("tools"), "agent %q goes without %s, since Claude Code has no such tool", a.Name, words.ShortList(names)).
			WithCode(codeToolName).Hint("use its names, such as Read, Grep, Edit and Bash, or mcp__SERVER__TOOL for a server's")
	}
	if a.written == nil {
		return
	}
	doubt := diag.Attach(checkDenials(a.written), fixes.Names("disallowedTools", misspelt(a.seen.Value("disallowedTools"))))
	_, misspeltDenial := a.written.Misspelt("disallowedTools")
	_, misspeltMode := a.written.Misspelt("permissionMode")
	if access.all || misspeltDenial || misspeltMode {
		doubt = cmp.Or(survey.UnreadLimit(a.file, a.written, format), doubt)
	}
	wording.WarnOfLimit(a.AuditedAgent, cmp.Or(doubt, checkMode(a.written), checkExceptions(a.seen.Pos("tools"), access)))
}

// checkDenied drops an agent that the project's settings keep from being started.
func (a *audited) checkDenied(s agentSettings) {
	for _, rule := range s.Permissions.Deny {
		within := strings.TrimPrefix(rule, toolName(rule))
		if isTool(rule, "Agent") && (within == "" || within == "("+a.Name+")") {
			fault := survey.Faultf(codeDropped, a.Pos, "`permissions.deny` in %s has %s", s.path, rule).Hint("remove that rule, or the agent")
			wording.Drop(a.AuditedAgent, diag.Attach(fault, repair.Refusal("someone has denied the agent on purpose")))
			if within == "" {
				a.Call = "" // No parent could try.
			}
			return
		}
	}
}
