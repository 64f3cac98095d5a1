package source

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

const (
	// MaxTiles bounds the number of tiles in all sources together.
	MaxTiles = 10_000

	localWorkspace = "local/"
)

// Source is a folder that the configuration names, and where it does so.
type Source struct {
	Dir string
	Pos diag.Pos
}

// Catalog is all the tiles of a project's sources.
type Catalog struct {
	Tiles []*Tile // By name.

	disk     *disk.FS
	index    *places
	byName   map[string]*Tile
	problems diag.List
	unusable bool
}

func newCatalog(d *disk.FS) *Catalog { return &Catalog{disk: d, byName: map[string]*Tile{}} }

// Scan lists the tiles in sources, and opens those in the working tree, whose
// manifests name them. The catalog is nil if there are too many, or if a
// tessl.json cannot be read.
func Scan(d *disk.FS, sources []Source) (*Catalog, diag.List) {
	c := newCatalog(d)
	seen := map[string]bool{}
	for _, source := range sources {
		dir, err := d.Find(source.Dir)
		if err == nil {
			_, err = d.List(dir)
		}
		switch {
		case disk.Missing(err) && d.Has(dir):
			c.problems.Errorf(source.Pos, "the source %s is a file", dir).Hint("name the folder that holds it")
		case err != nil:
			c.problems.Add(disk.Problem(source.Pos, dir, err))
		case !seen[dir]:
			seen[dir] = true
			c.scanSource(Source{dir, source.Pos})
		}
	}
	if c.unusable {
		return nil, c.problems
	}
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		c.Tiles = append(c.Tiles, c.byName[name])
	}
	return c, c.problems
}

// Get returns the tile with that full name, in any letter case, or nil.
func (c *Catalog) Get(name string) *Tile { return c.byName[disk.Fold(name)] }

func (c *Catalog) scanSource(source Source) {
	has := func(name string) bool { return c.disk.Has(path.Join(source.Dir, name)) }
	isProject := has(ProjectFile) || has(".tessl")
	if isProject {
		c.scanProject(source.Dir)
	}
	if isProject && !slices.ContainsFunc(Manifests, has) {
		return
	}
	// The root's own name differs from one checkout to the next.
	name := path.Base(source.Dir)
	if name == "." || name == ".." {
		name = "project"
	}
	t := &Tile{Tile: handoff.Tile{Name: localWorkspace + name, Dir: source.Dir}, Origin: WorkingTree, disk: c.disk}
	t.Open()
	if t.Manifest == "" && t.Entries == nil && t.Problems == nil {
		if source.Pos.Line > 0 {
			c.problems.Errorf(source.Pos, "the source %s has no %s, no tile manifest and no */%s", source.Dir, ProjectFile, skillFile).
				Hint("name a Tessl project, a tile, a Claude plugin, or the folder that holds the skills' folders")
		}
		return
	}
	c.add(t)
}

func (c *Catalog) add(t *Tile) {
	key := disk.Fold(t.Name)
	held := c.byName[key]
	switch {
	case held == nil:
		c.byName[key] = t
		return
	case t.Origin > held.Origin:
		c.byName[key], held, t = t, t, held
	case t.Origin == held.Origin && t.Origin != Missing:
		held.twins = append(held.twins, t)
	}
	held.Dependency = cmp.Or(held.Dependency, t.Dependency)
}
