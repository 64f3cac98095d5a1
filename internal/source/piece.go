package source

import (
	"cmp"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Identity is what two entries share when they give the same piece.
type Identity struct {
	file, condition string
	skill           bool
}

// Identity returns the identity of an entry that has a piece.
func (e *Entry) Identity() Identity { return Identity{e.Real, e.Piece.Condition, e.Skill} }

// read sets e.Piece, or adds the problem that keeps it from doing so. A file that
// was read already, through a link or in other letter case, counts once. It
// reports false for skillgen's own output, which is never read back.
func (t *Tile) read(e *Entry) (isInput bool) {
	e.isRead = true
	in, err := t.disk.ReadText(e.path)
	if err != nil {
		if t.includes(e) { // Tessl may not install a skill that is left out.
			t.fail(checkout.Problem(t.disk, e.pos(), in.Name, err))
		}
		return true
	}
	if problem := t.ignoredPiece(e, in.Name); problem != nil {
		t.Problems.Add(problem)
		return true
	}
	if in.Real != in.Name && !t.holds(in.Real) {
		t.fail(diag.Errorf(e.pos(), "%s is a link to %s, which is not a Markdown file of this tile", in.Name, in.Real).
			Hint("put the file itself in the tile"))
		return true
	}
	doc := frontmatter.Split(in.Name, in.Text)
	if strings.HasPrefix(doc.Front, "# "+seal.Notice) {
		if t.generated.Has(in.Name, in.Text) {
			return false
		}
		t.Problems.Warnf(diag.Pos{File: in.Name, Line: 2, Col: 1}, "%s is left out, because it has skillgen's header", e.Name()).
			WithCode(diag.OwnHeader).Hint("if it is your own copy, remove the header's two lines")
		return true
	}
	fields, problem := doc.Fields()
	problem = cmp.Or(checkout.Refuse(t.disk, in), problem)
	piece := e.newPiece(in.Name, doc, fields)
	id := Identity{in.Real, piece.Condition, e.Skill}
	switch {
	case !t.includes(e), t.given[id]:
	case problem != nil && !problem.Warning:
		t.fail(problem)
	case piece.Text == "":
		t.Problems.Warnf(diag.Pos{File: in.Name}, "%s has no text, so there is nothing to deliver", e.Name()).
			WithCode(diag.EmptyPiece).Hint("write its text below the front matter, or remove it from the tile")
	default:
		if t.given == nil {
			t.given = map[Identity]bool{}
		}
		e.Piece, e.Real, t.given[id] = piece, in.Real, true
		e.stored = in.File
		t.Problems.Add(problem)
	}
	return true
}

// ignoredPiece returns the warning for a file that a manifest in the working tree
// names and git ignores, or nil.
func (t *Tile) ignoredPiece(e *Entry, file string) *diag.Problem {
	if t.Origin != WorkingTree || t.Manifest == "" {
		return nil
	}
	rule := t.disk.LeftOutBy(file)
	if rule == "" {
		return nil
	}
	return diag.Warnf(e.pos(), "%s is left out, because git ignores %s (%s)", e.Name(), file, rule).WithCode(diag.FileLeftOut).
		Hint("remove it from the manifest; or, if it is not private, name it under an agent as ./%s", file)
}

func (e *Entry) newPiece(file string, doc *frontmatter.Document, fields frontmatter.Fields) *handoff.Piece {
	piece := &handoff.Piece{Path: file, Text: doc.Text, Line: doc.Line, Description: fields.Get("description")}
	if !e.Skill {
		piece.Condition = e.condition(file, fields)
		return piece
	}
	e.Title = fields.Get("name")
	if paths := fields.Get("paths"); paths != "" {
		piece.Condition = "it applies to " + paths
	}
	piece.Hidden = isTrue(fields.Get("disable-model-invocation")) || piece.Condition != ""
	if strings.EqualFold(fields.Get("context"), "fork") {
		piece.Fork = fields.Pos("context")
	}
	return piece
}

// holds reports whether resolved, a name without links, is Markdown within the
// tile. That keeps a tile from pulling other files into a prompt.
func (t *Tile) holds(resolved string) bool {
	dir, err := t.disk.Real(t.Dir)
	_, within := disk.Rel(t.disk.Abs(dir), t.disk.Abs(resolved))
	// A plain folder has no manifest to distrust, and is often made of links.
	return err == nil && (within || t.Manifest == "") && layout.IsMarkdown(resolved)
}

func isTrue(value string) bool {
	on, _ := syntax.ParseBool(value)
	return on
}
