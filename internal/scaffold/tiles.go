package scaffold

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
)

// addTileAgents adds the agents that the sources would give with no
// configuration. Beside adopted agents it adds only those that such a run has
// generated already. It reports false if the sources cannot be read.
func (d *Draft) addTileAgents() bool {
	sources := make([]source.Source, len(d.sources))
	for i, dir := range d.sources {
		sources[i].Dir = dir
	}
	catalog, problems := source.Scan(d.disk, sources)
	d.problems.Add(problems.WithCode(diag.Source)...)
	if problems.Failed() {
		return false
	}
	locked := d.lockedTileAgents()
	if d.adopts() && len(locked) == 0 {
		for _, t := range catalog.Tiles {
			if t.Origin == source.WorkingTree {
				t.Load()
				d.dropBrokenFolder(t)
			}
		}
		return true
	}
	d.bundleAwaited(catalog.Tiles)
	plan, problems := resolve.Plan(resolve.Input{
		Config: &config.Config{PerTile: true}, Catalog: catalog, BuiltIn: d.takenNames(),
		Locked: func(string) bool { return false }, MayBeEmpty: true,
	})
	for _, a := range plan.Agents {
		t := catalog.Get(a.Sections[0].Tile.Name)
		made := &agent{name: a.Name, tile: t.Name, description: a.Description}
		made.skills = d.dropBrokenFolder(t)
		isBadName := func(p *diag.Problem) bool { return !p.Warning && p.Code == diag.Name && p.Pos == a.Pos }
		switch {
		case d.adopts() && !locked[a.Name]:
		case t.Problems.Failed() && made.skills == nil:
		case slices.ContainsFunc(problems, isBadName):
		default:
			d.add(made)
		}
	}
	// A configuration is the way to leave out what is broken, so none of this stops the draft.
	for _, problem := range problems {
		if !problem.Warning {
			problem.Warning, problem.Code = true, diag.LeftOut
		}
	}
	d.problems.Add(problems...)
	return true
}

// lockedTileAgents returns the names of the agents that the lock has for tiles.
func (d *Draft) lockedTileAgents() map[string]bool {
	names := map[string]bool{}
	for _, record := range d.lock.Targets {
		for _, a := range record.Agents {
			if a.Config == "" && a.Adopted == nil {
				names[a.Name] = true
			}
		}
	}
	return names
}

// takenNames are those that an agent made for a tile must not have.
func (d *Draft) takenNames() []string {
	names := render.BuiltInNames(d.platforms)
	for _, a := range d.agents {
		stem, _, _ := strings.Cut(path.Base(a.file.Path), ".")
		names = append(names, a.name, strings.ToLower(stem))
	}
	return names
}

// dropBrokenFolder takes a plain folder with a broken skill out of the sources,
// and returns the paths of its other skills, which work by themselves.
func (d *Draft) dropBrokenFolder(t *source.Tile) (paths []string) {
	i := slices.Index(d.sources, t.Dir)
	if i < 0 || !t.Problems.Failed() || t.Manifest != "" || t.Dir == "." {
		return nil
	}
	d.sources = slices.Delete(d.sources, i, i+1)
	for _, skill := range t.Skills {
		paths = append(paths, "./"+path.Dir(skill.Path))
	}
	return paths
}
