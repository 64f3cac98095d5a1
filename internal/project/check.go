package project

import (
	"iter"
	"slices"

	"github.com/skillgen/skillgen/internal/commit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/drift"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/par"
)

// Checked is what a run of [Check] found.
type Checked struct {
	NoTiles bool                `json:"no_tiles"`
	Files   int                 `json:"files"`
	Drift   []drift.Drift       `json:"drift"`
	Summary []drift.AgentChange `json:"summary"`

	root    string
	changes []*output.Change // One for each drift, unless NoTiles is set.
}

// Check finds the drift of the project at root, and writes nothing. The result is
// nil if there are errors.
func Check(root string, options Options) (*Checked, diag.List) {
	release := output.Shared(root)
	defer release()
	d := disk.Open(root)
	defer d.Close()
	if options.NoTiles {
		return checkByLock(d, options)
	}
	p, result, problems := findChanges(d, options)
	if problems.Failed() {
		return nil, problems
	}
	problems.Add(p.finish(commit.WarnOfModes(d, result.made.Wanted), diag.File, nil)...)
	changes := p.drift.WithoutUpgrade(result.Changes, result.lock)
	drifts := p.drift.Explain(result.made, result.lock, changes)
	return &Checked{Files: result.Files, Drift: drifts, Summary: result.summary, root: root, changes: changes}, problems
}

func checkByLock(d *disk.FS, options Options) (*Checked, diag.List) {
	p, problems := Open(d, options)
	if p == nil {
		return nil, problems
	}
	plan, planned := p.Plan("") // It has errors for the tiles that are missing, and all else is in it.
	drifts, files, found := p.drift.FromLock(plan)
	problems.Add(p.finish(found, diag.File, nil)...)
	if len(drifts) == 0 && planned.Failed() && !p.drift.LacksTiles() {
		problems.Add(planned...)
	}
	if problems.Failed() {
		return nil, problems
	}
	return &Checked{NoTiles: true, Files: files, Drift: drifts, Summary: []drift.AgentChange{}}, problems
}

// Diffs yields the index of each drift with its diff. All of them together can be
// far larger than the project, so it makes a few at a time, on all cores.
func (c *Checked) Diffs() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if len(c.changes) == 0 {
			return
		}
		d := disk.Open(c.root)
		defer d.Close()
		for start := 0; start < len(c.changes); {
			batch := nextBatch(c.changes[start:])
			diffs := make([]string, len(batch))
			par.Each(batch, func(i int, change *output.Change) { diffs[i] = change.Diff(d) })
			for i, diff := range diffs {
				if !yield(start+i, diff) {
					return
				}
			}
			start += len(batch)
		}
	}
}

// nextBatch returns the first changes, at least one, that are some megabytes together.
func nextBatch(changes []*output.Change) []*output.Change {
	const enough = 8 << 20
	size := 0
	last := slices.IndexFunc(changes, func(c *output.Change) bool {
		size += c.Size()
		return size >= enough
	})
	if last < 0 {
		return changes
	}
	return changes[:last+1]
}
