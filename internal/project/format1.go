package project

import (
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/source"
)

// recordFormat1 returns the inputs as format 1 would have recorded them now, to
// be compared with an entry of that format. The plan must have been made.
func (p *Project) recordFormat1(t Target, old *lock.Target) *lock.Target {
	entry := &lock.Target{Format1: &lock.Format1{Prompts: lock.Digests{}}, Config: p.Config.Format1Digest(t.Name, t.Outputs)}
	for _, a := range p.Config.Agents {
		if a.PromptFile.Text != "" {
			entry.Format1.Prompts[a.PromptFile.Text] = seal.Sum(a.Prompt)
		}
	}
	var listed []string
	for _, tile := range p.Catalog.Tiles {
		if tile.Wanted() {
			listed = append(listed, strings.ToLower(tile.Name), tile.Dependency.String())
		}
	}
	if p.Config.PerTile {
		entry.Format1.Dependencies = seal.Sum(listed...)
	}
	for _, was := range old.Whole {
		tile := p.Catalog.Get(was.Name)
		if tile == nil || tile.Origin == source.Missing {
			continue
		}
		tile.Load()
		record := p.tileRecord(tile)
		record.Digest = format1Digest(tile)
		entry.Whole = append(entry.Whole, record)
	}
	return entry
}

func format1Digest(t *source.Tile) string {
	fields := []string{t.Name, t.Dir, t.Summary}
	for _, e := range t.Entries {
		if e.Piece == nil {
			continue
		}
		condition := e.Piece.Condition
		if e.Skill {
			condition = "" // Only rules had one.
		}
		fields = append(fields, e.Piece.ID, e.Piece.Path, condition, strconv.FormatBool(e.Piece.Hidden), e.Piece.Text)
	}
	return seal.Sum(fields...)
}
