package handoff

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"sync"
)

// Separator goes between the rules of a section, and between the texts that
// a receipt's hash covers.
const Separator = "\n\n---\n\n"

// Section is what is delivered and echoed as one. Make it with [NewRules],
// [NewSkill] or [NewIndex]; it does not change afterwards.
type Section struct {
	ID      string // workspace/tile for rules, workspace/tile/skill for a skill.
	Receipt string // ID@HASH
	Skill   bool
	Index   bool // It lists the skills on demand. Neither its tile nor its piece is on disk.
	Tile    *Tile
	Pieces  []*Piece
	Leads   []string // What comes before each piece: heading, folders, separator, condition.
}

// NewRules returns the section for one or more rules of a tile.
func NewRules(tile *Tile, rules []*Piece) *Section {
	s := newSection(ID(strings.SplitN(tile.Name, "/", 2)...), tile, rules)
	dir := ""
	for i, rule := range rules {
		lead := Separator
		if i == 0 {
			lead = "## Rules: " + s.ID + "\n\n" + folders(tile, rule)
		} else if path.Dir(rule.Path) != dir {
			lead += folders(tile, rule)
		}
		lead += paragraph(explainVariables(tile, rule)) + rule.ConditionLine("rule")
		s.Leads[i], dir = lead, path.Dir(rule.Path)
	}
	return s
}

// NewSkill returns the section for one skill of a tile.
func NewSkill(tile *Tile, skill *Piece) *Section {
	s := newSection(skill.ID, tile, []*Piece{skill})
	s.Skill = true
	s.Leads[0] = "## Skill: " + s.ID + "\n\n" + folders(tile, skill) + paragraph(explainVariables(tile, skill)) + skill.ConditionLine("skill")
	return s
}

// hashBuffers are reused, so that hashing allocates no copy of each piece.
var hashBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newSection(id string, tile *Tile, pieces []*Piece) *Section {
	joined := hashBuffers.Get().(*bytes.Buffer)
	defer hashBuffers.Put(joined)
	joined.Reset()
	for i, piece := range pieces {
		if i > 0 {
			joined.WriteString(Separator)
		}
		joined.WriteString(piece.Text)
	}
	sum := sha256.Sum256(joined.Bytes())
	receipt := id + "@" + hex.EncodeToString(sum[:hashDigits/2])
	return &Section{ID: id, Receipt: receipt, Tile: tile, Pieces: pieces, Leads: make([]string, len(pieces))}
}

func folders(tile *Tile, piece *Piece) string {
	return "From the tile " + tile.Name + ". Relative paths start in `" + tile.Locate(path.Dir(piece.Path)) +
		"`, or else in the tile's folder, `" + tile.Locate(tile.Dir) + "`.\n\n"
}

// ConditionLine returns the paragraph that comes before a piece which does not
// always apply, or "". kind is "rule" or "skill".
func (p *Piece) ConditionLine(kind string) string {
	if p.Condition == "" {
		return ""
	}
	return "Condition for the next " + kind + ": " + p.Condition + "\n\n"
}

// explainVariables says what the folder variables in a piece stand for, or
// returns "". A client fills them in only for a skill that it loads itself. With a
// bundle, a path to where Tessl installs the tile is such a variable too.
func explainVariables(tile *Tile, piece *Piece) string {
	namesInstall := tile.Bundle != "" && strings.Contains(piece.Text, ".tessl/")
	if !namesInstall && !strings.Contains(piece.Text, "CLAUDE_") && !strings.Contains(piece.Text, "{baseDir}") {
		return ""
	}
	own, root := tile.Locate(path.Dir(piece.Path)), tile.Locate(tile.Dir)
	var sentences []string
	variables := [][2]string{
		{"${CLAUDE_SKILL_DIR}", own}, {"$CLAUDE_SKILL_DIR", own}, {"{baseDir}", own},
		{"${CLAUDE_PLUGIN_ROOT}", root}, {"$CLAUDE_PLUGIN_ROOT", root},
	}
	if namesInstall {
		variables = append(variables, [2]string{".tessl/tiles/" + tile.Name + "/", root + "/"}, [2]string{".tessl/plugins/" + tile.Name + "/", root + "/"})
	}
	for _, variable := range variables {
		if strings.Contains(piece.Text, variable[0]) {
			sentences = append(sentences, "`"+variable[0]+"` stands for `"+variable[1]+"`.")
		}
	}
	return strings.Join(sentences, " ")
}

func paragraph(s string) string {
	if s == "" {
		return ""
	}
	return s + "\n\n"
}

// Body returns the section without the line that gives its receipt.
func (s *Section) Body() Text {
	body := make(Text, 0, 2*len(s.Pieces)+2)
	for i, piece := range s.Pieces {
		body = append(body, s.Leads[i], piece.Text)
	}
	return body
}

// Text returns the section as it is delivered, with no newline at the end.
func (s *Section) Text() Text { return append(s.Body(), "\n\nReceipt: ", s.Receipt) }

// ID joins the parts of a name as receipts spell them: in lower case, with a
// hyphen for each character that is not in [a-z0-9._-].
func ID(parts ...string) string {
	parts = slices.Clone(parts)
	for i, part := range parts {
		parts[i] = strings.Map(func(r rune) rune {
			if isAlnum(r) || r == '.' || r == '_' {
				return r
			}
			return '-'
		}, strings.ToLower(part))
	}
	return strings.Join(parts, "/")
}

func isAlnum(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }
