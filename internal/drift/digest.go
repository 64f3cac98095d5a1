package drift

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/seal"
)

// The digests named Plan in the lock are of whole values. Each function here clears the
// fields that must not count, so a new field of the plan counts unless it is added here.

// planDigest covers what a plan has beside its agents and tiles. It is never "".
func planDigest(plan *handoff.Plan) string {
	rest := *plan
	rest.Agents, rest.Always, rest.Tiles, rest.Platforms, rest.Hooked = nil, nil, nil, nil, nil
	return seal.Sum(seal.SumValue(rest))
}

// agentDigest covers what needs no tile, so it is the same where none is installed.
// Its first half is of the platforms that have the agent.
func agentDigest(plan *resolve.Resolved, a *handoff.Agent, target string) string {
	rest := *a
	rest.Sections, rest.OnDemand, rest.Fields = nil, nil, nil
	if plan.DescribedBy[a.Name] != nil {
		rest.Description = ""
	}
	return twoHalves(plan.Platforms[a.Name], []string{seal.SumValue(rest), seal.SumValue(a.Fields[target])})
}

// tileDigest leaves out where the tile is installed, and its manifest, which also
// describes the pieces that are not taken.
func tileDigest(tile *handoff.Tile) string {
	rest := *tile
	rest.Version, rest.Dir, rest.Manifest, rest.ManifestText, rest.Rules, rest.Skills = "", "", "", "", nil, nil
	return seal.SumValue(rest)
}

// pieceDigest leaves out the piece's files, which only some targets read.
func pieceDigest(tile *handoff.Tile, piece *handoff.Piece) string {
	rest := *piece
	rest.Path, rest.Line, rest.Folder = tile.Rel(piece.Path), 0, nil
	return seal.SumValue(&rest)
}

// tileDigests are the digests within one tile, which many agents and targets share.
type tileDigests struct {
	tile   string
	pieces map[*handoff.Piece]string
	texts  map[*handoff.Piece]string // With their conditions.
	files  map[string]string         // By path.
}

// digestTiles works on all cores.
func digestTiles(tiles []*handoff.Tile) map[*handoff.Tile]tileDigests {
	all := make([]tileDigests, len(tiles))
	par.Each(tiles, func(i int, tile *handoff.Tile) { all[i] = digestsOf(tile) })
	byTile := make(map[*handoff.Tile]tileDigests, len(tiles))
	for i, tile := range tiles {
		byTile[tile] = all[i]
	}
	return byTile
}

func digestsOf(tile *handoff.Tile) tileDigests {
	d := tileDigests{tileDigest(tile), map[*handoff.Piece]string{}, map[*handoff.Piece]string{}, map[string]string{}}
	for _, piece := range slices.Concat(tile.Rules, tile.Skills) {
		d.pieces[piece], d.texts[piece] = pieceDigest(tile, piece), seal.Sum(piece.Text, piece.Condition)
		if piece.Folder == nil {
			continue
		}
		for _, file := range piece.Folder.Files {
			if d.files[file.Path] == "" {
				d.files[file.Path] = output.SumRaw(file.Data)
			}
		}
	}
	return d
}

// deliveredDigest covers a section's text and, as far as they are delivered, its
// descriptions and files. Stored locks hold it, so its fields must stay as they are.
func (r *recorder) deliveredDigest(s *handoff.Section, onDemand, withFiles bool) string {
	fields := append(make([]string, 0, 32), s.Receipt) // The receipt covers the text.
	files := r.digests[s.Tile].files
	for _, piece := range s.Pieces {
		fields = append(fields, pieceFields(s.Tile, piece)...)
		if onDemand {
			fields = append(fields, piece.Description)
		}
		if !withFiles || piece.Folder == nil {
			continue
		}
		fields = slices.Grow(fields, 2*len(piece.Folder.Files))
		for _, file := range piece.Folder.Files {
			fields = append(fields, s.Tile.Rel(file.Path), files[file.Path])
		}
	}
	return seal.Sum(fields...)
}

// embeddedDigest is deliveredDigest for a tile that a program holds whole.
func embeddedDigest(tile *handoff.Tile) string {
	var content []string
	for _, piece := range slices.Concat(tile.Rules, tile.Skills) {
		content = append(append(content, pieceFields(tile, piece)...), piece.Text)
	}
	return twoHalves(nil, content)
}

func pieceFields(tile *handoff.Tile, piece *handoff.Piece) []string {
	return []string{piece.ID, tile.Rel(piece.Path), piece.Condition, strconv.FormatBool(piece.Hidden)}
}

// twoHalves digests what the configuration chooses apart from the content, so that a
// cause can tell which of the two has changed.
func twoHalves(choice, content []string) string {
	return seal.Sum(choice...)[:8] + "-" + seal.Sum(content...)
}

// choiceOf returns the first half of a digest, or "" if it has only one.
func choiceOf(digest string) string { return digest[:max(strings.IndexByte(digest, '-'), 0)] }
