package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/source"
)

// Result is what a generation would do.
type Result struct {
	Changes []*output.Change // By path, with the lock last.
	Gone    []string         // The paths that are no longer outputs.
	Files   int              // How many files there should be, the lock among them.

	rendered []Rendered
	lock     lock.Lock
}

// Changes renders the plan, and compares the files and the lock with the disk.
// earlier are the problems of the stages before; it returns them with its own.
func (p *Project) Changes(plan *resolve.Resolved, earlier diag.List) (*Result, diag.List) {
	rendered, problems := p.Render(plan)
	problems.Add(earlier...)
	// After an error, a file may only seem to be left over.
	result, found := p.Compare(rendered, !problems.Failed())
	return result, append(problems, found...)
}

// Compare compares the rendered files, and the lock, with the disk. It looks for
// leftovers only if the rendering is complete.
func (p *Project) Compare(rendered []Rendered, complete bool) (*Result, diag.List) {
	var problems diag.List
	compare := func(artifacts []*output.Artifact) []*output.Change {
		changes, found := output.Compare(p.Disk, artifacts)
		problems.Add(found...)
		return changes
	}
	var wanted []*output.Artifact
	for _, r := range rendered {
		for _, file := range r.Files {
			wanted = append(wanted, p.artifact(r.Name, file))
		}
	}
	result := &Result{rendered: rendered, lock: p.newLock(rendered)}
	result.Changes = compare(wanted)
	problems.Add(output.Clashes(wanted, p.inputFiles(rendered))...)
	for _, a := range wanted {
		if a.Digest != "" {
			result.lock[a.Target].Outputs[a.Path] = a.Digest
			result.Files++
		}
	}
	record := compare([]*output.Artifact{{File: generators.File{Path: lock.File, Content: handoff.Text{result.lock.String()}}, Record: true}})
	result.Files++
	old := result.lock
	if len(record) > 0 {
		old = p.oldLock()
	}
	if complete && !problems.Failed() && p.lockProblem == nil {
		leftovers := p.leftovers(old, result.lock)
		removals := output.Spare(compare(leftovers), wanted)
		result.Changes = append(result.Changes, removals...)
		for _, a := range leftovers {
			if a.Listed {
				result.Gone = append(result.Gone, a.Path)
			}
		}
		for _, c := range removals {
			result.Gone = append(result.Gone, c.Path)
		}
	}
	slices.SortFunc(result.Changes, func(a, b *output.Change) int { return strings.Compare(a.Path, b.Path) })
	result.Changes = append(result.Changes, record...)
	return result, p.finish(problems, diag.File, nil)
}

// inputFiles returns the files whose text goes into the outputs.
func (p *Project) inputFiles(rendered []Rendered) (files []string) {
	for _, a := range p.Config.Agents {
		if a.PromptFile.Text != "" {
			resolved, _ := p.Disk.Real(a.PromptFile.Text) // Reading it has reported any error.
			files = append(files, resolved)
		}
	}
	if len(rendered) > 0 { // Every target has the same tiles.
		for _, t := range rendered[0].Plan.Tiles {
			for _, e := range p.Catalog.Get(t.Name).Entries {
				files = append(files, e.Real)
			}
		}
	}
	return files
}

func (p *Project) artifact(target string, file generators.File) *output.Artifact {
	a := &output.Artifact{File: file, Target: target}
	if file.Kind == generators.Merge {
		a.Programs = []string{p.Config.Command, cmp.Or(p.previousCommand(target), p.Config.Command)}
	}
	return a
}

// previousCommand returns the hook command in the lock. Most locks have none,
// and looking for the key saves parsing them.
func (p *Project) previousCommand(target string) string {
	if src, _ := p.lockText(); strings.Contains(src, `"hook_command"`) && p.oldLock()[target] != nil {
		return p.oldLock()[target].Command
	}
	return ""
}

// leftovers returns the paths that may hold output which is no longer wanted:
// those in the old lock, and whatever lies in the targets' usual places.
func (p *Project) leftovers(old, current lock.Lock) (found []*output.Artifact) {
	seen := map[string]bool{}
	add := func(target generators.Target, name string, listed bool) {
		for _, entry := range current {
			if entry.Outputs[name] != "" {
				return
			}
		}
		if !seen[name] {
			seen[name] = true
			a := p.artifact(target.Name, generators.File{Path: name, Kind: kindOf(target, name)})
			a.Listed = listed
			found = append(found, a)
		}
	}
	for _, target := range p.all {
		if !p.inScope(target.Name) {
			continue
		}
		if entry := old[target.Name]; entry != nil && entry != current[target.Name] {
			for _, name := range slices.Sorted(maps.Keys(entry.Outputs)) {
				add(target, name, true)
			}
		}
		for _, place := range target.Places {
			for _, name := range output.Glob(p.Disk, place.Pattern) {
				add(target, name, false)
			}
		}
	}
	return found
}

func kindOf(target generators.Target, name string) generators.Kind {
	for _, place := range target.Places {
		if place.Pattern == name {
			return place.Kind
		}
	}
	return generators.Whole
}

// newLock records all but the outputs, whose digests are not yet known.
func (p *Project) newLock(rendered []Rendered) lock.Lock {
	next := lock.Lock{}
	if p.options.Only != nil {
		for name, entry := range p.oldLock() {
			if !p.inScope(name) {
				next[name] = entry
			}
		}
	}
	var tiles map[string]lock.Tile // The same for every target.
	for _, r := range rendered {
		if tiles == nil {
			tiles = make(map[string]lock.Tile, len(r.Plan.Tiles))
			for _, t := range r.Plan.Tiles {
				tiles[t.Name] = p.lockTile(t.Name)
			}
		}
		entry := p.settings(r.Target)
		entry.Tiles, entry.Agents, entry.Outputs = tiles, lockAgents(r), make(map[string]string, len(r.Files))
		if slices.ContainsFunc(r.Files, func(f generators.File) bool { return f.Kind == generators.Merge }) {
			entry.Command = p.Config.Command
		}
		next[r.Name] = entry
	}
	return next
}

// settings returns the part of a lock entry that can be known without any tile.
func (p *Project) settings(t Target) *lock.Target {
	entry := &lock.Target{Config: p.Config.Digest(t.Name, t.Outputs), Prompts: map[string]string{}}
	for _, a := range p.Config.Agents {
		if a.PromptFile.Text != "" {
			entry.Prompts[a.PromptFile.Text] = seal.Sum(a.Prompt)
		}
	}
	if p.Config.PerTile { // Then any new dependency may bring a new agent.
		var listed []string
		for _, t := range p.Catalog.Tiles {
			if t.Wanted() {
				listed = append(listed, strings.ToLower(t.Name), t.Dependency.String())
			}
		}
		entry.Dependencies = seal.Sum(listed...)
	}
	return entry
}

// listedLocal marks a tile in the working tree. Unlike an installed one, it
// must be there in every clone.
const listedLocal = "local"

func (p *Project) lockTile(name string) lock.Tile {
	t := p.Catalog.Get(name)
	t.Load()
	record := lock.Tile{Version: t.Version, Listed: t.Dependency.String(), Digest: t.Digest}
	if t.Origin == source.WorkingTree {
		record.Listed = listedLocal
	}
	return record
}

func lockAgents(r Rendered) map[string]lock.Agent {
	preloads := map[*handoff.Agent][]string{}
	for _, d := range r.Deliveries {
		if d.Route == generators.Preloaded {
			preloads[d.Agent] = append(preloads[d.Agent], d.Path)
		}
	}
	agents := make(map[string]lock.Agent, len(r.Plan.Agents))
	for _, a := range r.Plan.Agents {
		agents[a.Name] = lock.Agent{Receipts: a.Receipts(), Preloads: preloads[a]}
	}
	return agents
}
