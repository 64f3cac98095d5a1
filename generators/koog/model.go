package koog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
)

// Each tile and agent is an object whose lists must fit a JVM method.
const (
	maxTiles  = 5000
	maxPieces = 1000
)

// model is what the templates see. A text in it is a Kotlin expression, which
// reads the text from disk or names the object that holds it.
type model struct {
	options
	Agents   []agent
	Readable []tile   // Those that readSkillRules and readSkills know.
	Folders  []folder // None with embed.
	Source   source   // The data of the file that is being written.

	data          *data
	names         code.Names
	folderObjects map[*handoff.Tile]string
	problems      *generators.Problems
}

type tile struct {
	Object, Name  string
	Rules, Skills []string // Their texts, each after its condition.
}

type agent struct {
	Object, Constant  string
	Name, Description string
	Origin            string // A comment, or "".
	Prompt, Handshake string // Texts.
	Echoes            bool
	Sections          []section
	Skills            []skill
	Pieces            []piece  // Without embed: those whose files it may read.
	Lookups           []string // With embed: the objects that find its files.
	Folders           []string // With embed: where a relative path to one of those may start.
}

type section struct {
	ID, Hash string
	Parts    []part
}

// part is the text of a piece, and the text that comes before it.
type part struct{ Lead, Text string }

type skill struct {
	ID, Description string
	Folder          string // A text.
}

func newModel(plan *handoff.Plan, opts options, problems *generators.Problems) *model {
	m := &model{options: opts, data: newData(), names: code.Names{}, folderObjects: map[*handoff.Tile]string{}, problems: problems}
	for _, t := range plan.Tiles {
		if opts.Tiles == nil || slices.Contains(opts.Tiles, t.Name) {
			m.addTile(t)
		}
	}
	m.checkLimit(handoff.Pos{}, "the project", len(m.Readable), maxTiles, "tiles in use")
	for _, a := range plan.Agents {
		m.addAgent(a)
	}
	// Files come last, since they refer to the texts of the pieces.
	for i, a := range plan.Agents {
		sections := m.withFiles(a)
		m.Agents[i].Lookups = m.data.lookups(a.Name, handoff.FilesOf(sections))
		m.Agents[i].Folders = code.Folders(sections)
	}
	return m
}

func (m *model) checkLimit(pos handoff.Pos, owner string, n, limit int, noun string) {
	if n > limit {
		m.problems.Errorf(pos, "%s has %d %s, and the Kotlin can hold %d", owner, n, noun, limit).Hint("split it").WithCode(codeLimit)
	}
}

func (m *model) addTile(t *handoff.Tile) {
	m.checkLimit(handoff.Pos{File: t.Manifest}, t.Name, len(t.Rules)+len(t.Skills), maxPieces, "pieces")
	texts := func(pieces []*handoff.Piece, kind string) (texts []string) {
		for _, p := range pieces {
			text := m.pieceText(t, p)
			if condition := p.ConditionLine(kind); condition != "" {
				text = quote.Kotlin(condition) + " + " + text
			}
			texts = append(texts, text)
		}
		return texts
	}
	m.Readable = append(m.Readable, tile{m.names.New("Tile", t.Name), t.Name, texts(t.Rules, "rule"), texts(t.Skills, "skill")})
}

func (m *model) addAgent(a *handoff.Agent) {
	next := agent{
		Object:      m.names.New("Agent", a.Name),
		Constant:    constant(a.Name),
		Name:        a.Name,
		Description: a.Description,
		Origin:      code.Origin(a),
		Prompt:      m.data.text("prompt "+a.Name, a.Prompt),
		Handshake:   m.data.text("handshake "+a.Name, a.Handshake()),
		Echoes:      len(a.Receipts()) > 0,
	}
	for _, s := range a.Sections {
		next.Sections = append(next.Sections, m.section(a, s))
	}
	count := 0
	for _, s := range slices.Concat(a.Sections, a.OnDemand) {
		if !s.Index {
			m.addPieces(&next, s)
			count += len(s.Pieces)
		}
	}
	m.checkLimit(a.Pos, fmt.Sprintf("agent %q", a.Name), count, maxPieces, "pieces")
	m.Agents = append(m.Agents, next)
}

// constant returns the name of an agent in the enum.
func constant(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "-", "_")) }

func (m *model) section(a *handoff.Agent, s *handoff.Section) section {
	next := section{ID: s.ID, Hash: strings.TrimPrefix(s.Receipt, s.ID+"@")}
	if s.Index {
		list := m.data.text("index "+a.Name, s.Pieces[0].Text)
		next.Parts = []part{{quote.Kotlin(s.Leads[0]), m.relocated(list)}}
		return next
	}
	for i, p := range s.Pieces {
		next.Parts = append(next.Parts, part{m.relocated(quote.Kotlin(s.Leads[i])), m.pieceText(s.Tile, p)})
	}
	return next
}

// relocated makes the paths in a text follow a tile that moves after generation.
func (m *model) relocated(text string) string {
	if m.Embed {
		return text
	}
	return "relocate(" + text + ")"
}

func (m *model) addPieces(a *agent, s *handoff.Section) {
	for _, p := range s.Pieces {
		dir := path.Dir(p.Path)
		folder := quote.Kotlin(s.Tile.Locate(dir))
		if !m.Embed {
			a.Pieces = append(a.Pieces, newPiece(m.folder(s.Tile), s, p))
			folder = m.folder(s.Tile) + ".locate(" + quote.Kotlin(s.Tile.Rel(dir)) + ")"
		}
		if s.Skill {
			a.Skills = append(a.Skills, skill{p.ID, p.Description, folder})
		}
	}
}

// pieceText compiles a piece in if embed says so, or if the bundle lacks it
// because no agent gets it.
func (m *model) pieceText(t *handoff.Tile, p *handoff.Piece) string {
	notInBundle := t.Bundle != "" && p.Folder == nil
	if m.Embed || notInBundle {
		return m.data.piece(t, p)
	}
	return m.folder(t) + ".text(" + quote.Kotlin(t.Rel(p.Path)) + ")"
}

// folder returns the object that reads a tile from disk.
func (m *model) folder(t *handoff.Tile) string {
	if m.folderObjects[t] == "" {
		m.folderObjects[t] = m.names.New("Folder", t.Name)
		m.Folders = append(m.Folders, newFolder(m.folderObjects[t], t))
	}
	return m.folderObjects[t]
}

// ReadsBundle reports whether the Kotlin reads copies, which it checks against the lock.
func (m *model) ReadsBundle() bool {
	return slices.ContainsFunc(m.Folders, func(f folder) bool { return f.IsCopy })
}

// withFiles returns the sections whose files are compiled in.
func (m *model) withFiles(a *handoff.Agent) []*handoff.Section {
	switch {
	case !m.Embed:
		return nil
	case m.Files:
		return slices.Concat(a.Sections, a.OnDemand)
	default:
		return a.OnDemand
	}
}
