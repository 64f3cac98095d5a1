package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/source"
)

// listedLocal marks a tile in the working tree. Unlike an installed one, it
// must be there in every clone.
const listedLocal = "local"

// tileRecord describes a tile, but not what is taken from it.
func (e *Engine) tileRecord(t *source.Tile) lock.Tile {
	record := lock.Tile{Name: t.Name, Version: t.Version, Listed: t.Dependency.String()}
	if t.Origin == source.WorkingTree {
		record.Listed = listedLocal
	}
	if e.Config.Bundle.Text == "" {
		record.Folder = t.Dir
	}
	return record
}

// taken is what an agent, or `always`, gets of one tile.
type taken struct {
	tile      *handoff.Tile
	pieces    []*handoff.Piece
	gets      []lock.Piece // For each piece, without its digest.
	delivered []string     // A digest for each section.
}

// byTile groups sections by their tiles, in order. delivered gives a section's digest.
func byTile(inPrompt, onDemand []*handoff.Section, delivered func(s *handoff.Section, onDemand bool) string) (groups []*taken) {
	found := map[*handoff.Tile]*taken{}
	for i, s := range slices.Concat(inPrompt, onDemand) {
		if s.Index {
			continue
		}
		t := found[s.Tile]
		if t == nil {
			t = &taken{tile: s.Tile}
			found[s.Tile], groups = t, append(groups, t)
		}
		kind := lock.Kind(source.Kind(s.Skill))
		if i >= len(inPrompt) {
			kind = lock.OnDemand
		}
		for at, piece := range s.Pieces {
			inPrompt := handoff.Text{s.Leads[at], piece.Text}
			if kind == lock.OnDemand {
				inPrompt = handoff.Text{piece.ID, piece.Description, s.Tile.Locate(piece.Path)}
			}
			t.pieces = append(t.pieces, piece)
			t.gets = append(t.gets, lock.Piece{Kind: kind, Name: path.Base(piece.ID), Tokens: inPrompt.Tokens()})
		}
		t.delivered = append(t.delivered, delivered(s, kind == lock.OnDemand))
	}
	return groups
}

// takenTiles returns a record for each group. If the description of their agent was
// derived from the tile describedBy, that has a record even if it gives no piece.
func (r *recorder) takenTiles(groups []*taken, description string, describedBy *handoff.Tile) (records []lock.Tile) {
	if describedBy != nil && !slices.ContainsFunc(groups, func(t *taken) bool { return t.tile == describedBy }) {
		groups = append(groups, &taken{tile: describedBy})
	}
	for _, t := range groups {
		from := r.Catalog.Get(t.tile.Name)
		if from.Origin == source.Missing {
			continue
		}
		record := r.piecesRecord(from, t.pieces)
		if t.tile == describedBy {
			record.Plan = seal.Sum(record.Plan, description)
		}
		if t.pieces != nil {
			record.Digest, record.Gets = t.digest(from.Summary, description), r.gets(t)
		}
		records = append(records, record)
	}
	return records
}

// gets digests only what reaches the agent, so that other front matter is no change.
func (r *recorder) gets(t *taken) lock.Gets {
	texts := r.digests[t.tile].texts
	for i, piece := range t.pieces {
		digest := texts[piece]
		if t.gets[i].Kind == lock.OnDemand {
			digest = seal.Sum(digest, piece.Description)
		}
		t.gets[i].Digest = digest[:8]
	}
	return lock.NewGets(t.gets)
}

// digest returns the value of [lock.Tile.Digest]. Stored locks hold it, so its fields
// must stay as they are.
func (t *taken) digest(summary, description string) string {
	choice := make([]string, len(t.pieces))
	for i, piece := range t.pieces {
		choice[i] = piece.ID
	}
	if summary != "" && strings.HasPrefix(description, summary) {
		return twoHalves(choice, append(t.delivered, summary))
	}
	return twoHalves(choice, t.delivered)
}

// piecesRecord returns the record of some pieces of a tile, all but its Digest.
func (r *recorder) piecesRecord(t *source.Tile, pieces []*handoff.Piece) lock.Tile {
	record, known := r.tileRecord(t), r.digests[&t.Tile]
	digests := append(make([]string, 0, 16), known.tile)
	if t.Origin == source.WorkingTree {
		record.Pieces = lock.Digests{}
	}
	for _, piece := range pieces {
		digest := known.pieces[piece]
		digests = append(digests, digest)
		if record.Pieces != nil {
			record.Pieces[piece.Path] = digest
		}
	}
	record.Plan = seal.Sum(digests...)
	return record
}

// wholeTiles records the tiles that a target's programs hold whole.
func (r *recorder) wholeTiles(t render.Target) (records []lock.Tile) {
	for _, tile := range t.WholeTiles(r.plan) {
		if from := r.Catalog.Get(tile.Name); from.Origin != source.Missing {
			record := r.piecesRecord(from, slices.Concat(tile.Rules, tile.Skills))
			record.Digest = embeddedDigest(tile)
			records = append(records, record)
		}
	}
	return records
}

// addInstalled records the manifest of each installed tile of the plan, once.
func (r *recorder) addInstalled(record *lock.Record) {
	seen := map[*source.Tile]bool{}
	add := func(to *[]lock.Installed, name string) {
		if t := r.Catalog.Get(name); t.Origin == source.Installed && !seen[t] {
			*to, seen[t] = append(*to, t.Record()), true
		}
	}
	for _, tile := range record.Always {
		add(&record.Installed, tile.Name)
	}
	for i, a := range record.Agents {
		for _, tile := range a.Tiles {
			add(&record.Agents[i].Installed, tile.Name)
		}
	}
	for _, tile := range r.plan.Tiles {
		add(&record.Installed, tile.Name)
	}
}

// idleTiles returns the dependencies that are known to give no agent, where each
// tile would get one. For one that is not installed, only the old lock can know.
func (e *Engine) idleTiles(record *lock.Record) (idle []lock.Tile) {
	if !e.Config.PerTile {
		return nil
	}
	used := map[string]bool{}
	for tile := range record.UsedTiles() {
		used[tile.Name] = true
	}
	for _, t := range e.Catalog.Tiles {
		if t.Dependency == nil || used[t.Name] {
			continue
		}
		tile := lock.Tile{Name: t.Name, Listed: t.Dependency.String()}
		unreadable := t.Origin == source.Missing || t.Problems.Failed()
		if !unreadable || e.Stored.WasIdle(tile.Name, tile.Listed) {
			idle = append(idle, tile)
		}
	}
	return idle
}
