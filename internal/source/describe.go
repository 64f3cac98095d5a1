package source

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Describe returns a description from which a parent can choose an agent that has the
// loaded tile: its summary or else what its first pieces say of themselves, and their names.
func (t *Tile) Describe() string {
	if t.Bundled() {
		return t.bundled.Description
	}
	label, ofSkills := "Skills", t.Skills != nil
	if !ofSkills {
		label = "Rules"
	}
	var names, purposes []string
	for _, e := range t.Entries {
		if e.Piece == nil || e.Skill != ofSkills {
			continue
		}
		names = append(names, e.Label())
		if e.Piece.Description != "" {
			purposes = append(purposes, sentence(firstSentence(e.Piece.Description)))
		}
	}
	const enough = 3
	summary := cmp.Or(t.Summary, strings.Join(purposes[:min(len(purposes), enough)], " "), "Use it for tasks that these "+strings.ToLower(label)+" of "+t.Name+" cover")
	return sentence(summary) + " " + label + ": " + strings.Join(names, ", ") + "."
}

func firstSentence(s string) string {
	first, _, _ := strings.Cut(s, ". ")
	return first
}

func sentence(s string) string {
	if last, _ := utf8.DecodeLastRuneInString(s); strings.ContainsRune(".!?。", last) {
		return s
	}
	return s + "."
}
