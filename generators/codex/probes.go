package codex

import (
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

// Probes implements [toolset.Prober]. The shell is the one tool that an agent file decides.
// Codex calls it only from a script, which the mock does not write.
func (Generator) Probes(toolset.Scratch) []toolset.Probe {
	return []toolset.Probe{{Ability: handoff.Execute, Tool: "exec_command", Instead: []string{"shell_command", "shell", "local_shell"}}}
}
