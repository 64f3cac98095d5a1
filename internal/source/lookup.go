package source

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/par"
)

// FindSkillIn looks for a skill in and below dirs, even within other skills: by the
// name of its folder, which may be GROUP/NAME, or else by the name in its front matter.
// It returns the best match as a path for [Catalog.Path], or "". It reports
// nothing, and adds nothing to the catalog.
func (c *Catalog) FindSkillIn(name string, dirs ...string) string {
	name = disk.Fold(name)
	if name == "" || strings.Contains(name, ":") {
		return ""
	}
	var files []string
	w := &walker{disk: c.disk, pos: nowhere, tesslLinks: true, nested: true}
	for _, dir := range dirs {
		files = append(files, w.skills(dir, 2*maxDepth, true)...)
	}
	if file := c.byFolder(files, name); file != "" {
		return asPath(file)
	}
	return asPath(c.byTitle(files, name))
}

// FindSkill is [Catalog.FindSkillIn] for the sources, where the name may be
// TILE:NAME. A tile that holds the file which names the skill comes first.
func (c *Catalog) FindSkill(name, namedIn string) string {
	owner, name, qualified := strings.Cut(disk.Fold(name), ":")
	if !qualified {
		name = owner
	}
	if name == "" {
		return ""
	}
	var own, others []*Tile
	for _, t := range c.Tiles {
		switch {
		case qualified && disk.Fold(t.ShortName()) != owner:
		case strings.HasPrefix(namedIn, t.Dir+"/"):
			own = append(own, t)
		default:
			others = append(others, t)
		}
	}
	for _, tiles := range [][]*Tile{own, others} {
		file := byEntry(tiles, (*Tile).Open, func(e *Entry) bool { return e.Is(name) })
		if file == "" {
			file = byEntry(tiles, (*Tile).Load, func(e *Entry) bool { return disk.Fold(e.Title) == name })
		}
		if file != "" {
			return asPath(file)
		}
	}
	return ""
}

func asPath(file string) string {
	if file == "" {
		return ""
	}
	return "./" + file
}

// nowhere is the place for a search whose problems are not reported.
func nowhere() diag.Pos { return diag.Pos{} }

// byFolder prefers the shallowest.
func (c *Catalog) byFolder(files []string, name string) (best string) {
	for _, file := range files {
		dir := "/" + disk.Fold(path.Dir(file))
		if !strings.HasSuffix(dir, "/"+name) && !strings.HasSuffix(dir, "/"+tesslLinkPrefix+name) {
			continue
		}
		if best == "" || strings.Count(file, "/") < strings.Count(best, "/") {
			best = file
		}
	}
	return best
}

func (c *Catalog) byTitle(files []string, name string) string {
	for _, file := range files {
		in, _ := c.disk.ReadText(file)
		if fields, _ := markdown.Split(file, in.Text).Fields(); disk.Fold(fields.Get("name")) == name {
			return file
		}
	}
	return ""
}

func byEntry(tiles []*Tile, read func(*Tile), matches func(*Entry) bool) string {
	par.Each(tiles, func(_ int, t *Tile) { read(t) })
	for _, t := range tiles {
		for _, e := range t.Entries {
			if e.Skill && !t.Loose() && matches(e) {
				return e.path
			}
		}
	}
	return ""
}

// Exists reports whether the project has a file or folder of that name.
func (c *Catalog) Exists(written string) bool {
	name, err := disk.Clean(written)
	if err == nil {
		_, err = c.disk.Find(name)
	}
	return err == nil
}

// Stray returns the ./path of a piece that has the given name and lies where pieces
// usually do, though in no source; or "". It is for the remedy of an unknown name.
func (c *Catalog) Stray(name string, skill bool) string {
	name = disk.Fold(name)
	w := &walker{disk: c.disk, pos: nowhere, nested: true}
	var files []string
	for _, parent := range []string{"", ".*/", "*/", "plugins/*/"} {
		for _, dir := range c.glob(parent + Kind(skill) + "s") {
			if skill {
				files = append(files, w.skills(dir, maxDepth, true)...)
			} else {
				files = append(files, w.rules(dir)...)
			}
		}
	}
	if skill {
		if file := cmp.Or(c.byFolder(files, name), c.byTitle(files, name)); file != "" {
			return "./" + path.Dir(file)
		}
		return ""
	}
	for _, file := range append(c.glob("*.md"), files...) {
		if base := disk.Fold(path.Base(file)); name == base || name+path.Ext(base) == base {
			return "./" + file
		}
	}
	return ""
}
