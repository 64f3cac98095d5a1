package source

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
)

// A clone lacks a tile's folder, and the links that Tessl makes to its skills. This file
// gives the paths and names that went through those the meaning that they had.

// bundledAt returns the entries that a path names in a tile that is read from the bundle,
// be the path a copy's or that of the absent original. It knows the tile's folder, a piece's
// file and a skill's folder.
func (c *Catalog) bundledAt(name string, skill bool) (entries []*Entry) {
	parts := strings.Split(name, "/")
	for i := 1; i+1 < len(parts); i++ {
		t, dir := c.Get(parts[i]+"/"+parts[i+1]), path.Join(parts[:i]...)
		isInstallDir := func(install string) bool { return strings.HasSuffix("/"+dir, "/"+install) }
		if t == nil || !t.Bundled() || !disk.Within(t.Dir, name) && !slices.ContainsFunc(disk.InstallDirs, isInstallDir) {
			continue
		}
		t.Open()
		named := path.Join(t.Dir, path.Join(parts[i+2:]...))
		for _, e := range t.Entries {
			if e.Skill == skill && (named == t.Dir || named == e.path || skill && named == path.Dir(e.path)) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// formerlyFound returns the bundled entries to which a folder or a glob led with the tiles.
func (c *Catalog) formerlyFound(name string, skill bool) (entries []*Entry) {
	if layout.IsMarkdown(name) && !isGlob(c.disk, name) {
		return nil
	}
	for _, t := range c.Tiles {
		if !t.Bundled() {
			continue
		}
		t.Open()
		for _, e := range t.Entries {
			if e.Skill == skill && e.wasFound[name] != "" {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// addFormer puts those entries in their places among what a search has found.
func (f *finder) addFormer(name string, entries, former []*Entry) []*Entry {
	for _, e := range former {
		f.foundAt[e] = e.wasFound[name]
		comesLater := func(other *Entry) bool {
			return slices.Compare(strings.Split(f.foundAt[other], "/"), strings.Split(f.foundAt[e], "/")) > 0
		}
		at := slices.IndexFunc(entries, comesLater)
		if at < 0 {
			at = len(entries)
		}
		entries = slices.Insert(entries, at, e)
		f.problems = slices.DeleteFunc(f.problems, func(p *diag.Problem) bool {
			return p.Code == diag.DanglingLink && disk.Within(p.Pos.File, f.foundAt[e])
		})
	}
	return entries
}

// noteFound keeps, for the lock, how a folder or a glob led to installed pieces.
func (f *finder) noteFound(name string) {
	for e, file := range f.foundAt {
		if e.Tile.Origin != Installed || file == name {
			continue
		}
		if e.found == nil {
			e.found = map[string]string{}
		}
		e.found[name] = file
	}
}

// FormerSkill returns the bundled skill that an agent's file meant by a name at the last
// generation, or nil.
func (c *Catalog) FormerSkill(agent, name string) *Entry {
	if c.last.Bundle == nil {
		return nil
	}
	name = disk.Fold(name[strings.IndexByte(name, ':')+1:])
	for _, e := range c.Named(strings.TrimPrefix(name, layout.TesslLinkPrefix), true, nil) {
		if e.Tile.Bundled() && gave(c.last.Bundle, agent, e) {
			return e
		}
	}
	return nil
}

// WasHanded reports whether a target's hook handed an agent a bundled skill at the last generation.
func (c *Catalog) WasHanded(target, agent string, e *Entry) bool {
	record := c.last.Targets[target]
	return record != nil && gave(record, agent, e)
}

func gave(record *lock.Record, agent string, skill *Entry) bool {
	skill.Tile.Load()
	i := slices.IndexFunc(record.Agents, func(a lock.Agent) bool { return a.Name == agent })
	if i < 0 || skill.Piece == nil {
		return false
	}
	isIt := func(p lock.Piece) bool { return p.Kind != lock.Rule && p.Name == path.Base(skill.Piece.ID) }
	return slices.ContainsFunc(record.Agents[i].Tiles, func(t lock.Tile) bool {
		return t.Name == skill.Tile.Name && slices.ContainsFunc(t.Gets.Pieces(), isIt)
	})
}
