package source

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// IsPath reports whether a name under "rules" or "skills" is a path.
func IsPath(name string) bool { return strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") }

// Path returns the rules or the skills at a path, which pos refers to: a Markdown
// file, a skill's folder, a folder of either, or a glob. A file that a tile
// declares gives that tile's entry, also through a link. Any other joins the
// catalog, in a tile of loose pieces. Path is not safe for concurrent use.
func (c *Catalog) Path(written string, skill bool, pos diag.Pos) ([]*Entry, diag.List) {
	key := declared{written, skill}
	if known := c.places().byPath[key]; known != nil {
		return known, nil
	}
	entries, problems := c.search(written, skill, pos)
	if problems == nil { // They would have to name each place that has the path.
		c.index.byPath[key] = entries
	}
	return entries, problems
}

func (c *Catalog) search(written string, skill bool, pos diag.Pos) ([]*Entry, diag.List) {
	name, err := disk.Clean(written)
	if err != nil {
		return nil, diag.List{diag.Errorf(pos, "the path %q %v", written, err).Hint("write it with forward slashes")}
	}
	former := c.formerlyFound(name, skill)
	if entries := c.bundledAt(name, skill); entries != nil && former == nil {
		return entries, nil
	}
	f := &finder{disk: c.disk, pos: func() diag.Pos { return pos }, tesslLinks: true, foundAt: map[*Entry]string{}}
	var entries []*Entry
	if isGlob(c.disk, name) {
		for _, match := range Glob(c.disk, name) {
			if layout.IsMarkdown(match) || c.disk.IsDir(match) {
				entries = append(entries, c.entriesAt(f, match, skill)...)
			}
		}
	} else if former == nil || c.disk.IsDir(name) {
		entries = c.entriesAt(f, name, skill)
	}
	entries = f.addFormer(name, entries, former)
	f.noteFound(name)
	if entries == nil && !f.problems.Failed() {
		problem := f.problems.Errorf(pos, "there is no %s in %s%s", Kind(skill), written, f.becauseIgnored())
		problem.Hint("name a Markdown file, or a folder of them; a skill belongs under `skills`")
		if skill {
			problem.Hint("name a folder with a %s, or a folder of those; other Markdown files belong under `rules`", layout.SkillFile)
		}
		if f.ignored != "" {
			problem.Hint("if an ignored %s is not private, name it by its own path", Kind(skill))
		}
	}
	return entries, f.problems
}

func (c *Catalog) entriesAt(f *finder, name string, skill bool) (entries []*Entry) {
	name, err := c.disk.Find(name)
	if err != nil {
		problem := checkout.Problem(c.disk, f.pos(), name, err)
		if disk.Missing(err) && layout.IsThroughTessl(name) {
			problem.Hint("run `tessl install`, or %s", problem.Remedy)
		}
		f.problems.Add(problem)
		return nil
	}
	var files []string
	switch t := c.packageAt(name); {
	case t != nil: // Its manifest knows better than a search.
		f.problems.Add(t.Problems...)
		return slices.DeleteFunc(slices.Clone(t.Entries), func(e *Entry) bool { return e.Skill != skill })
	case layout.IsMarkdown(name) && !c.disk.IsDir(name):
		files = []string{name}
	case !f.isFolder(name):
	case skill:
		files = f.skills(name, depthBelow(name), layout.IsRoot(name))
	default:
		files = f.rules(name)
	}
	for _, file := range files {
		e := c.entryFor(f, file, skill)
		if e == nil {
			continue
		}
		f.foundAt[e] = file
		if skill {
			entries = append(entries, e)
		} else {
			entries = append(entries, c.withImports(f, file, e)...)
		}
	}
	return entries
}

// packageAt returns the one tile with a manifest whose folder is dir, opened, or nil.
func (c *Catalog) packageAt(dir string) *Tile {
	resolved, _ := c.disk.Real(dir)
	tiles := c.places().byDir[resolved]
	if len(tiles) != 1 {
		return nil
	}
	tiles[0].Open()
	if tiles[0].Manifest == "" {
		return nil
	}
	return tiles[0]
}

// entryFor returns the entry for a piece's file, or nil if it is none.
func (c *Catalog) entryFor(f *finder, file string, skill bool) *Entry {
	resolved, err := c.disk.Real(file)
	switch {
	case err != nil:
		f.problems.Add(disk.Problem(f.pos(), file, err))
		return nil
	case !layout.IsMarkdown(resolved):
		f.problems.Errorf(f.pos(), "%s is a link to %s, which is not a Markdown file", file, resolved).Hint("point the link at a Markdown file")
		return nil
	}
	return c.entryAt(f, file, resolved, skill)
}

// entryAt is entryFor for a file of any kind, which is resolved without links.
func (c *Catalog) entryAt(f *finder, file, resolved string, skill bool) *Entry {
	if e := c.declaredAt(declared{resolved, skill}); e != nil {
		return e
	}
	place := resolved
	if skill && layout.IsSkillFile(file) { // Its files are in its folder, even if SKILL.md is a link.
		dir, _ := c.disk.Real(path.Dir(file))
		place = path.Join(dir, path.Base(file))
	}
	e := c.addLoose(place, Entry{Skill: skill, pos: f.pos})
	if e != nil {
		c.index.byFile[declared{resolved, skill}] = e
	}
	return e
}

// places finds tiles and entries by their paths without links.
type places struct {
	byDir   map[string][]*Tile
	byFile  map[declared]*Entry
	byPath  map[declared][]*Entry // What each path of the configuration gave.
	indexed map[*Tile]bool
	plain   []*Tile // The plain folders that are not yet indexed.
}

func (c *Catalog) places() *places {
	if c.index != nil {
		return c.index
	}
	c.index = &places{byDir: map[string][]*Tile{}, byFile: map[declared]*Entry{}, byPath: map[declared][]*Entry{}, indexed: map[*Tile]bool{}}
	for _, t := range c.Tiles {
		if t.kind == plainFolder {
			c.index.plain = append(c.index.plain, t)
		}
		for _, instance := range append([]*Tile{t}, t.twins...) {
			if dir, err := c.disk.Real(instance.Dir); err == nil && instance.Origin != Missing {
				c.index.byDir[dir] = append(c.index.byDir[dir], t)
			}
		}
	}
	return c.index
}

// declaredAt returns the entry that a source has for a file. It opens no installed
// tile but those that hold the file.
func (c *Catalog) declaredAt(file declared) *Entry {
	index := c.places()
	for dir := file.path; !layout.IsRoot(dir); {
		dir = path.Dir(dir)
		for _, t := range index.byDir[dir] {
			index.add(t)
		}
	}
	if index.byFile[file] == nil {
		for _, t := range index.plain { // Their skills may be links to anywhere.
			index.add(t)
		}
		index.plain = nil
	}
	return index.byFile[file]
}

func (p *places) add(t *Tile) {
	if p.indexed[t] {
		return
	}
	p.indexed[t] = true
	t.Open()
	for _, instance := range append([]*Tile{t}, t.twins...) {
		for _, e := range t.Entries {
			file, _ := t.disk.Find(path.Join(instance.Dir, t.Rel(e.path)))
			resolved, err := t.disk.Real(file)
			if key := (declared{resolved, e.Skill}); err == nil && p.byFile[key] == nil {
				p.byFile[key] = e
			}
		}
	}
}
