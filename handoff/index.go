package handoff

import (
	"cmp"
	"slices"
	"strings"
)

// IndexID is the ID of the section that lists an agent's skills on demand.
const IndexID = "skillgen/on-demand"

const indexLead = "## Skills on demand: " + IndexID + `

The text of these skills is not in your prompt. When one fits your task, read its file first, and follow it.
Relative paths in a skill start in the folder of its file, or else in its tile's folder.

`

// NewIndex returns the section that lists skills for an agent to read when it
// needs them. Its one piece is the list, and has no file.
func NewIndex(skills []*Section) *Section {
	entries := make([]string, len(skills))
	for i, s := range skills {
		entries[i] = indexEntry(s.Tile, s.Pieces[0])
	}
	list := &Piece{ID: IndexID, Text: strings.Join(entries, "\n")}
	s := newSection(IndexID, &Tile{Name: IndexID}, []*Piece{list})
	s.Index, s.Leads[0] = true, indexLead
	return s
}

var bareVariables = strings.NewReplacer("${CLAUDE_SKILL_DIR}", "CLAUDE_SKILL_DIR", "${CLAUDE_PLUGIN_ROOT}", "CLAUDE_PLUGIN_ROOT")

// TokensSaved estimates how much shorter the agent's prompt is for having skills
// on demand. It is never below 0.
func (a *Agent) TokensSaved() int {
	inlined := *a
	inlined.Sections = slices.DeleteFunc(slices.Concat(a.Sections, a.OnDemand), func(s *Section) bool { return s.Index })
	return max(inlined.SystemPrompt().Tokens()-a.SystemPrompt().Tokens(), 0)
}

func indexEntry(tile *Tile, skill *Piece) string {
	lines := []string{
		"- " + skill.ID + ": " + cmp.Or(skill.Description, "It has no description."),
		"File: `" + tile.Locate(skill.Path) + "`. Tile's folder: `" + tile.Locate(tile.Dir) + "`.",
	}
	if skill.Condition != "" {
		lines = append(lines, "Condition: "+skill.Condition)
	}
	if meaning := explainVariables(tile, skill); meaning != "" {
		// Without their braces, no client takes them for variables of its own.
		lines = append(lines, bareVariables.Replace(meaning))
	}
	return strings.Join(lines, "\n  ")
}
