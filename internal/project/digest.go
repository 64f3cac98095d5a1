package project

import (
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/seal"
)

// takenTiles returns a record for each tile of the sections, with a digest of
// just what they take from it. description is that of their agent.
func (p *Project) takenTiles(sections []*handoff.Section, description string, sum func(*handoff.Section) string) (records []lock.Tile) {
	var tiles []*handoff.Tile
	choice, content := map[*handoff.Tile][]string{}, map[*handoff.Tile][]string{}
	for _, s := range sections {
		if s.Index {
			continue
		}
		if content[s.Tile] == nil {
			tiles = append(tiles, s.Tile)
		}
		content[s.Tile] = append(content[s.Tile], sum(s))
		for _, piece := range s.Pieces {
			choice[s.Tile] = append(choice[s.Tile], piece.ID)
		}
	}
	for _, tile := range tiles {
		from := p.Catalog.Get(tile.Name)
		if from.Summary != "" && strings.HasPrefix(description, from.Summary) { // It was derived.
			content[tile] = append(content[tile], from.Summary)
		}
		record := p.tileRecord(from)
		record.Digest = tileDigest(choice[tile], content[tile])
		records = append(records, record)
	}
	return records
}

// tileDigest has two halves: which pieces are taken, and what they hold. So an
// edit to a tile can be told from another choice in the configuration.
func tileDigest(choice, content []string) string {
	return seal.Sum(choice...)[:8] + "-" + seal.Sum(content...)
}

// choiceOf returns the first half of a tile's digest, or "" in format 1.
func choiceOf(digest string) string { return digest[:max(strings.IndexByte(digest, '-'), 0)] }

// sectionSums remembers the digests of sections, which many agents may share.
type sectionSums map[sectionUse]string

type sectionUse struct {
	section             *handoff.Section
	onDemand, withFiles bool
}

func (sums sectionSums) of(s *handoff.Section, onDemand, withFiles bool) string {
	use := sectionUse{s, onDemand, withFiles}
	if sums[use] == "" {
		sums[use] = use.sum()
	}
	return sums[use]
}

// sum does not depend on the folder that the tile is installed in.
func (use sectionUse) sum() string {
	tile := use.section.Tile
	fields := []string{use.section.Receipt} // It covers the text.
	for _, piece := range use.section.Pieces {
		fields = append(fields, pieceFields(tile, piece)...)
		if use.onDemand {
			fields = append(fields, piece.Description)
		}
		if use.withFiles && piece.Folder != nil {
			for _, file := range piece.Folder.Files {
				fields = append(fields, tile.Rel(file.Path), output.SumRaw(file.Data))
			}
		}
	}
	return seal.Sum(fields...)
}

func pieceFields(tile *handoff.Tile, piece *handoff.Piece) []string {
	return []string{piece.ID, tile.Rel(piece.Path), piece.Condition, strconv.FormatBool(piece.Hidden)}
}

func wholeDigest(tile *handoff.Tile) string {
	var content []string
	for _, pieces := range [][]*handoff.Piece{tile.Rules, tile.Skills} {
		for _, piece := range pieces {
			content = append(append(content, pieceFields(tile, piece)...), piece.Text)
		}
	}
	return tileDigest(nil, content)
}
