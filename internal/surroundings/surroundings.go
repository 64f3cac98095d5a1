// Package surroundings answers "what does a sub-agent get from its client?": instruction files,
// scoped rules and skills that it can call. Each platform describes its [Client] in its
// own folder, with the searches of a [Finder].
package surroundings

import (
	"unique"

	"github.com/skillgen/skillgen/handoff"
)

// Host is a generator whose client gives a sub-agent text by itself.
type Host interface {
	Surroundings() Client
}

// Client is what one client gives to sub-agents, and what its prompts can hold.
type Client struct {
	// Original returns what a hand-written agent gets. It is nil if none is adopted.
	Original func(*Finder) Set
	// Copy returns what a generated agent is sure to get, with Switch on. Its skills are
	// for an agent that has the tool to call them.
	Copy func(*Finder) Set

	// Switch is a field that must be true for an agent to get Always, or "".
	Switch string
	// OptOut is a field that must not be true for that, or "".
	OptOut string
	// Memory returns the memory that an original shares with its team, or nil. It may be nil.
	Memory func(*handoff.Agent) *Memory
	// ReadsSkills says that an original needs no skill tool, only a way to read.
	ReadsSkills bool
	// Alters reports whether the client would change a text in a prompt. It may be nil.
	Alters func(text string) bool
}

// Memory is the notes that an agent keeps in the project from one run to the next.
type Memory struct {
	Field string // The field that turns it on.
	Index string // The file that the client gives the agent first. It need not exist yet.
}

// Set is the files that an agent gets.
type Set struct {
	Always []*File // In its first request.
	Scoped []*File // Where they apply.
	Skills []*File // When it calls them.
}

// Add appends the files of other.
func (s *Set) Add(other Set) {
	s.Always = append(s.Always, other.Always...)
	s.Scoped = append(s.Scoped, other.Scoped...)
	s.Skills = append(s.Skills, other.Skills...)
}

// File is an instruction file or a skill.
type File struct {
	Path string // As the client finds it.
	Real string // With links resolved.
	Text string // Trimmed, without front matter and without skillgen's block.
	Line int    // The line on which Text starts.

	// Content is equal for two files with the same Text, and quick to compare.
	Content unique.Handle[string]

	// When says when a scoped rule applies, or what a skill is for.
	When string
	// Group describes it together with its like, for a list that is too long.
	Group string
	// LeftOut says why it is never copied or listed, or is "". If it is set, Text is not.
	LeftOut string
	// Unfit says why its text cannot stand in a prompt, or is "".
	Unfit string
}

// Pos returns the place at which the file's text starts.
func (f *File) Pos() handoff.Pos { return handoff.Pos{File: f.Path, Line: max(f.Line, 1), Col: 1} }

// Withhold leaves out those of files that their client's settings turn off, and returns files.
func Withhold(files []*File, isOff func(*File) bool) []*File {
	for i, file := range files {
		if isOff(file) {
			files[i] = &File{Path: file.Path, Real: file.Real, LeftOut: withheld}
		}
	}
	return files
}

// IsWithheld reports whether [Withhold] has left the file out.
func (f *File) IsWithheld() bool { return f.LeftOut == withheld }

// Exists reports whether one of files is there for its client in every checkout.
func Exists(files []*File) bool {
	for _, file := range files {
		if file.LeftOut != ignored && !file.IsWithheld() {
			return true
		}
	}
	return false
}
