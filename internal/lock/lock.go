// Package lock reads and writes skillgen.lock, the record of what each target
// was last generated from and what was written for it.
//
// It is laid out for git. All that depends on one agent stands in that agent's
// record, even where several agents share it, and the records are in the
// configuration's order. So two branches that change different agents touch
// different lines, and their merge is the lock that a new run would write.
package lock

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

const (
	// File is the lock's name, in the project root.
	File = "skillgen.lock"
	// Version is the format version.
	Version = 2
	// MaxSize is the size of the largest lock that is read or written.
	MaxSize = 128 << 20
	// Bundle is what the file and the reports call the bundle, in place of a target's name.
	Bundle = "bundle"
)

// Lock is the record of the last generation. The zero value records nothing.
type Lock struct {
	Targets map[string]*Record
	Bundle  *Record // Nil if there is no bundle.
}

// TargetNames returns the names of the recorded targets, in order.
func (l Lock) TargetNames() []string { return slices.Sorted(maps.Keys(l.Targets)) }

// Records returns the bundle's record, if there is one, and then the targets' by name.
func (l Lock) Records() (records []*Record) {
	if l.Bundle != nil {
		records = append(records, l.Bundle)
	}
	for _, name := range l.TargetNames() {
		records = append(records, l.Targets[name])
	}
	return records
}

// Outputs returns every output with its digests. After a merge, one may have several.
func (l Lock) Outputs() map[string][]string {
	all := map[string][]string{}
	for _, r := range l.Records() {
		r.addFiles(all)
	}
	return all
}

// Record is what a target or the bundle was last generated from, and what was written.
type Record struct {
	// Format1 is set while the record is as format 1 had it. Its Config then covers
	// the agents too, and Whole has all of its tiles.
	Format1 *Format1 `json:"format_1,omitempty"`

	Config  string `json:"config,omitempty"`       // The digest of the settings that are no one agent's; "" for the defaults.
	Plan    string `json:"plan,omitempty"`         // The digest of the plan, less its agents and tiles. See [Record.Like].
	Command string `json:"hook_command,omitempty"` // How its hook entries call skillgen.
	Always  []Tile `json:"always,omitempty"`       // The tiles of `always`.
	Whole   []Tile `json:"whole,omitempty"`        // Tiles that it holds whole, whatever the agents get.
	Idle    []Tile `json:"idle,omitempty"`         // With an agent for each tile: those that were seen to give none.
	// Inherited are the instruction files and skills from which its agents' prompts take something.
	Inherited Digests `json:"inherited,omitempty"`
	Agents    []Agent `json:"agents"`
	Outputs   Digests `json:"outputs,omitempty"` // Those that are no one agent's.
	// InPlace are the adopted agents that have an entry in the configuration, and that
	// no target has but this one, which runs their own files.
	InPlace []Agent `json:"in_place,omitempty"`
	// Installed are, for the bundle, the installed tiles of `always` and those that no agent has.
	Installed []Installed `json:"installed,omitempty"`

	theirs Digests // After a merge conflict: what the other side has.
}

// Digests are the digests of files, by path.
type Digests map[string]string

// Agent is the record of one agent.
type Agent struct {
	Name     string  `json:"name"`
	Config   string  `json:"config,omitempty"`   // The digest of its settings; "" if it was made for a tile.
	Plan     string  `json:"plan,omitempty"`     // The digest of all that the plan says of it, less what comes from tiles.
	Adopted  Digests `json:"adopted,omitempty"`  // Its hand-written file.
	Prompt   Digests `json:"prompt,omitempty"`   // Its prompt file.
	Settings Digests `json:"settings,omitempty"` // The parts of a client's settings that decide its tools.
	Tiles    []Tile  `json:"tiles,omitempty"`
	// Installed are, for the bundle, those of its tiles that nothing earlier in the record has.
	Installed []Installed `json:"installed,omitempty"`
	Receipts  []string    `json:"receipts,omitempty"` // None, if it is not asked for an echo.
	Preloads  Digests     `json:"preloads,omitempty"` // The outputs that its client loads at each spawn.
	Outputs   Digests     `json:"outputs,omitempty"`  // Its other outputs.
	Parts     Digests     `json:"parts,omitempty"`    // Its parts of blocks.
	// ByHook is set for an agent whose own file skillgen does not write. Its receipts are
	// in there, so that an earlier release's hook, which hands it nothing, expects none.
	ByHook *Hook `json:"by_hook,omitempty"`
}

// Hook is what a hook hands to an agent. It is empty if that is nothing.
type Hook struct {
	Name     string   `json:"name,omitempty"` // As its client spells it.
	File     string   `json:"file,omitempty"` // One of the agent's outputs.
	Receipts []string `json:"receipts,omitempty"`
}

// Tile is what was taken from a tile. Its name stands between the fields that
// change apart, since git takes changes to neighbouring lines for a conflict.
type Tile struct {
	Digest  string  `json:"digest,omitempty"` // Of which pieces are taken, and of the text and files that are delivered.
	Plan    string  `json:"plan,omitempty"`   // Of all that the plan says of those pieces.
	Gets    Gets    `json:"gets,omitempty"`   // Those pieces, unless the tile is held whole.
	Name    string  `json:"name"`
	Version string  `json:"version,omitempty"` // From its manifest.
	Listed  string  `json:"listed,omitempty"`  // Its entry in tessl.json.
	Folder  string  `json:"folder,omitempty"`  // Left out where no output depends on it.
	Pieces  Digests `json:"pieces,omitempty"`  // For a tile in the working tree: Plan for each piece, by its file.
}

// UsedTiles yields the tiles that something was taken from. One may come several times.
func (r *Record) UsedTiles() iter.Seq[Tile] {
	tiles := slices.Concat(r.Always, r.Whole)
	for _, a := range r.Agents {
		tiles = append(tiles, a.Tiles...)
	}
	return slices.Values(tiles)
}

// Files returns each output with its digest. After a merge, one may have several.
func (r *Record) Files() map[string][]string {
	files := map[string][]string{}
	r.addFiles(files)
	return files
}

func (r *Record) addFiles(files map[string][]string) {
	for path, digest := range r.AllOutputs() {
		if !slices.Contains(files[path], digest) {
			files[path] = append(files[path], digest)
		}
	}
}

// AllOutputs yields the path and digest of each output, once for each of its owners.
func (r *Record) AllOutputs() iter.Seq2[string, string] {
	groups := []Digests{r.Outputs, r.theirs}
	for _, a := range r.Agents {
		groups = append(groups, a.Preloads, a.Outputs)
	}
	return func(yield func(path, digest string) bool) {
		for _, group := range groups {
			for path, digest := range group {
				if !yield(path, digest) {
					return
				}
			}
		}
	}
}

// Folder returns the folder of the bundle whose record this is, or "" if it has no
// copy. Each copy's path is that folder, the name of a tile, and its path there.
func (r *Record) Folder() string {
	tiles := map[string]bool{}
	for tile := range r.UsedTiles() {
		tiles[tile.Name] = true
	}
	copies, votes := r.Files(), map[string]int{}
	for name := range copies {
		parts := strings.Split(name, "/")
		for i := 1; i+2 < len(parts); i++ {
			if tiles[parts[i]+"/"+parts[i+1]] {
				votes[strings.Join(parts[:i], "/")]++
			}
		}
	}
	best := ""
	for _, dir := range slices.Sorted(maps.Keys(votes)) {
		if votes[dir] >= votes[best] {
			best = dir
		}
	}
	return best
}

// Parts returns the digest of each agent's part of the block at path.
func (r *Record) Parts(path string) map[string]string {
	parts := map[string]string{}
	for _, a := range r.Agents {
		if digest := a.Parts[path]; digest != "" {
			parts[a.Name] = digest
		}
	}
	return parts
}
