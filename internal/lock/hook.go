package lock

import (
	"maps"
	"slices"

	"github.com/skillgen/skillgen/internal/disk"
)

// Handoff is what a hook needs to know of an agent, whatever the lock's format.
type Handoff struct {
	Agent    string
	Receipts []string          // None, if it is not asked for an echo.
	Preloads map[string]string // The files that its client loads at each spawn, with their digests.
}

// Handoffs returns a target's agents as the project's lock records them. There
// are none without a lock.
func Handoffs(d *disk.FS, target string) ([]Handoff, error) {
	src, err := Read(d)
	if err != nil {
		return nil, err
	}
	all, err := Parse(src)
	entry := all[target]
	if entry == nil {
		return nil, err
	}
	var handoffs []Handoff
	for _, name := range slices.Sorted(maps.Keys(entry.Agents)) {
		h := Handoff{name, entry.Agents[name].Receipts, map[string]string{}}
		for _, path := range entry.Agents[name].Preloads {
			h.Preloads[path] = entry.Outputs[path]
		}
		handoffs = append(handoffs, h)
	}
	return handoffs, nil
}
