package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/piecefiles"
	"github.com/skillgen/skillgen/internal/skillindex"
)

const (
	// MaxTiles bounds the number of tiles in all sources together.
	MaxTiles = 10_000

	localWorkspace = "local/"
)

// Source is a folder or a glob that the configuration names, and where it does so.
type Source struct {
	Dir string
	Pos diag.Pos
}

// Catalog is all the tiles of a project's sources.
type Catalog struct {
	Tiles     []*Tile // By name.
	Generated *generated.Files

	disk           *disk.FS
	byName         map[string]*Tile
	index          *places                     // Made when the first path is looked up.
	scanned        map[string]bool             // By the folder's name without links: whether it gave anything.
	local          []*Tile                     // Those of the working tree, until they are named.
	around         map[string]*piecefiles.Tile // See FilesAround.
	byKey, byTitle nameIndex                   // See Named.
	strays         *skillindex.Index
	last           lock.Lock // Empty unless the bundle may stand in for a tile.
	problems       diag.List
	unusable       bool
}

func newCatalog(d *disk.FS) *Catalog {
	return &Catalog{
		Generated: generated.In(d), disk: d, strays: skillindex.OfProject(d),
		byName: map[string]*Tile{}, scanned: map[string]bool{}, around: map[string]*piecefiles.Tile{},
	}
}

// Scan lists the tiles in sources, and opens those in the working tree, whose
// manifests name them. The catalog is nil if there are too many, or if a
// tessl.json cannot be read.
func Scan(d *disk.FS, sources []Source) (*Catalog, diag.List) {
	c := newCatalog(d)
	for _, source := range sources {
		if isGlob(d, source.Dir) {
			c.scanGlob(source)
		} else {
			c.scanSource(source, len(sources) > 1)
		}
	}
	c.addLocal()
	if len(c.byName) > MaxTiles {
		c.problems.Errorf(cmp.Or(sources[0].Pos, diag.Pos{File: layout.TesslProject}), "more tiles than the limit of %d", MaxTiles).
			WithCode(diag.Limit).Hint("remove the tiles that you do not use")
		c.unusable = true
	}
	if c.unusable {
		return nil, c.problems
	}
	c.sort()
	return c, c.problems
}

func (c *Catalog) sort() {
	c.Tiles = nil
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		c.Tiles = append(c.Tiles, c.byName[name])
	}
}

// TilesIn returns the tiles of the working tree that dir would give as a source.
func TilesIn(d *disk.FS, outputs *generated.Files, dir string) []*Tile {
	c := newCatalog(d)
	c.Generated = outputs
	c.scanFolder(dir, folderName(dir))
	return c.local
}

// LacksRoot reports whether the project root is a Tessl project that is not among the sources.
func (c *Catalog) LacksRoot() bool {
	root, _ := c.disk.Real(".")
	_, scanned := c.scanned[root]
	return !scanned && IsTesslProject(c.disk, ".")
}

// Get returns the tile with that full name, in any letter case, or nil.
func (c *Catalog) Get(name string) *Tile { return c.byName[disk.Fold(name)] }

const whatASourceIs = "name a Tessl project, a tile, a Claude plugin or marketplace, or the folder that holds the skills' folders"

// scanSource accepts a project root with nothing in it, by default or among other
// sources, since tiles may be installed there later.
func (c *Catalog) scanSource(source Source, amongOthers bool) {
	dir, err := c.disk.Find(source.Dir)
	if err == nil {
		_, err = c.disk.List(dir)
	}
	if err != nil {
		_, problem := checkout.StandIn(c.disk, dir)
		if problem == nil && disk.Missing(err) && c.disk.Has(dir) {
			problem = diag.Errorf(source.Pos, "the source %s is a file", dir).Hint("name the folder that holds it")
		}
		c.problems.Add(cmp.Or(problem, disk.Problem(source.Pos, dir, err)))
		return
	}
	mayBeEmpty := source.Pos.Line == 0 || dir == "." && amongOthers
	if !c.scanFolder(dir, folderName(dir)) && !mayBeEmpty {
		c.problems.Errorf(source.Pos, "the source %s has no %s, no tile manifest and no */%s", dir, layout.TesslProject, layout.SkillFile).Hint(whatASourceIs)
	}
}

// scanGlob names each folder by its path from the first wildcard on, so that
// plugins/*/skills gives a-skills and b-skills, whatever else comes to match.
func (c *Catalog) scanGlob(source Source) {
	fixed := strings.Count(source.Dir[:strings.IndexAny(source.Dir, "*?[")], "/")
	found := false
	for _, dir := range Glob(c.disk, source.Dir) {
		if !c.disk.IsDir(dir) {
			c.problems.Add(c.refusedMatch(dir, source.Pos))
			continue
		}
		name := folderName(dir)
		if parts := strings.Split(dir, "/"); len(parts) > fixed+1 {
			name = joinedName(parts[fixed:])
		}
		found = c.scanFolder(dir, name) || found
	}
	if !found {
		c.problems.Errorf(source.Pos, "the source %s matches no folder with rules or skills", source.Dir).Hint(whatASourceIs)
	}
}

// refusedMatch says why a match that is meant as a folder cannot be read, or returns nil.
func (c *Catalog) refusedMatch(name string, pos diag.Pos) *diag.Problem {
	if _, err := c.disk.List(name); !disk.Missing(err) {
		return disk.Problem(pos, name, err)
	}
	if target, problem := checkout.StandIn(c.disk, name); problem != nil && c.disk.IsDir(target) {
		return problem
	}
	return nil
}

// scanFolder hands a folder to the readers for its kind, and reports whether it is a source.
func (c *Catalog) scanFolder(dir, name string) (found bool) {
	resolved, _ := c.disk.Real(dir)
	if found, done := c.scanned[resolved]; done {
		return found
	}
	defer func() { c.scanned[resolved] = found }()

	if IsTesslProject(c.disk, dir) {
		c.scanProject(dir)
		found = true
	}
	plugins, problem := c.readMarketplace(dir)
	c.problems.Add(problem)
	c.local = append(c.local, plugins...)
	found = found || plugins != nil || problem != nil
	if found && !hasManifest(c.disk, dir) {
		return true
	}
	t := c.localTile(dir, name)
	t.Open()
	if t.Manifest == "" && t.Entries == nil && t.Problems == nil {
		return false
	}
	c.local = append(c.local, t)
	return true
}

func (c *Catalog) newTile(name, dir string, origin Origin) *Tile {
	return &Tile{Tile: handoff.Tile{Name: name, Dir: dir}, Origin: origin, disk: c.disk, generated: c.Generated}
}

func (c *Catalog) localTile(dir, name string) *Tile {
	return c.newTile(localWorkspace+name, dir, WorkingTree)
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
		held.forgetIDs()
	}
	held.Dependency = cmp.Or(held.Dependency, t.Dependency)
}
