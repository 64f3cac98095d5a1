package drift

import (
	"slices"

	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// lockCheck is what [Engine.FromLock] has found so far.
type lockCheck struct {
	*recorder
	drifts   []Drift
	files    int
	problems diag.List
}

// FromLock finds drift without the installed tiles, from a plan of all that is there.
// It also returns how many files it looked at.
func (e *Engine) FromLock(plan *resolve.Resolved) (drifts []Drift, files int, problems diag.List) {
	old := e.Stored.Lock()
	switch text := e.Stored.Text(); {
	case text == "":
		return []Drift{{Path: lock.File, State: output.Missing, Reason: "missing: without it, nothing can be checked"}}, 1, nil
	case conflict.Count(text) > 0:
		return []Drift{{Path: lock.File, State: output.Conflicted, Reason: conflictReason}}, 1, nil
	}
	c := &lockCheck{e.newRecorder(plan), []Drift{}, 1, slices.Concat(e.brokenTiles(), e.CheckAccidents(), e.CheckLostOriginals(""))}
	for _, t := range e.Targets.Scope() {
		c.target(t, old.Targets[t.Name])
	}
	c.bundle(old.Bundle)
	// The files of a target that is on, but has no record, may well be wanted.
	unrecorded := func(a *output.Artifact) bool {
		return !a.IsCopy && old.Targets[a.Target] == nil && e.Targets.IsOn(a.Target)
	}
	c.add(output.Compare(e.Disk, slices.DeleteFunc(e.Files.Leftovers(old, old, nil), unrecorded)))
	e.noteIgnored(c.drifts)
	return c.drifts, c.files, c.problems
}

func (c *lockCheck) target(t render.Target, old *lock.Record) {
	var current *lock.Record
	if c.Targets.IsOn(t.Name) {
		current = c.targetInputs(t, old != nil && old.Whole != nil)
	}
	causes := c.targetCauses(t, old, current)
	if old != nil && current != nil {
		c.inspect(c.Files.Recorded(t, old))
		causes = append(causes, c.unseenTiles(old, causes)...)
		if len(causes) == 0 { // The lock's agents are still the project's.
			c.problems.Add(c.Targets.CheckLockedRivals(c.Disk, t, old)...)
		}
	}
	c.report(t.Name, causes)
}

func (c *lockCheck) bundle(old *lock.Record) {
	if c.Config.Bundle.Text == "" {
		c.report(lock.Bundle, c.bundleCauses(old, nil))
		return
	}
	copies := bundle.New(c.Config.Bundle, c.Targets.Reached(c.plan))
	causes := c.bundleCauses(old, c.bundleInputs(copies.Plan))
	if old != nil {
		c.inspect(c.Files.RecordedCopies(old))
		causes = append(causes, c.changedModes(copies)...)
	}
	c.report(lock.Bundle, causes)
}

func (c *lockCheck) inspect(recorded []*output.Artifact) {
	c.files += len(recorded)
	c.add(output.Inspect(c.Disk, recorded))
}

func (c *lockCheck) add(changes []*output.Change, problems diag.List) {
	for _, change := range changes {
		c.drifts = append(c.drifts, driftOf(change, ""))
	}
	c.problems.Add(problems...)
}

// report adds the drift of the record with that name, if there is a cause.
func (c *lockCheck) report(name string, causes []cause) {
	if len(causes) > 0 {
		c.drifts = append(c.drifts, Drift{Path: lock.File, Target: name, State: output.Outdated, Reason: name + ": " + newBlame(causes).of(nil)})
	}
}

// brokenTiles returns the problems of the used tiles that are there.
func (e *Engine) brokenTiles() (problems diag.List) {
	for _, t := range e.Catalog.Tiles {
		if t.Origin != source.Missing && e.Stored.UsedTile(t.Name) {
			problems.Add(t.Problems.WithCode(diag.Source)...)
		}
	}
	return problems
}

// unseenTiles blames the dependencies that may each bring an agent, but that no
// generation has seen. It is silent about the tiles of the known causes.
func (e *Engine) unseenTiles(old *lock.Record, known []cause) []cause {
	if !e.Config.PerTile || old.Format1 != nil {
		return nil
	}
	seen, blamed := tileUses(old), newBlame(known).byInput
	var unseen []string
	for _, t := range e.Catalog.Tiles {
		if t.Dependency != nil && seen[disk.Fold(t.Name)] == nil && blamed[t.Name] == nil {
			unseen = append(unseen, t.Name)
		}
	}
	if unseen == nil {
		return nil
	}
	return []cause{{text: dependenciesChanged + ": nothing was generated with " + words.ShortList(unseen) + " installed"}}
}

// changedModes blames the originals whose executable bit is not that of their copy
// in the lock. No tile's digest has the bit, since some systems cannot tell it.
func (e *Engine) changedModes(copies *bundle.Bundle) (found []cause) {
	for _, file := range copies.Files {
		written := e.Files.Written(file.Path)
		if written != nil && output.MarksExecutable(written[0]) != (file.Mode&0o111 != 0) && checkout.ShowsModes(e.Disk) {
			found = append(found, cause{file.Path, "the original of " + file.Path + " has another executable bit"})
		}
	}
	return found
}

// LacksTiles reports whether a tile that the lock has as installed is not.
func (e *Engine) LacksTiles() bool {
	for _, record := range e.Stored.Lock().Records() {
		for was := range record.UsedTiles() {
			t := e.Catalog.Get(was.Name)
			if was.Listed != listedLocal && (t == nil || t.Origin == source.Missing || t.Bundled()) {
				return true
			}
		}
	}
	return false
}
