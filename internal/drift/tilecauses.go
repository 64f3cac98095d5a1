package drift

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// tileUse is a tile with the digests of all that a target takes from it.
type tileUse struct {
	lock.Tile
	digests map[string]bool
	pieces  map[string]string // By file. It is empty unless the tile is in the working tree.
}

func tileUses(record *lock.Record) map[string]*tileUse {
	uses := map[string]*tileUse{}
	for _, tile := range slices.AppendSeq(slices.Clone(record.Idle), record.UsedTiles()) {
		key := disk.Fold(tile.Name)
		use := uses[key]
		if use == nil {
			use = &tileUse{tile, map[string]bool{}, map[string]string{}}
			uses[key] = use
		}
		if use.Version != tile.Version || use.Listed != tile.Listed {
			use.Version, use.Listed = "", "several entries" // A merge has mixed two commits.
			continue
		}
		use.digests[tile.Digest+tile.Plan] = true
		maps.Copy(use.pieces, tile.Pieces)
	}
	return uses
}

// tileCauses compares the tiles. Where newChoice is set, another cause already
// explains that other pieces are taken.
func (e *Engine) tileCauses(old, current *lock.Record, newChoice bool) (found []cause) {
	before, after := tileUses(old), tileUses(current)
	for _, key := range sortedKeys(before, after) {
		was, is := before[key], after[key]
		name := cmp.Or(is, was).Name
		if is == nil {
			is = e.absentTile(was)
		}
		var what string
		switch {
		case was != nil && is != nil:
			edited := changedFiles("the file", was.pieces, is.pieces)
			found = append(found, edited...)
			if what = releaseChange(was, is); what == "" && contentChanged(was, is, newChoice, edited != nil) {
				what = "changed"
			}
		case newChoice:
		case was == nil:
			what = "is new"
		default:
			what = "is gone"
		}
		if what != "" {
			found = append(found, cause{name, e.tileNoun(name) + " " + what})
		}
	}
	return found
}

// manifestCauses compares what the tiles declare, which includes the pieces that no agent gets.
func manifestCauses(old, current []lock.Installed) (found []cause) {
	before := map[string]lock.Installed{}
	for _, was := range old {
		before[was.Name] = was
	}
	for _, is := range current {
		if was, known := before[is.Name]; known && !reflect.DeepEqual(was, is) {
			found = append(found, cause{is.Name, "the tile " + is.Name + " changed"})
		}
	}
	return found
}

// tileNoun names a tile. One that only gathers pieces named by their paths has
// no name that its user knows, so it goes by their files.
func (e *Engine) tileNoun(name string) string {
	t := e.Catalog.Get(name)
	if t == nil || !t.Loose() {
		return "the tile " + name
	}
	var files []string
	for _, piece := range slices.Concat(t.Rules, t.Skills) {
		files = append(files, piece.Path)
	}
	if len(files) == 1 {
		return "the file " + files[0]
	}
	return "the tile " + name + " (" + words.ShortList(files) + ")"
}

// absentTile takes a tile that need not be installed to be unchanged, apart from
// its entry in tessl.json. It returns nil for one that is really gone.
func (e *Engine) absentTile(was *tileUse) *tileUse {
	is, t := *was, e.Catalog.Get(was.Name)
	switch {
	case t != nil && t.Origin == source.Missing:
		is.Listed = t.Dependency.String()
	case t == nil && was.Listed != listedLocal && e.NoTiles:
		is.Listed = ""
	default:
		return nil
	}
	return &is
}

// releaseChange says how a tile's version or place has changed, or returns "".
func releaseChange(was, is *tileUse) string {
	switch {
	case was.Listed != is.Listed && was.Listed == listedLocal:
		return "left the working tree"
	case was.Listed != is.Listed && is.Listed == listedLocal:
		return "is now in the working tree"
	case was.Version != is.Version:
		return "changed " + fromTo(was.Version, is.Version, "no version")
	case was.Listed != is.Listed:
		return "changed in " + layout.TesslProject + " " + fromTo(was.Listed, is.Listed, "unlisted")
	case was.Folder != is.Folder && was.Folder != "" && is.Folder != "":
		return "is in " + is.Folder + ", but the files were generated from " + was.Folder
	}
	return ""
}

// contentChanged reports whether a tile gives something else, and neither a new choice
// of pieces nor an edit to one that has been named explains that.
func contentChanged(was, is *tileUse, newChoice, named bool) bool {
	switch {
	case maps.Equal(was.digests, is.digests):
		return false
	case newChoice:
		return len(was.pieces) == 0 && samePiecesDiffer(was.digests, is.digests)
	case named:
		return !slices.Equal(slices.Sorted(maps.Keys(was.pieces)), slices.Sorted(maps.Keys(is.pieces)))
	}
	return true
}

func samePiecesDiffer(old, current map[string]bool) bool {
	replaced := map[string]bool{}
	for digest := range old {
		if !current[digest] {
			replaced[choiceOf(digest)] = true
		}
	}
	for digest := range current {
		if !old[digest] && replaced[choiceOf(digest)] {
			return true
		}
	}
	return false
}

func fromTo(was, is, none string) string {
	return "(" + cmp.Or(was, none) + " to " + cmp.Or(is, none) + ")"
}
