// Package claude generates for Claude Code and the Claude Agent SDKs: agent
// files, the skills that they preload, AgentDefinition modules, and hooks.
//
// No field preloads rules, so they stand in the agent's prompt. A skill is
// preloaded from a copy under .claude/skills, unless Claude Code would alter,
// execute or skip it there; then it is inlined too.
package claude

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/preload"
)

// Generator is the target "claude".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "claude",
		Summary: "Claude Code and the Claude Agent SDKs",
		Options: []generators.Option{
			{Name: "python", Default: "", Ext: []string{".py"}, Help: "Also write a Python module of AgentDefinitions here."},
			{Name: "typescript", Default: "", Ext: []string{".ts", ".mts", ".cts"}, Help: "Also write a TypeScript module of AgentDefinitions here."},
			{Name: "inline", Default: false, Help: "Put skills in each agent's prompt, and write nothing to .claude/skills."},
			{Name: "hooks", Default: false, Help: "Check each handoff at run time, through .claude/settings.json."},
			byHook.Option(),
		},
		Warnings:    codes.Warnings(),
		PromptLimit: preload.MaxText,
		Places: []generators.Place{
			{Pattern: agentPath("*")},
			{Pattern: library.Path(library.Prefix + "*"), IfIgnored: "set `inline: true` under the target claude"},
			{Pattern: settingsPath, Kind: generators.Merge},
			byHook.Place(),
		},
	}
}

func agentPath(name string) string { return agentsDir + "/" + name + ".md" }
