package opencode

import (
	"slices"

	"github.com/skillgen/skillgen/internal/surroundings"
)

// Surroundings says what OpenCode gives a sub-agent by itself. It is for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client { return surroundings.Client{Copy: unasked} }

// unasked leaves out a subfolder's file, so that it is listed: OpenCode adds it only on a read.
func unasked(f *surroundings.Finder) surroundings.Set {
	always := f.Files("AGENTS.md")
	if !surroundings.Exists(always) {
		always = f.Files("CLAUDE.md")
	}
	skills := slices.DeleteFunc(f.SkillsIn(".opencode/skills", ".claude/skills", ".agents/skills"), func(skill *surroundings.File) bool {
		return f.Field(skill, "name") == "" || f.Field(skill, "description") == ""
	})
	return surroundings.Set{Always: always, Skills: skills}
}
