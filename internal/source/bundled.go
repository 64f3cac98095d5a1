package source

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/piecefiles"
)

// bundled is a tile as the lock and the bundle have it. The lock stands in for its
// manifest, and only the copies that the lock lists are read.
type bundled struct {
	lock.Installed
	copies map[string][]string // Their digests, by path.
	data   map[string]string   // Their content, after Load.
	files  map[string][]string // Those of each piece, by its own. All are from the tile's folder.
}

// Bundled reports whether the tile is read from the bundle. Its Origin is then Installed.
func (t *Tile) Bundled() bool { return t.bundled != nil }

// HasBundled reports whether any tile is read from the bundle.
func (c *Catalog) HasBundled() bool { return slices.ContainsFunc(c.Tiles, (*Tile).Bundled) }

// AddBundle has the bundle stand in for the tiles that are not installed. dir is its
// folder for as long as it has no copy. AddBundle must come before any tile is read.
func (c *Catalog) AddBundle(stored *lock.Stored, dir string) {
	has := func(origin Origin) bool {
		return slices.ContainsFunc(c.Tiles, func(t *Tile) bool { return t.Origin == origin })
	}
	noneInstalled := !has(Installed)
	mayLack := has(Missing) || noneInstalled && stored.Mentions("installed") // Otherwise the lock need not be parsed.
	if !mayLack || stored.Peek().Bundle == nil {
		return
	}
	record := stored.Peek().Bundle
	c.last = stored.Peek()
	if !record.HasGets() {
		c.blameEarlierRelease(record)
	}
	dir = cmp.Or(record.Folder(), dir)
	all := bundledTiles(record, dir)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b, t := all[name], c.Get(name)
		// Beside installed tiles, one that tessl.json never listed has been removed on purpose.
		if t == nil && b.Listed == "" && noneInstalled && validName(name) {
			t = c.newTile(name, "", Missing)
			c.add(t)
		}
		switch {
		case t == nil || t.Origin != Missing:
		case t.Dependency.String() != b.Listed:
			t.whyMissing = ", and the bundle has it as " + cmp.Or(b.Listed, "an unlisted tile") + ", not as " + layout.TesslProject + " lists it"
		default:
			t.Name, t.Dir, t.Origin, t.bundled = name, path.Join(dir, name), Installed, b
		}
	}
	c.sort()
}

func (c *Catalog) blameEarlierRelease(record *lock.Record) {
	for tile := range record.UsedTiles() {
		if t := c.Get(tile.Name); t != nil {
			t.whyMissing = ", and the bundle can take its place only once this release of skillgen has run with the tiles"
		}
	}
}

// bundledTiles sorts the bundle's record by tile.
func bundledTiles(record *lock.Record, dir string) map[string]*bundled {
	all := map[string]*bundled{}
	for _, tile := range record.AllInstalled() {
		all[tile.Name] = &bundled{tile, map[string][]string{}, map[string]string{}, map[string][]string{}}
	}
	for name, digests := range record.Files() {
		if tile, _ := SplitCopy(dir, name); all[tile] != nil {
			all[tile].copies[name] = digests
		}
	}
	return all
}

// SplitCopy returns the tile of a file in the bundle dir, and the file's path in that
// tile. Both are "" for any other file.
func SplitCopy(dir, name string) (tile, file string) {
	rest, inBundle := strings.CutPrefix(name, dir+"/")
	parts := strings.SplitN(rest, "/", 3) // A tile's name has two parts.
	if !inBundle || len(parts) < 3 {
		return "", ""
	}
	return parts[0] + "/" + parts[1], parts[2]
}

func (t *Tile) openBundled() {
	t.Manifest, t.Version, t.Summary = lock.File, t.bundled.Version, t.bundled.Summary
	for _, entry := range t.bundled.Entries {
		file := cmp.Or(entry.Skill, entry.Rule)
		if entry.FilesOf != "" {
			t.bundled.files[file] = t.bundled.files[entry.FilesOf]
		} else if entry.Files != nil {
			t.bundled.files[file] = entry.Files
		}
		t.add(path.Join(t.Dir, file), Entry{
			Skill: entry.Skill != "", Key: entry.Key, Title: entry.Title,
			otherKeys: entry.OtherKeys, alwaysApply: entry.AlwaysApply, isRead: entry.Empty, wasFound: entry.Found, pos: t.Pos,
		})
	}
}

// checkCopies drops each copy that is not as the lock has it, with an error. It then gives
// every entry without a copy a piece without text, so that its name is still known.
func (t *Tile) checkCopies() {
	copies := t.bundled.copies
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		data, problem := readCopy(t.disk, name, copies[name])
		t.bundled.data[name] = data
		if problem != nil {
			t.fail(problem)
			delete(copies, name)
		}
	}
	for _, e := range t.Entries {
		if !e.isRead && copies[e.path] == nil {
			e.Piece, e.Real, e.isRead = &handoff.Piece{Path: e.path}, e.path, true
		}
	}
}

func readCopy(d *disk.FS, name string, digests []string) (string, *diag.Problem) {
	refuse := func(what string) *diag.Problem {
		return diag.Errorf(diag.Pos{File: name}, "the copy %s %s, and its tile is not installed", name, what).
			WithCode(diag.BundleCopy).Hint("restore the copy from git")
	}
	file, err := d.Read(name, piecefiles.MaxFileSize, nil)
	switch {
	case disk.Missing(err):
		return "", refuse("is missing")
	case err != nil:
		return "", disk.Problem(diag.Pos{File: name}, name, err)
	case output.HasSum(digests, output.SumRaw(file.Text())):
		return file.Text(), nil
	}
	return "", cmp.Or(checkout.Placeholder(d, file.Real, file.Text()), refuse("does not match "+lock.File))
}

// HasText reports whether a piece of the loaded tile could be read. Only a bundle may lack one.
func (t *Tile) HasText(p *handoff.Piece) bool { return !t.Bundled() || t.bundled.copies[p.Path] != nil }

// HasWhole is [Tile.HasText] for the piece with all of its files.
func (t *Tile) HasWhole(p *handoff.Piece) bool {
	if !t.Bundled() {
		return true
	}
	copies := t.copiesOf(p)
	return copies != nil && len(copies) == len(t.bundled.files[t.Rel(p.Path)])
}

// copiesOf returns those of a piece's files that the bundle has.
func (t *Tile) copiesOf(p *handoff.Piece) (names []string) {
	for _, file := range t.bundled.files[t.Rel(p.Path)] {
		if name := t.Dir + "/" + file; t.bundled.copies[name] != nil {
			names = append(names, name)
		}
	}
	return names
}

// bundledFolder takes each mode from the lock, since a checkout may lose it.
func (t *Tile) bundledFolder(p *handoff.Piece) *handoff.Folder {
	folder := &handoff.Folder{}
	for _, name := range t.copiesOf(p) {
		executable := output.MarksExecutable(t.bundled.copies[name][0])
		folder.Files = append(folder.Files, handoff.File{Path: name, Data: t.bundled.data[name], Executable: executable})
	}
	return folder
}
