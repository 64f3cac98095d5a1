package drift

import (
	"maps"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
)

// fileInput is a kind of file that goes into an agent and is no piece of a tile.
type fileInput struct {
	noun string // What a cause calls such a file.
	// texts returns an agent's files of this kind: their content, by path.
	texts func(*config.Agent) map[string]string
	// digests returns their place in the agent's record.
	digests func(*lock.Agent) *lock.Digests
	// added completes the cause for a new file. It is "" where only an edit of the
	// configuration can add or drop one.
	added string
	// declares is set if the file makes the agent and chooses its pieces, as an entry
	// of the configuration does.
	declares bool
}

const promptFile = "the prompt file"

// fileInputs has a row for each kind. With its row, a file is recorded in the lock, is
// named when it changes, and is blamed only for the outputs of its own agents.
var fileInputs = []fileInput{
	{
		noun:    promptFile,
		digests: func(a *lock.Agent) *lock.Digests { return &a.Prompt },
		texts: func(a *config.Agent) map[string]string {
			if a.PromptFile.Text == "" {
				return nil
			}
			return map[string]string{a.PromptFile.Text: a.Prompt}
		},
	},
	{
		noun: "the agent file", added: "is newly adopted", declares: true,
		digests: func(a *lock.Agent) *lock.Digests { return &a.Adopted },
		texts: func(a *config.Agent) map[string]string {
			if a.Original == nil {
				return nil
			}
			return map[string]string{a.Original.Path: a.OriginalText}
		},
	},
}

// recordFiles puts the digests of an agent's files into its record.
func recordFiles(a *config.Agent, record *lock.Agent) {
	for _, input := range fileInputs {
		digests := lock.Digests{}
		for name, text := range input.texts(a) {
			digests[name] = seal.Sum(text)
		}
		*input.digests(record) = digests
	}
}

// filesOf returns the paths of an agent's files.
func filesOf(a *config.Agent) (names []string) {
	for _, input := range fileInputs {
		names = append(names, slices.Sorted(maps.Keys(input.texts(a)))...)
	}
	return names
}

// InputFiles returns the files whose text goes into the outputs, with links resolved.
func (e *Engine) InputFiles(plan *handoff.Plan) (files []string) {
	for _, a := range e.Config.Agents {
		for _, name := range filesOf(a) {
			resolved, _ := e.Disk.Real(name) // Reading it has reported any error.
			files = append(files, resolved)
		}
	}
	for _, t := range plan.Tiles {
		from := e.Catalog.Get(t.Name)
		if from.Bundled() { // Its files are outputs.
			continue
		}
		for _, entry := range from.Entries {
			files = append(files, entry.Real)
		}
	}
	return files
}
