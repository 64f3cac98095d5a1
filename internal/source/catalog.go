package source

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
)

const (
	// ProjectFile lists a Tessl project's dependencies.
	ProjectFile = "tessl.json"
	// MaxTiles bounds the number of tiles in all sources together.
	MaxTiles = 10_000

	localWorkspace = "local/"
)

// InstallDirs are where Tessl installs tiles, the preferred one first.
var InstallDirs = []string{".tessl/plugins", ".tessl/tiles"}

// Dependency is a tile's entry in tessl.json.
type Dependency struct {
	Version string
	Source  string
	Include []string // The skills to take; nil for all.
	Pos     func() diag.Pos
}

// String sums up the entry.
func (d *Dependency) String() string {
	if d == nil {
		return ""
	}
	s := cmp.Or(strings.TrimSpace(d.Version+" "+d.Source), "any version")
	if d.Include != nil {
		s += " (skills: " + strings.Join(d.Include, ", ") + ")"
	}
	return s
}

// Source is a folder that the configuration names, and where it does so.
type Source struct {
	Dir string
	Pos diag.Pos
}

// Catalog is all the tiles of a project's sources.
type Catalog struct {
	Tiles []*Tile // By name.

	disk     *disk.FS
	byName   map[string]*Tile
	problems diag.List
	unusable bool
}

// Scan lists the tiles in sources, and opens those in the working tree, whose
// manifests name them. The catalog is nil if there are too many, or if a
// tessl.json cannot be read.
func Scan(d *disk.FS, sources []Source) (*Catalog, diag.List) {
	c := &Catalog{disk: d, byName: map[string]*Tile{}}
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

func (c *Catalog) scanProject(dir string) {
	listed := map[string]*Tile{}
	c.readDependencies(path.Join(dir, ProjectFile), listed)
	for _, install := range InstallDirs {
		install, _ := c.disk.Find(path.Join(dir, install)) // If it fails, so does folders.
		for _, workspace := range c.folders(install) {
			for _, short := range c.folders(install + "/" + workspace) {
				name := workspace + "/" + short
				key := disk.Fold(name)
				if listed[key] == nil {
					listed[key] = &Tile{disk: c.disk}
				}
				if t := listed[key]; t.Origin == Missing {
					t.Name, t.Dir, t.Origin = name, install+"/"+name, Installed
				}
			}
		}
	}
	for _, t := range listed {
		c.add(t)
	}
	if len(c.byName) > MaxTiles && !c.unusable {
		c.unusable = true
		c.problems.Errorf(diag.Pos{File: path.Join(dir, ProjectFile)}, "more tiles than the limit of %d", MaxTiles).
			Hint("remove the tiles that you do not use")
	}
}

// folders returns the names in dir that are folders, or may be links to one.
func (c *Catalog) folders(dir string) (names []string) {
	entries, err := c.disk.List(dir)
	if err != nil && !disk.Missing(err) {
		c.problems.Add(disk.Problem(diag.Pos{File: dir}, dir, err))
	}
	for _, entry := range entries {
		if entry.Type()&(fs.ModeDir|fs.ModeSymlink|fs.ModeIrregular) != 0 && !strings.HasPrefix(entry.Name(), ".") && validName("w/"+entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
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

func (c *Catalog) readDependencies(name string, listed map[string]*Tile) {
	in, err := c.disk.ReadText(name)
	if disk.Missing(err) {
		return
	}
	doc, problem := jsonc.Parse(in.Name, in.Text)
	if err != nil {
		problem = disk.Problem(diag.Pos{File: in.Name}, in.Name, err)
	}
	if problem != nil {
		c.problems.Add(problem)
		c.unusable = true
		return
	}
	dependencies := doc.Get(doc.Root, "dependencies", &c.problems)
	if dependencies != nil && !jsonc.IsObject(dependencies) {
		c.problems.Errorf(doc.Pos(dependencies), "dependencies must be an object").Hint(`write {"workspace/name": {"version": "1.0.0"}}`)
	}
	for name, entry := range jsonc.Members(dependencies) {
		d := &Dependency{
			Version: cmp.Or(jsonc.String(entry), jsonc.String(doc.Get(entry, "version", &c.problems))),
			Source:  jsonc.String(doc.Get(entry, "source", &c.problems)),
			Pos:     func() diag.Pos { return doc.Pos(entry) },
		}
		if skills := doc.Get(doc.Get(entry, "include", &c.problems), "skills", &c.problems); skills != nil {
			d.Include = []string{}
			for _, skill := range jsonc.Items(skills) {
				d.Include = append(d.Include, jsonc.String(skill))
			}
		}
		name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
		switch key := disk.Fold(name); {
		case !validName(name):
			c.problems.Errorf(d.Pos(), "%q is not a tile's name", name).Hint("write it as workspace/name")
		case listed[key] != nil:
			c.problems.Errorf(d.Pos(), "the tile %s is listed twice", name).Hint("keep one of them")
		default:
			listed[key] = &Tile{Tile: handoff.Tile{Name: name}, Dependency: d, disk: c.disk}
		}
		if len(c.problems) > MaxTiles || len(listed) > MaxTiles {
			return
		}
	}
}
