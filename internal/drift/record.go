package drift

import (
	"maps"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/ownership"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/seal"
)

// Generation is all that a run makes.
type Generation struct {
	Plan    *resolve.Resolved
	Targets []render.Result
	Bundle  *bundle.Bundle     // Nil if there is none.
	Wanted  []*output.Artifact // The files of both, after [output.Compare].
}

// recorder makes the records of one plan.
type recorder struct {
	*Engine
	plan    *resolve.Resolved
	digests map[*handoff.Tile]tileDigests
}

func (e *Engine) newRecorder(plan *resolve.Resolved) *recorder {
	return &recorder{e, plan, digestTiles(plan.Tiles)}
}

// Record returns the lock for a generation. A target outside the run's scope keeps its record.
func (e *Engine) Record(g Generation) lock.Lock {
	next := lock.Lock{Targets: map[string]*lock.Record{}}
	if e.Targets.Limited() {
		maps.Copy(next.Targets, e.Stored.Lock().Targets)
		maps.DeleteFunc(next.Targets, func(name string, _ *lock.Record) bool { return e.Targets.InScope(name) })
	}
	artifacts := map[string][]*output.Artifact{}
	for _, a := range g.Wanted {
		artifacts[a.Target] = append(artifacts[a.Target], a)
	}
	r := e.newRecorder(g.Plan)
	var recording sync.WaitGroup
	if g.Bundle != nil {
		recording.Go(func() {
			next.Bundle = r.bundleInputs(g.Bundle.Plan)
			recordOutputs(next.Bundle, artifacts[lock.Bundle], g.Bundle.Plan.Agents, g.Bundle.Owned, nil)
		})
	}
	records := make([]*lock.Record, len(g.Targets))
	par.Each(g.Targets, func(i int, made render.Result) { records[i] = r.recordTarget(made, artifacts[made.Name]) })
	recording.Wait()
	for i, made := range g.Targets {
		next.Targets[made.Name] = records[i]
	}
	return next
}

func (r *recorder) recordTarget(made render.Result, artifacts []*output.Artifact) *lock.Record {
	readsAtRunTime := slices.ContainsFunc(made.Deliveries, func(d generators.Delivery) bool { return d.Route == generators.RunTime })
	record := r.targetInputs(made.Target, !readsAtRunTime)
	if slices.ContainsFunc(made.Files, func(f generators.File) bool { return f.Kind == generators.Merge }) {
		record.Command = r.Config.Command
	}
	recordOutputs(record, artifacts, slices.Concat(made.Plan.Agents, made.Plan.Hooked), made.Owned, preloaded(made))
	for i, a := range made.Plan.Hooked {
		if file := made.ByHook(a); file != "" {
			record.Agents[len(made.Plan.Agents)+i].ByHook = &lock.Hook{Name: render.NameInClient(a), File: file, Receipts: a.Receipts()}
		}
	}
	return record
}

// preloaded returns the outputs that a client loads at each spawn.
func preloaded(r render.Result) map[string]bool {
	paths := map[string]bool{}
	for _, d := range r.Deliveries {
		if d.Route == generators.Preloaded {
			paths[d.Path] = true
		}
	}
	return paths
}

// recordOutputs lists each file under the agents that own it, or else in the record itself.
func recordOutputs(record *lock.Record, artifacts []*output.Artifact, agents []*handoff.Agent, owned map[*handoff.Agent][]string, preloaded map[string]bool) {
	digests := make(lock.Digests, len(artifacts))
	var blocks []*output.Artifact
	for _, a := range artifacts {
		if !a.Skipped() {
			digests[a.Path] = ownership.Digest(a)
		}
		if a.Parts != nil {
			blocks = append(blocks, a)
		}
	}
	for i, a := range agents {
		agent := &record.Agents[i]
		agent.Preloads, agent.Outputs, agent.Parts = lock.Digests{}, lock.Digests{}, lock.Digests{}
		for _, name := range owned[a] {
			switch {
			case digests[name] == "":
			case preloaded[name]:
				agent.Preloads[name] = digests[name]
			default:
				agent.Outputs[name] = digests[name]
			}
		}
		for _, block := range blocks {
			if part := block.Parts[a.Name]; part != "" {
				agent.Parts[block.Path] = part
			}
		}
	}
	for _, names := range owned {
		for _, name := range names {
			delete(digests, name)
		}
	}
	record.Outputs = digests
}

// targetInputs returns the part of a target's record that needs no rendering. embeds is
// set unless its programs read their tiles at run time.
func (r *recorder) targetInputs(t render.Target, embeds bool) *lock.Record {
	narrow := t.PlanFor(r.plan)
	record := r.inputs(narrow, t.Name, t.NeedsFiles)
	record.Config = r.Config.Digest(t.Target, t.Outputs)
	record.Always = r.alwaysTiles(false)
	record.Inherited = inheritedDigests(r.plan, narrow.Agents, t.Name)
	for i, a := range narrow.Agents {
		record.Agents[i].Receipts = a.Receipts()
	}
	record.Agents = append(record.Agents, r.hookedInputs(t, narrow)...)
	if embeds {
		record.Whole = r.wholeTiles(t)
	}
	record.Idle, record.InPlace = r.idleTiles(record), r.inPlace(t.Name, r.plan.Plan)
	return record
}

// hookedInputs records the agents that a hook reaches. Of an original, only the list of
// skills decides what that is handed.
func (r *recorder) hookedInputs(t render.Target, narrow *handoff.Plan) []lock.Agent {
	if narrow.Hooked == nil {
		return nil
	}
	records := r.inputs(&handoff.Plan{Agents: narrow.Hooked}, t.Name, t.NeedsFiles).Agents
	for i, a := range narrow.Hooked {
		records[i].ByHook, records[i].Settings = &lock.Hook{}, nil
		if a.Original == nil {
			continue
		}
		var listed []string
		for _, skill := range r.Config.Named(a.Name).File.Skills {
			listed = append(listed, skill.Name)
		}
		records[i].Adopted = lock.Digests{a.Original.Path: seal.Sum(listed...)}
	}
	return records
}

// bundleInputs is targetInputs for the bundle, which has the agents of narrow.
func (r *recorder) bundleInputs(narrow *handoff.Plan) *lock.Record {
	record := r.inputs(narrow, "", func(*handoff.Agent, bool) bool { return true })
	record.Config = bundle.SettingsDigest(r.Config)
	record.Always = r.alwaysTiles(true)
	r.addInstalled(record)
	return record
}

func (r *recorder) alwaysTiles(withFiles bool) []lock.Tile {
	delivered := func(s *handoff.Section, onDemand bool) string { return r.deliveredDigest(s, onDemand, withFiles) }
	return r.takenTiles(byTile(r.plan.Always, nil, delivered), "", nil)
}

// inputs records the agents of narrow, with the fields that they pass to target.
func (r *recorder) inputs(narrow *handoff.Plan, target string, needsFiles func(a *handoff.Agent, onDemand bool) bool) *lock.Record {
	declared := make(map[string]*config.Agent, len(r.Config.Agents))
	for _, a := range r.Config.Agents {
		declared[a.Name] = a
	}
	delivered := map[sectionUse]string{} // Many agents may share a section.
	record := &lock.Record{Plan: planDigest(narrow), Agents: make([]lock.Agent, len(narrow.Agents))}
	par.Each(narrow.Agents, func(i int, a *handoff.Agent) {
		agent := &record.Agents[i]
		agent.Name, agent.Plan = a.Name, agentDigest(r.plan, a, target)
		if entry := declared[a.Name]; entry != nil { // One that was made for a tile has none.
			agent.Config = entry.Digest(target)
			recordFiles(entry, agent)
			agent.Settings = settingsDigests(entry)
		}
	})
	for i, a := range narrow.Agents {
		groups := byTile(a.Sections, a.OnDemand, func(s *handoff.Section, onDemand bool) string {
			use := sectionUse{s, onDemand, needsFiles(a, onDemand)}
			if delivered[use] == "" {
				delivered[use] = r.deliveredDigest(s, use.onDemand, use.withFiles)
			}
			return delivered[use]
		})
		record.Agents[i].Tiles = r.takenTiles(groups, a.Description, r.plan.DescribedBy[a.Name])
	}
	return record
}

// sectionUse is a section, and how an agent gets it.
type sectionUse struct {
	section             *handoff.Section
	onDemand, withFiles bool
}

// inPlace records the agents that no other part of the lock shows to be adopted.
func (e *Engine) inPlace(target string, plan *handoff.Plan) (records []lock.Agent) {
	for _, a := range e.Config.Agents {
		hasEntry := a.Original != nil && a.Entry.Pos.File != ""
		if hasEntry && a.Original.Home == target && len(plan.Platforms[a.Name]) == 1 {
			// No output has the file's text, so that has no digest.
			records = append(records, lock.Agent{Name: a.Name, Config: a.Digest(target), Adopted: lock.Digests{a.Original.Path: ""}})
		}
	}
	return records
}
