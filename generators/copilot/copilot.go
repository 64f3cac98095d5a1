// Package copilot generates for GitHub Copilot: agent files, a block in the
// repository's instructions, and a hook.
//
// A reference in an agent's body delivers nothing, and VS Code preloads nothing.
// So a section is inlined, unless the CLI would alter it there or drop the file
// for its size. The instructions are for the parent.
package copilot

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
)

const (
	instructionsPath = ".github/copilot-instructions.md"
	// maxBody is the documented limit on an agent's body, in characters.
	maxBody = 30_000
	// maxAgentFile is the size in bytes above which the CLI drops an agent file.
	maxAgentFile = 1 << 20
)

// Generator is the target "copilot".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "copilot",
		Summary: "GitHub Copilot, in its CLI and in VS Code",
		Options: []generators.Option{
			{Name: "instructions", Default: true, Help: "Keep a block in " + instructionsPath + "."},
			{Name: "hooks", Default: false, Help: "Check each echo at run time, through " + hooksPath + "."},
			byHook.Option(),
		},
		BuiltIn:     []string{"code-review", "explore", "general-purpose", "rem-agent", "research", "rubber-duck", "security-review", "task"},
		Warnings:    codes.Warnings(),
		PromptLimit: maxBody - agentfile.BodyOverhead,
		Places: []generators.Place{
			{Pattern: agentPath("*")},
			{Pattern: library.Path(library.Prefix + "*")},
			{Pattern: instructionsPath, Kind: generators.Block},
			{Pattern: hooksPath, Kind: generators.Merge},
			byHook.Place(),
		},
	}
}

func agentPath(name string) string { return agentsDir + "/" + name + agentSuffix }
