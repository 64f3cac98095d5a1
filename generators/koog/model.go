package koog

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

// A JVM method holds 64 KB of code, and a class 65,535 constants. So each tile,
// agent and stretch of text is an object of its own, and has a bound.
const (
	linesPerObject = 2000
	maxTiles       = 5000
	maxPieces      = 1000
)

// model is what the templates see.
type model struct {
	Package string
	Embed   bool
	Tiles   []tile
	Agents  []agent
	Texts   []stretch

	names code.Names
}

type tile struct {
	*handoff.Tile
	Object      string
	Folders     []string // Where to look for it, in order.
	Fingerprint string
	Files       []pieceList
}

// pieceList is a tile's rules or its skills.
type pieceList struct {
	Name   string
	Pieces []piece
}

type piece struct {
	File string // Relative to the tile.
	Lead string // In a section.
	Text string // An expression, when embedded.
}

type agent struct {
	*handoff.Agent
	Constant, Object string
	PreambleText     string // An expression.
	Parts            []section
}

type section struct {
	ID, Hash, TileObject string
	Pieces               []piece
}

// stretch is some lines of a text.
type stretch struct {
	Object string
	Lines  []string
}

func newModel(plan *handoff.Plan, pkg string, embed bool, problems *generators.Problems) *model {
	m := &model{Package: pkg, Embed: embed, names: code.Names{"agent": true, "tile": true}}
	bound := func(pos handoff.Pos, owner string, n, limit int, noun string) {
		if n > limit {
			problems.Errorf(pos, "%s has %d %s, and the Kotlin can hold %d", owner, n, noun, limit).Hint("split it")
		}
	}
	objects := map[*handoff.Tile]string{}
	bound(handoff.Pos{}, "the project", len(plan.Tiles), maxTiles, "tiles in use")
	for _, t := range plan.Tiles {
		bound(handoff.Pos{File: t.Manifest}, t.Name, len(t.Rules)+len(t.Skills), maxPieces, "pieces")
		objects[t] = m.names.New("Tile", t.Name)
		m.Tiles = append(m.Tiles, tile{t, objects[t], folders(t), fingerprint(t), []pieceList{
			{"rules", m.pieces(t, t.Rules)}, {"skills", m.pieces(t, t.Skills)},
		}})
	}
	for _, a := range plan.Agents {
		next := agent{a, strings.ToUpper(strings.ReplaceAll(a.Name, "-", "_")), m.names.New("Agent", a.Name), m.text("Preamble", a.Name, a.Preamble()), nil}
		count := 0
		for _, s := range a.Sections {
			part := section{ID: s.ID, Hash: strings.TrimPrefix(s.Receipt, s.ID+"@"), TileObject: objects[s.Tile]}
			for i, p := range s.Pieces {
				part.Pieces = append(part.Pieces, piece{File: within(s.Tile, p), Lead: s.Leads[i]})
			}
			next.Parts, count = append(next.Parts, part), count+len(s.Pieces)
		}
		bound(a.Pos, `agent "`+a.Name+`"`, count, maxPieces, "pieces")
		m.Agents = append(m.Agents, next)
	}
	return m
}

func (m *model) pieces(t *handoff.Tile, all []*handoff.Piece) []piece {
	pieces := make([]piece, len(all))
	for i, p := range all {
		if pieces[i].File = within(t, p); m.Embed {
			pieces[i].Text = m.text("Text", p.ID, p.Text)
		}
	}
	return pieces
}

// text declares s and returns an expression for it.
func (m *model) text(prefix, name, s string) string {
	var terms []string
	for lines := range slices.Chunk(strings.Split(s, "\n"), linesPerObject) {
		object := m.names.New(prefix, name)
		m.Texts, terms = append(m.Texts, stretch{object, lines}), append(terms, object+".text")
	}
	return strings.Join(terms, ` + "\n" + `)
}

func within(t *handoff.Tile, p *handoff.Piece) string { return strings.TrimPrefix(p.Path, t.Dir+"/") }

// folders has both install folders for an installed tile, since an upgrade of
// Tessl moves it from one to the other.
func folders(t *handoff.Tile) []string {
	plugins, tiles := ".tessl/plugins/"+t.Name, ".tessl/tiles/"+t.Name
	for _, installed := range []string{plugins, tiles} {
		if project, ok := strings.CutSuffix(t.Dir, installed); ok {
			return []string{project + plugins, project + tiles}
		}
	}
	return []string{t.Dir}
}

var manifestToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"\\]*(?:\\.[^"\\]*)*"|true|false|//[^\n]*|(?s:/\*.*?\*/)`)
})

// fingerprint hashes the letters and digits of a manifest's values, so that
// layout, comments and the kind of slash do not count. The Kotlin has its twin.
func fingerprint(t *handoff.Tile) string {
	if t.Manifest == "" {
		return ""
	}
	var kept []byte
	for _, token := range manifestToken().FindAllString(t.ManifestText, -1) {
		for _, c := range []byte(token) {
			if lower := c | 0x20; token[0] != '/' && ('a' <= lower && lower <= 'z' || '0' <= c && c <= '9') {
				kept = append(kept, lower)
			}
		}
	}
	sum := sha256.Sum256(kept)
	return hex.EncodeToString(sum[:4])
}
