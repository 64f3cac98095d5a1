package ownership

import (
	"maps"
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
)

// Leftovers returns the paths that may hold output which is no longer wanted: those in
// the old lock and the journal, and whatever is in the targets' usual places or in the
// bundle. It skips what the current lock lists, and the copies among inputs.
func (f *Files) Leftovers(old, current lock.Lock, inputs []string) (found []*output.Artifact) {
	seen := map[string]bool{}
	for _, record := range current.Records() {
		for name := range record.AllOutputs() {
			seen[name] = true
		}
	}
	isNew := func(name string) bool {
		known := seen[name]
		seen[name] = true
		return !known
	}
	for _, a := range f.formerOutputs(old, current) {
		if isNew(a.Path) {
			found = append(found, a)
		}
	}
	addCopies := func(names []string) {
		for _, name := range names {
			if isNew(name) {
				found = append(found, f.ofBundle(generators.File{Path: name}))
			}
		}
	}
	addCopies(slices.Sorted(maps.Keys(f.journal())))
	for _, a := range f.config.Agents {
		if a.Original != nil { // It has been read, and is the user's.
			seen[a.Original.Path] = true
		}
	}
	for _, target := range f.targets.Scope() {
		for _, place := range target.Places {
			for _, name := range output.Glob(f.disk, place.Pattern) {
				if isNew(name) {
					found = append(found, f.ofTarget(target.Name, generators.File{Path: name, Kind: place.Kind}))
				}
			}
		}
	}
	addCopies(f.inBundle())
	return withoutInputs(found, inputs)
}

// ReadAhead lists the bundle for [Files.Leftovers]. It may run beside any other call.
func (f *Files) ReadAhead() { f.inBundle() }

// formerOutputs returns the outputs of the records that this run replaces or drops.
func (f *Files) formerOutputs(old, current lock.Lock) (former []*output.Artifact) {
	for _, target := range f.targets.Scope() {
		if record := old.Targets[target.Name]; record != nil && record != current.Targets[target.Name] {
			former = append(former, f.Recorded(target, record)...)
		}
	}
	if old.Bundle != nil && old.Bundle != current.Bundle {
		former = append(former, f.RecordedCopies(old.Bundle)...)
	}
	return former
}

// withoutInputs keeps the copies that have become sources, with the files beside
// and below them: a team may turn its bundle into tiles of its own.
func withoutInputs(leftovers []*output.Artifact, inputs []string) []*output.Artifact {
	copies := map[string]bool{}
	for _, a := range leftovers {
		copies[a.Path] = a.IsCopy
	}
	folders := map[string]bool{}
	for _, input := range inputs {
		if copies[input] {
			folders[path.Dir(input)] = true
		}
	}
	return slices.DeleteFunc(leftovers, func(a *output.Artifact) bool {
		for dir := path.Dir(a.Path); dir != "." && a.IsCopy; dir = path.Dir(dir) {
			if folders[dir] {
				return true
			}
		}
		return false
	})
}

// Gone returns the paths that are no longer outputs, once the changes are made.
func Gone(leftovers []*output.Artifact, changes []*output.Change) (gone []string) {
	for _, a := range leftovers {
		if a.Listed || a.Kind == generators.Raw {
			gone = append(gone, a.Path)
		}
	}
	for _, c := range changes {
		if c.Content == nil {
			gone = append(gone, c.Path)
		}
	}
	return gone
}
