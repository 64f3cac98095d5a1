package gemini

import "github.com/skillgen/skillgen/internal/surroundings"

// Surroundings says what the Gemini CLI gives a sub-agent by itself. It is for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client {
	return surroundings.Client{Copy: unasked, Alters: templateVariable().MatchString}
}

// unasked has no skills, which the CLI withholds unless it may ask the user. Nor has it a
// subfolder's file, which only the first agent to open that folder gets.
func unasked(f *surroundings.Finder) surroundings.Set {
	return surroundings.Set{Always: f.WithImports(f.Files("GEMINI.md"))}
}
