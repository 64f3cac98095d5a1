package project

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/drift"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/ownership"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Result is what a generation would do.
type Result struct {
	Changes []*output.Change // By path, with the lock last.
	Gone    []string         // The paths that are no longer outputs.
	Files   int              // How many files there should be, the lock among them.

	outputs []string // Those files, without the lock.
	made    drift.Generation
	lock    lock.Lock
	summary []drift.AgentChange
}

// Changes renders the plan, and compares the files and the lock with the disk.
// earlier are the problems of the stages before; it returns them with its own.
func (p *Project) Changes(plan *resolve.Resolved, earlier diag.List) (*Result, diag.List) {
	var ahead sync.WaitGroup
	ahead.Go(p.files.ReadAhead)
	defer ahead.Wait()
	rendered, all := p.Render(plan)
	all.Add(earlier...)
	made := drift.Generation{Plan: plan, Targets: rendered}
	inputs := p.drift.InputFiles(plan.Plan)
	var problems diag.List
	if p.Config.Bundle.Text != "" {
		made.Bundle = bundle.New(p.Config.Bundle, p.targets.Reached(plan))
		made.Bundle.AddWhole(p.Catalog, p.targets.WholeTiles(plan))
		problems.Add(made.Bundle.CheckPlace(p.Disk, p.Catalog, p.options.Generators, inputs))
	}
	problems.Add(p.targets.CheckRivals(p.Disk, rendered...)...)
	made.Wanted = p.files.Wanted(rendered, made.Bundle)
	changes, found := output.Compare(p.Disk, made.Wanted)
	problems = slices.Concat(problems, found, output.Clashes(made.Wanted, inputs), output.WarnUnportable(made.Wanted))
	problems.Add(output.WarnOfIgnoredEntries(p.Disk, made.Wanted)...)

	outputs := outputPaths(made.Wanted)
	result := &Result{Files: len(outputs) + 1, outputs: outputs, made: made, lock: p.drift.Record(made), summary: []drift.AgentChange{}}
	lockChanges, found := p.drift.CompareLock(result.lock)
	problems.Add(found...)
	old := result.lock
	if len(lockChanges) > 0 {
		old, result.summary = p.stored.Lock(), p.drift.Summarize(result.lock)
		problems.Add(p.drift.CheckAccidents()...)
	}
	// After an error, a file may only seem to be left over.
	if !all.Failed() && !problems.Failed() && p.stored.Problem() == nil {
		leftovers := p.files.Leftovers(old, result.lock, inputs)
		changes, found = output.AddRemovals(p.Disk, changes, made.Wanted, leftovers)
		problems.Add(found...)
		result.Gone = ownership.Gone(leftovers, changes)
	}
	changes = p.drift.WithoutConvertedScripts(changes)
	slices.SortFunc(changes, func(a, b *output.Change) int { return strings.Compare(a.Path, b.Path) })
	result.Changes = slices.Concat(changes, lockChanges)
	return result, append(all, p.finish(problems, diag.File, nil)...)
}

func outputPaths(wanted []*output.Artifact) []string {
	paths := make([]string, 0, len(wanted))
	for _, a := range wanted {
		if !a.Skipped() {
			paths = append(paths, a.Path)
		}
	}
	return paths
}
