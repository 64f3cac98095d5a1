package source

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
)

// nameIndex has entries by their folded names. It is made on first use.
type nameIndex map[string][]*Entry

// Named returns the rules or the skills that answer to a name within the given
// tiles, or within all for nil: by a key or a file's name or, failing those, by
// the name in their front matter. It is not safe for concurrent use.
func (c *Catalog) Named(name string, skill bool, within []*Tile) []*Entry {
	name = disk.Fold(name)
	lookUp := func(all *nameIndex, read func(*Tile), names func(*Entry) []string) []*Entry {
		index := *all
		switch {
		case within != nil:
			index = indexOf(within, read, names)
		case index == nil:
			index = indexOf(c.Tiles, read, names)
			*all = index
		}
		return slices.DeleteFunc(slices.Clone(index[name]), func(e *Entry) bool { return e.Skill != skill })
	}
	if found := lookUp(&c.byKey, (*Tile).Open, (*Entry).Names); len(found) > 0 {
		return found
	}
	return lookUp(&c.byTitle, (*Tile).Load, (*Entry).titles) // Only now is it worth reading front matter.
}

// indexOf reads the tiles as far as read does.
func indexOf(tiles []*Tile, read func(*Tile), names func(*Entry) []string) nameIndex {
	par.Each(tiles, func(_ int, t *Tile) { read(t) })
	index := nameIndex{}
	for _, t := range tiles {
		for _, e := range t.Entries {
			for _, name := range names(e) {
				index[name] = append(index[name], e)
			}
		}
	}
	return index
}

func (e *Entry) titles() []string {
	if e.Piece == nil {
		return nil
	}
	return slices.Compact([]string{path.Base(e.Piece.ID), disk.Fold(e.Title)})
}

// ListedSkills returns the skills of the sources that an agent's file may mean by a
// name, which may be TILE:NAME. A tile that holds that file comes before all others.
// Of skills with one text it returns one, so more than one is a clash.
func (c *Catalog) ListedSkills(name, agentFile string) []*Entry {
	owner, short, qualified := strings.Cut(disk.Fold(name), ":")
	if !qualified {
		short = owner
	}
	found := slices.DeleteFunc(c.Named(short, true, nil), func(e *Entry) bool {
		return short == "" || e.Tile.Loose() || qualified && disk.Fold(e.Tile.ShortName()) != owner
	})
	found = slices.CompactFunc(found, func(a, b *Entry) bool { return a.Tile == b.Tile })
	isOthers := func(e *Entry) bool { return !disk.Within(e.Tile.Dir, agentFile) }
	if own := slices.DeleteFunc(slices.Clone(found), isOthers); len(own) > 0 {
		found = own
	}
	if len(found) > 1 && !differ(found) {
		return found[:1]
	}
	return found
}

// differ reports whether the entries have more than one text.
func differ(entries []*Entry) bool {
	texts := map[string]bool{}
	for _, e := range entries {
		e.Tile.Load()
		if e.Piece != nil {
			texts[e.Piece.Text] = true
		}
	}
	return len(texts) > 1
}

// Exists reports whether the project has a file or folder of that name.
func (c *Catalog) Exists(written string) bool {
	name, err := disk.Clean(written)
	if err == nil {
		_, err = c.disk.Find(name)
	}
	return err == nil
}

// Stray returns the path of a piece that has the given name and is where pieces
// usually are, though in no source; or "". It is for the remedy of an unknown name.
// ignoredBy is the line that keeps the piece from being an input, if one does.
func (c *Catalog) Stray(name string, skill bool) (found, ignoredBy string) {
	if !skill {
		return c.strayRule(disk.Fold(name)), ""
	}
	file := c.strays.First(name)
	if file == "" {
		return "", ""
	}
	return path.Dir(file), c.disk.LeftOutBy(file)
}

func (c *Catalog) strayRule(name string) string {
	f := &finder{disk: c.disk, pos: func() diag.Pos { return diag.Pos{} }}
	files := Glob(c.disk, "*.md")
	for _, folder := range layout.Folders(c.disk) {
		if path.Base(folder) == "rules" {
			files = append(files, f.rules(folder)...)
		}
	}
	for _, file := range files {
		if base := disk.Fold(path.Base(file)); name == base || name+path.Ext(base) == base {
			return file
		}
	}
	return ""
}
