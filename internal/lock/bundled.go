package lock

import "slices"

// Installed is what the manifest of an installed tile declares. With the bundle's copies
// it stands in for that tile in a clone.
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
	// Files are those of a piece that an agent gets, its own among them. The bundle
	// alone would not show which they are.
	Files []string `json:"files,omitempty"`
	// FilesOf replaces Files where an earlier entry has the same: it is that entry's file.
	FilesOf string `json:"files_of,omitempty"`
	// Found gives, for each folder or glob of the configuration that led to the piece, the path
	// by which it did. That may be through a link which a clone lacks.
	Found map[string]string `json:"found,omitempty"`
}

// AllInstalled returns the installed tiles of the bundle's record, and those of its agents.
func (r *Record) AllInstalled() []Installed {
	all := slices.Clone(r.Installed)
	for _, a := range r.Agents {
		all = append(all, a.Installed...)
	}
	return all
}
