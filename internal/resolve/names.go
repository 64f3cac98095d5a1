package resolve

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// maxSuggestions bounds the searches for a near match, each of which is a pass
// over the whole catalog.
const maxSuggestions = 50

// finder looks names up. It reads no more of the catalog than a name requires.
type finder struct {
	catalog   *source.Catalog
	problems  *diag.List
	byShort   map[string][]*source.Tile
	byAlias   map[string][]*source.Entry
	suggested int
}

// match is what one name under "rules" or "skills" stands for.
type match struct {
	name    config.Name
	tile    *source.Tile
	entries []*source.Entry
}

// tiles returns the tiles that have that full or short name.
func (f *finder) tiles(name string) []*source.Tile {
	if t := f.catalog.Get(name); t != nil {
		return []*source.Tile{t}
	}
	if f.byShort == nil {
		f.byShort = map[string][]*source.Tile{}
		for _, t := range f.catalog.Tiles {
			short := disk.Fold(t.ShortName())
			f.byShort[short] = append(f.byShort[short], t)
		}
	}
	return f.byShort[disk.Fold(name)]
}

// tile returns the one tile that name stands for, or reports why there is none.
func (f *finder) tile(who string, name config.Name) *source.Tile {
	found := f.tiles(strings.TrimSuffix(name.Text, "/"))
	switch len(found) {
	case 1:
		return found[0]
	case 0:
		problem := f.problems.Errorf(name.Pos, "%s: no tile %q", who, name.Text).Hint("run `tessl install %s`, or add its folder to `sources`", name.Text)
		if near := f.nearest(name.Text, func() []string { return tileNames(f.catalog.Tiles) }); near != "" {
			problem.Hint("did you mean %s? If not, %s", near, problem.Remedy)
		}
	default:
		f.ambiguous(who, "tile", name, tileNames(found))
	}
	return nil
}

func (f *finder) pieces(who string, names []config.Name, skill bool) (matches []match) {
	for _, name := range names {
		if m := f.piece(who, name, skill); m.tile != nil {
			matches = append(matches, m)
		}
	}
	return matches
}

func (f *finder) piece(who string, name config.Name, skill bool) match {
	kind := source.Kind(skill)
	cut := strings.LastIndex(name.Text, "/")
	last := disk.Fold(name.Text[cut+1:])
	ofKind := func(e *source.Entry) bool { return e.Skill == skill }

	scope := f.catalog.Tiles
	if cut >= 0 {
		owner := config.Name{Text: name.Text[:cut], Pos: name.Pos}
		if scope = f.tiles(owner.Text); last == "*" || scope == nil && f.tiles(name.Text) == nil {
			t := f.tile(who, owner)
			if t == nil {
				return match{}
			}
			return match{name, t, search([]*source.Tile{t}, (*source.Tile).Open, ofKind)}
		}
	}
	var found []*source.Entry
	if cut < 0 {
		found = slices.DeleteFunc(slices.Clone(f.aliases()[last]), func(e *source.Entry) bool { return !ofKind(e) })
	} else {
		found = search(scope, (*source.Tile).Open, func(e *source.Entry) bool { return ofKind(e) && e.Is(last) })
	}
	if len(found) == 0 { // Only now is it worth reading front matter.
		found = search(scope, (*source.Tile).Load, func(e *source.Entry) bool {
			return ofKind(e) && e.Piece != nil && (disk.Fold(e.Title) == last && skill || strings.HasSuffix(e.Piece.ID, "/"+last))
		})
	}
	if len(found) > 1 && cut >= 0 && len(scope) == 1 { // Within a tile, a key beats another entry's file name.
		if i := slices.IndexFunc(found, func(e *source.Entry) bool { return disk.Fold(e.Key) == last }); i >= 0 {
			found = found[i : i+1]
		}
	}
	switch {
	case len(found) == 1:
		return match{name, found[0].Tile, found}
	case len(found) > 1:
		f.ambiguous(who, kind, name, entryNames(found))
	case cut >= 0 && len(scope) == 1 && scope[0].Problems.Failed():
		return match{name: name, tile: scope[0]} // The tile's own problem says why.
	default:
		problem := f.problems.Errorf(name.Pos, "%s: no %s %q", who, kind, name.Text).Hint("run `skillgen list` to see what there is")
		f.blameMissing(problem)
		if near := f.nearest(last, func() []string { return entryNames(search(scope, (*source.Tile).Open, ofKind)) }); near != "" {
			problem.Hint("did you mean %s?", near)
		}
		if search(scope, (*source.Tile).Open, func(e *source.Entry) bool { return !ofKind(e) && e.Is(last) }) != nil {
			problem.Hint("that is a %[1]s: list it under `%[1]ss`", source.Kind(!skill))
		} else if f.tiles(name.Text) != nil {
			problem.Hint("that is a tile: write %s/* for all of its %ss", name.Text, kind)
		}
	}
	return match{}
}

// aliases indexes every entry by its key and its alias.
func (f *finder) aliases() map[string][]*source.Entry {
	if f.byAlias == nil {
		f.byAlias = map[string][]*source.Entry{}
		for _, e := range search(f.catalog.Tiles, (*source.Tile).Open, func(*source.Entry) bool { return true }) {
			for _, name := range e.Names() {
				f.byAlias[name] = append(f.byAlias[name], e)
			}
		}
	}
	return f.byAlias
}

// search reads tiles as far as read does, and returns the entries to keep.
func search(tiles []*source.Tile, read func(*source.Tile), keep func(*source.Entry) bool) (found []*source.Entry) {
	par.Each(tiles, func(_ int, t *source.Tile) { read(t) })
	for _, t := range tiles {
		for _, e := range t.Entries {
			if keep(e) {
				found = append(found, e)
			}
		}
	}
	return found
}

func (f *finder) ambiguous(who, kind string, name config.Name, candidates []string) {
	f.problems.Errorf(name.Pos, "%s: the %s %q is ambiguous", who, kind, name.Text).Hint("write one of %s", strings.Join(candidates, ", "))
}

// blameMissing points at the tiles that are not installed, if there are any.
func (f *finder) blameMissing(problem *diag.Problem) {
	if missing := slices.DeleteFunc(slices.Clone(f.catalog.Tiles), func(t *source.Tile) bool { return t.Origin != source.Missing }); len(missing) > 0 {
		problem.Hint("run `tessl install`; it may be in a tile that is not installed: %s", words.ShortList(tileNames(missing)))
	}
}

func (f *finder) nearest(name string, candidates func() []string) string {
	if f.suggested++; f.suggested > maxSuggestions {
		return ""
	}
	return diag.Nearest(name, candidates())
}

func tileNames(tiles []*source.Tile) (names []string) {
	for _, t := range tiles {
		names = append(names, t.Name)
	}
	return names
}

func entryNames(entries []*source.Entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}
