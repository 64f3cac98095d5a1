// Package bundle makes the copies of the used pieces that a project commits, and
// guards their folder. All targets share the bundle, so --target does not change it.
package bundle

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/source"
)

// Bundle is the copies of a plan's pieces and their files.
type Bundle struct {
	Plan  *handoff.Plan
	Files []generators.File
	// Owned are the paths of each agent's copies. Those of `always` are no one agent's.
	Owned map[*handoff.Agent][]string

	folder config.Name
	added  map[string]bool
}

// New returns the bundle in the configured folder, for all agents of the plan.
func New(folder config.Name, plan *handoff.Plan) *Bundle {
	b := &Bundle{Plan: plan, Owned: map[*handoff.Agent][]string{}, folder: folder, added: map[string]bool{}}
	add := func(sections []*handoff.Section) (paths []string) {
		for _, file := range handoff.FilesOf(sections) {
			paths = append(paths, file.Path)
			b.add(file)
		}
		return paths
	}
	add(plan.Always)
	isAlways := func(s *handoff.Section) bool { return slices.Contains(plan.Always, s) }
	for _, a := range plan.Agents {
		b.Owned[a] = add(slices.DeleteFunc(slices.Concat(a.Sections, a.OnDemand), isAlways))
	}
	return b
}

// AddWhole adds the Markdown of the installed pieces that no agent gets, but that a program
// holds as part of a whole tile. A clone needs it to generate that program.
func (b *Bundle) AddWhole(catalog *source.Catalog, tiles []*handoff.Tile) {
	for _, tile := range tiles {
		t := catalog.Get(tile.Name)
		for _, e := range t.Entries {
			if t.Origin == source.Installed && e.Piece != nil {
				b.add(handoff.File{Path: t.Locate(e.Piece.Path), Data: e.OwnFile()})
			}
		}
	}
}

func (b *Bundle) add(file handoff.File) {
	if !b.added[file.Path] {
		b.added[file.Path] = true
		b.Files = append(b.Files, copyOf(file))
	}
}

func copyOf(file handoff.File) generators.File {
	raw := generators.File{Path: file.Path, Kind: generators.Raw, Content: handoff.Text{file.Data}, Mode: 0o644}
	if file.Executable {
		raw.Mode = 0o755
	}
	return raw
}

// Origin returns the tile and the file that a copy in the bundle dir would come from.
// The tile is nil if there is none.
func Origin(catalog *source.Catalog, dir, name string) (tile *source.Tile, original string) {
	tileName, file := source.SplitCopy(dir, name)
	if tile = catalog.Get(tileName); tile == nil {
		return nil, ""
	}
	return tile, path.Join(tile.Dir, file)
}
