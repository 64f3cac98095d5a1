package project

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
)

// Root finds the project root from dir upward: the nearest configuration, else
// the nearest tessl.json, else the nearest tile manifest. A folder on the way that
// has one of these and a lock is a project already, and so beats what lies above.
func Root(dir string) (root string, ok bool) {
	kinds := [][]string{config.Files, {source.ProjectFile}, source.Manifests}
	for _, marks := range kinds {
		root, ok = disk.Nearest(dir, marks...)
		if ok {
			break
		}
	}
	for folder := range disk.Upward(dir) {
		if folder == root || disk.Holds(folder, lock.File) && disk.Holds(folder, slices.Concat(kinds...)...) {
			return folder, true
		}
	}
	return "", false
}

// NewRoot returns the folder for a new configuration. A Tessl project within
// another project can have one of its own.
func NewRoot(dir string) string {
	nearest, _ := disk.Nearest(dir, append([]string{source.ProjectFile}, config.Files...)...)
	root, _ := Root(dir)
	return cmp.Or(nearest, root, dir)
}

// Survey returns the agents that the sources would give with no configuration,
// and what is wrong with their tiles. A broken tile gets no agent and is only a
// warning, since a configuration is the way to leave it out.
func Survey(d *disk.FS, dirs []string, targets []generators.Target) ([]*handoff.Agent, diag.List) {
	sources := make([]source.Source, len(dirs))
	for i, dir := range dirs {
		sources[i].Dir = dir
	}
	catalog, problems := source.Scan(d, sources)
	if catalog == nil {
		return nil, problems
	}
	plan, found := resolve.Plan(resolve.Input{
		Config: &config.Config{PerTile: true}, Catalog: catalog, Locked: func(string) bool { return false }, BuiltIn: builtIn(targets), MayBeEmpty: true,
	})
	var agents []*handoff.Agent
	for _, a := range plan.Agents {
		clash := slices.ContainsFunc(found, func(p *diag.Problem) bool { return !p.Warning && p.Pos == a.Pos })
		if !clash && !catalog.Get(a.Sections[0].Tile.Name).Problems.Failed() {
			agents = append(agents, a)
		}
	}
	for _, problem := range found {
		problem.Warning = true
	}
	return agents, append(problems, found...)
}

// LockedTargets returns the targets of the last generation, as far as the lock
// can be read.
func LockedTargets(d *disk.FS) []string {
	src, _ := lock.Read(d)
	parsed, _ := lock.Parse(src)
	delete(parsed, lock.Bundle)
	return slices.Sorted(maps.Keys(parsed))
}
