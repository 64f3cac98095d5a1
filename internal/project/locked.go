package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
)

// DriftFromLock finds drift without the installed tiles. It compares the lock with the
// configuration, the prompt files, tessl.json, the tiles that are there, and the
// outputs' digests. It also reports how many files it looked at.
func (p *Project) DriftFromLock() (drifts []Drift, files int, problems diag.List) {
	old := p.oldLock()
	src, _ := p.lockText()
	switch {
	case src == "":
		return []Drift{{Path: lock.File, State: output.Missing, Reason: "missing: without it, nothing can be checked"}}, 1, p.finish(nil, diag.Lock, nil)
	case conflict.Count(src) > 0:
		return []Drift{{Path: lock.File, State: output.Conflicted, Reason: reason(output.Conflicted, "")}}, 1, p.finish(nil, diag.Lock, nil)
	}
	current := lock.Lock{}
	for _, t := range p.Targets() {
		current[t.Name] = p.settings(t)
	}
	drifts = []Drift{}
	for _, target := range p.all {
		was, is := old[target.Name], current[target.Name]
		if !p.inScope(target.Name) || was == nil && is == nil {
			continue
		}
		if was != nil && is != nil {
			is.Tiles = p.presentTiles(was.Tiles, &problems)
			drifts, files = append(drifts, p.inspect(target, was, &problems)...), files+len(was.Outputs)
		}
		if causes := p.causes(was, is); causes != nil {
			drifts = append(drifts, Drift{Path: lock.File, Target: target.Name, State: output.Outdated, Reason: target.Name + ": " + blame(causes, nil)})
		}
	}
	leftovers, found := output.Compare(p.Disk, p.leftovers(old, old))
	for _, c := range leftovers {
		drifts = append(drifts, Drift{Path: c.Path, Target: c.Target, State: c.State, Reason: reason(c.State, "")})
	}
	p.noteIgnored(drifts)
	return drifts, files + 1, p.finish(append(problems, found...), diag.File, nil)
}

// presentTiles returns the locked tiles as they are now. One that is not there
// is taken to be unchanged, unless it was local or tessl.json says otherwise.
func (p *Project) presentTiles(locked map[string]lock.Tile, problems *diag.List) map[string]lock.Tile {
	names := slices.Sorted(maps.Keys(locked))
	par.Each(names, func(_ int, name string) {
		if t := p.Catalog.Get(name); t != nil {
			t.Load()
		}
	})
	present := map[string]lock.Tile{}
	for _, name := range names {
		record := locked[name]
		switch t := p.Catalog.Get(name); {
		case t == nil && record.Listed == listedLocal:
			continue
		case t == nil:
			record.Listed = ""
		case t.Origin == source.Missing:
			record.Listed = t.Dependency.String()
		default:
			record = p.lockTile(name)
			problems.Add(t.Problems.WithCode(diag.Source)...)
		}
		present[name] = record
	}
	return present
}

func (p *Project) inspect(target generators.Target, entry *lock.Target, all *diag.List) []Drift {
	var artifacts []*output.Artifact
	for _, name := range slices.Sorted(maps.Keys(entry.Outputs)) {
		a := p.artifact(target.Name, generators.File{Path: name, Kind: kindOf(target, name)})
		a.Digest = entry.Outputs[name]
		artifacts = append(artifacts, a)
	}
	drifts, problems := make([]Drift, len(artifacts)), make(diag.List, len(artifacts))
	par.Each(artifacts, func(i int, a *output.Artifact) {
		state, problem := output.Inspect(p.Disk, a)
		drifts[i], problems[i] = Drift{Path: a.Path, Target: a.Target, State: state, Reason: reason(state, "")}, problem
		if a.Kind == generators.Merge && state == output.Outdated {
			drifts[i].Reason = otherEntries
		}
	})
	all.Add(problems...)
	return slices.DeleteFunc(drifts, func(d Drift) bool { return d.State == "" })
}

// LockedReceipts returns an agent's receipts as the lock has them.
func (p *Project) LockedReceipts(agent string) (receipts []string, problems diag.List) {
	if src, err := p.lockText(); src == "" && err == nil {
		problems.Errorf(diag.Pos{File: lock.File}, "there is no lock to take the receipts from").Hint("with the tiles installed, run `skillgen` and commit the result")
		return nil, problems.WithCode(diag.Lock)
	}
	var names []string
	for _, t := range p.Targets() {
		if entry := p.oldLock()[t.Name]; entry != nil {
			if a, ok := entry.Agents[strings.ToLower(agent)]; ok {
				return a.Receipts, nil
			}
			names = slices.AppendSeq(names, maps.Keys(entry.Agents))
		}
	}
	slices.Sort(names)
	problems.Errorf(diag.Pos{File: lock.File}, "no agent %q", agent).Hint("%s", diag.Choose(agent, slices.Compact(names)))
	return nil, p.finish(problems, diag.Name, nil)
}
