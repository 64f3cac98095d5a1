package codex

import "github.com/skillgen/skillgen/internal/surroundings"

// maxInstructions is below the 32 KiB at which Codex cuts a project's instructions, by
// enough for front matter and CRLF line ends.
const maxInstructions = 30_000

// Surroundings says what Codex gives a sub-agent by itself. It is for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client { return surroundings.Client{Copy: unasked} }

// unasked has no skills, since Codex does not tell a sub-agent what they are for.
func unasked(f *surroundings.Finder) (set surroundings.Set) {
	size := 0
	for _, dir := range f.Above() {
		files := f.In(dir, "AGENTS.override.md")
		if !surroundings.Exists(files) {
			files = f.In(dir, "AGENTS.md")
		}
		for _, file := range files {
			if size += len(file.Text); size <= maxInstructions {
				set.Always = append(set.Always, file)
			}
		}
	}
	return set
}
