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
	taken  map[taken]bool
}

// taken is a piece that was copied with all of its files.
type taken struct {
	name  string
	skill bool
}

// Bundled reports whether the tile is read from the bundle. Its Origin is then Installed.
func (t *Tile) Bundled() bool { return t.bundled != nil }

// Record returns what the lock keeps of a loaded tile, for [Catalog.AddBundle].
func (t *Tile) Record() lock.Installed {
	if t.Bundled() {
		return t.bundled.Installed
	}
	record := lock.Installed{Name: t.Name, Version: t.Version, Listed: t.Dependency.String(), Summary: t.Summary, Description: t.Describe()}
	for _, e := range t.Entries {
		entry := lock.Entry{Key: e.Key, OtherKeys: e.otherKeys, AlwaysApply: e.alwaysApply, Empty: e.Piece == nil}
		file := e.path
		if e.Piece != nil {
			file = e.Piece.Path // As the disk spells it, and so its copy.
		}
		if e.Skill {
			entry.Skill = t.Rel(file)
		} else {
			entry.Rule = t.Rel(file)
		}
		if e.Title != e.Alias {
			entry.Title = e.Title
		}
		record.Entries = append(record.Entries, entry)
	}
	return record
}

// AddBundle has the bundle stand in for the tiles that are not installed. dir is its
// folder for as long as it has no copy. AddBundle must come before any tile is read.
func (c *Catalog) AddBundle(stored *lock.Stored, dir string) {
	has := func(origin Origin) bool {
		return slices.ContainsFunc(c.Tiles, func(t *Tile) bool { return t.Origin == origin })
	}
	noneInstalled := !has(Installed)
	if !has(Missing) && !noneInstalled || !stored.Mentions("installed") || stored.Peek().Bundle == nil {
		return
	}
	record := stored.Peek().Bundle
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

// bundledTiles sorts the bundle's record by tile.
func bundledTiles(record *lock.Record, dir string) map[string]*bundled {
	all := map[string]*bundled{}
	for _, tile := range record.AllInstalled() {
		all[tile.Name] = &bundled{tile, map[string][]string{}, map[taken]bool{}}
	}
	for name, digests := range record.Files() {
		if tile, _ := SplitCopy(dir, name); all[tile] != nil {
			all[tile].copies[name] = digests
		}
	}
	for tile := range record.UsedTiles() {
		for _, piece := range tile.Gets.Pieces() {
			if b := all[tile.Name]; b != nil {
				b.taken[taken{piece.Name, piece.Kind != lock.Rule}] = true
			}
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

// bundledAt returns the entries that a path names in a tile that is read from the bundle,
// be the path a copy's or that of the absent original. It knows the tile's folder, a piece's
// file and a skill's folder. What any other folder holds, only the tile can say.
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

func (t *Tile) openBundled() {
	t.Manifest, t.Version, t.Summary = lock.File, t.bundled.Version, t.bundled.Summary
	for _, entry := range t.bundled.Entries {
		t.add(path.Join(t.Dir, cmp.Or(entry.Skill, entry.Rule)), Entry{
			Skill: entry.Skill != "", Key: entry.Key, Title: entry.Title,
			otherKeys: entry.OtherKeys, alwaysApply: entry.AlwaysApply, isRead: entry.Empty, pos: t.Pos,
		})
	}
}

// checkCopies drops each copy that is not as the lock has it, with an error. It then gives
// every entry without a copy a piece without text, so that its name is still known.
func (t *Tile) checkCopies() {
	copies := t.bundled.copies
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		if problem := checkCopy(t.disk, name, copies[name]); problem != nil {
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

func checkCopy(d *disk.FS, name string, digests []string) *diag.Problem {
	refuse := func(what string) *diag.Problem {
		return diag.Errorf(diag.Pos{File: name}, "the copy %s %s, and its tile is not installed", name, what).
			WithCode(diag.BundleCopy).Hint("restore the copy from git")
	}
	file, err := d.Read(name, piecefiles.MaxFileSize, nil)
	switch {
	case disk.Missing(err):
		return refuse("is missing")
	case err != nil:
		return disk.Problem(diag.Pos{File: name}, name, err)
	case output.HasSum(digests, output.SumRaw(file.Text())):
		return nil
	}
	return cmp.Or(checkout.Placeholder(d, file.Real, file.Text()), refuse("does not match "+lock.File))
}

// executable gives the mode of each copy. It is the lock's, which a checkout cannot lose.
func (b *bundled) executable() map[string]bool {
	if b == nil {
		return nil
	}
	modes := make(map[string]bool, len(b.copies))
	for name, digests := range b.copies {
		modes[name] = output.MarksExecutable(digests[0])
	}
	return modes
}

// HasText reports whether a piece of the loaded tile could be read. Only a bundle may lack one.
func (t *Tile) HasText(p *handoff.Piece) bool { return !t.Bundled() || t.bundled.copies[p.Path] != nil }

// HasWhole is [Tile.HasText] for the piece with all of its files.
func (t *Tile) HasWhole(p *handoff.Piece, skill bool) bool {
	return !t.Bundled() || t.HasText(p) && t.bundled.taken[taken{path.Base(p.ID), skill}]
}
