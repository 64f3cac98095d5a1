package toolset

import "github.com/skillgen/skillgen/handoff"

// Prober is a [Granter] whose real client can show which abilities an agent has.
type Prober interface {
	Granter
	// Probes returns one for each ability that the client offers in a proof, in the order
	// in which to call them.
	Probes(Scratch) []Probe
}

// Probe is a harmless use of one ability.
type Probe struct {
	Ability handoff.Tool
	Tool    string
	Input   map[string]any // Nil if it can only be seen whether the tool is offered.
	// Instead are the tools that some versions, systems or models have in place of Tool.
	Instead []string
}

// ScratchDir holds the files that probes work on, in a proof's copy of the project.
const ScratchDir = "skillgen-proof"

// Scratch is what one agent's probes work on. Its paths are absolute.
type Scratch struct {
	Dir     string
	File    string // It is in Dir, matches Glob, and has the words Sought and Old.
	NewFile string // It is to be written, with the word New.

	Glob, Sought string
	Old, New     string // An edit of File replaces the one by the other.
	Command      string // It only prints a word, in every shell.
}
