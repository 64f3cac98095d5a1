package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/syntax"
)

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdc", ".mdx"}, strings.ToLower(path.Ext(name)))
}

// identity is what two entries share when they give the same piece.
type identity struct {
	file, condition string
	skill           bool
}

// loadEntry sets e.Piece, or adds the problem that keeps it from doing so. A file
// that is in loaded already, through a link or in other letter case, counts once.
func (t *Tile) loadEntry(e *Entry, loaded map[identity]bool) {
	in, err := t.disk.ReadText(e.path)
	if err != nil {
		if t.includes(e) { // Tessl may not install a skill that is left out.
			t.fail(disk.Problem(e.pos(), in.Name, err))
		}
		return
	}
	if in.Real != in.Name && !t.holds(in.Real) {
		t.fail(diag.Errorf(e.pos(), "%s is a link to %s, which is no Markdown file of this tile", in.Name, in.Real).
			Hint("put the file itself in the tile"))
		return
	}
	doc := markdown.Split(in.Name, in.Text)
	if strings.HasPrefix(doc.Front, "# "+seal.Notice) { // skillgen's own output is never read back.
		if seal.Check(in.Name, in.Text) == "" && seal.Check(in.Real, in.Text) == "" {
			t.Problems.Warnf(diag.Pos{File: in.Name, Line: 2, Col: 1}, "%s is left out, because it has skillgen's header", e.Name()).WithCode(diag.OwnHeader).
				Hint("if it is your own copy, remove the header's two lines")
		}
		return
	}
	fields, problem := doc.Fields()
	piece := &handoff.Piece{Path: in.Name, Text: doc.Text, Line: doc.Line, Description: fields.Get("description")}
	if e.Skill {
		e.Title = fields.Get("name")
		piece.Hidden = isTrue(fields.Get("disable-model-invocation")) || fields.Get("paths") != ""
		if strings.EqualFold(fields.Get("context"), "fork") {
			piece.Fork = fields.Pos("context")
		}
	} else {
		piece.Condition = condition(fields, e.alwaysApply)
	}
	id := identity{in.Real, piece.Condition, e.Skill}
	switch {
	case !t.includes(e), loaded[id]:
	case problem != nil && !problem.Warning:
		t.fail(problem)
	case piece.Text == "":
		t.Problems.Warnf(diag.Pos{File: in.Name}, "%s has no text, so there is nothing to deliver", e.Name()).WithCode(diag.EmptyPiece).
			Hint("write its text below the front matter, or remove it from the tile")
	default:
		e.Piece, e.Real, loaded[id] = piece, in.Real, true
		t.Problems.Add(problem)
	}
}

// holds reports whether resolved, a name without links, is Markdown within the
// tile. That keeps a tile from pulling other files into a prompt.
func (t *Tile) holds(resolved string) bool {
	dir, err := t.disk.Real(t.Dir)
	_, within := disk.Rel(t.disk.Abs(dir), t.disk.Abs(resolved))
	// A plain folder has no manifest to distrust, and is often made of links.
	return err == nil && (within || t.Manifest == "") && isMarkdown(resolved)
}

// condition words a rule's scope. The front matter beats the manifest.
func condition(fields markdown.Fields, alwaysApply string) string {
	var scopes, clauses []string
	for _, key := range []string{"applyto", "globs", "paths"} {
		if scope := fields.Get(key); scope != "" && !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	if scopes != nil {
		clauses = append(clauses, "it applies to "+strings.Join(scopes, ", "))
	}
	if always := cmp.Or(fields.Get("alwaysapply"), alwaysApply); always != "" && !isTrue(always) {
		if description := fields.Get("description"); description != "" {
			clauses = append(clauses, "it applies only where this fits the task: "+description)
		}
	}
	return strings.Join(clauses, "; ")
}

func isTrue(value string) bool {
	on, _ := syntax.ParseBool(value)
	return on
}

// includes applies the "include" of the tile's entry in tessl.json.
func (t *Tile) includes(e *Entry) bool {
	if !e.Skill || t.Origin != Installed || t.Dependency == nil || t.Dependency.Include == nil {
		return true
	}
	return slices.ContainsFunc(t.Dependency.Include, e.answersTo)
}

func (e *Entry) answersTo(name string) bool {
	name = disk.Fold(name)
	return name == "*" || e.Is(name) || name == disk.Fold(e.Title)
}

func (t *Tile) checkIncluded() {
	if t.Origin != Installed || t.Dependency == nil {
		return
	}
	for _, name := range t.Dependency.Include {
		if !slices.ContainsFunc(t.Entries, func(e *Entry) bool { return e.Skill && e.answersTo(name) }) {
			t.Problems.Warnf(t.Dependency.Pos(), "%s has no skill %q to include", t.Name, name).WithCode(diag.UnknownInclude).
				Hint("correct the name, or run `tessl install %s`", t.Name)
		}
	}
}
