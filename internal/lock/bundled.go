package lock

import "slices"

// Installed is what the manifest of an installed tile declares. With the bundle's copies
// it stands in for that tile in a clone. It does not depend on what the agents get.
type Installed struct {
	Name        string  `json:"name"`
	Version     string  `json:"version,omitempty"`
	Listed      string  `json:"listed,omitempty"` // Its entry in tessl.json.
	Summary     string  `json:"summary,omitempty"`
	Description string  `json:"description,omitempty"` // Of an agent that has the tile and no description.
	Entries     []Entry `json:"entries,omitempty"`     // In manifest order.
}

// Entry is a rule or a skill that a tile declares.
type Entry struct {
	Rule        string   `json:"rule,omitempty"` // Its file, from the tile's folder. Either this or Skill is set.
	Skill       string   `json:"skill,omitempty"`
	Key         string   `json:"key,omitempty"`
	OtherKeys   []string `json:"other_keys,omitempty"`
	Title       string   `json:"title,omitempty"` // The name in its front matter, unless that is its folder's.
	AlwaysApply string   `json:"always_apply,omitempty"`
	Empty       bool     `json:"empty,omitempty"` // It gives no piece.
}

// AllInstalled returns the installed tiles of the bundle's record, and those of its agents.
func (r *Record) AllInstalled() []Installed {
	all := slices.Clone(r.Installed)
	for _, a := range r.Agents {
		all = append(all, a.Installed...)
	}
	return all
}
