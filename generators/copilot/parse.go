package copilot

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
)

// This file reads front matter as the Copilot CLI does, which forgives nothing.

// parse returns a file's front matter and body, or why the CLI finds none.
func parse(fsys fs.FS, file survey.File, code string, misplaced *diag.Problem, knows func(key string) bool) (*front.Document, *survey.Fault) {
	if file.Size > maxAgentFile {
		return nil, survey.Faultf(code, handoff.Pos{File: file.Path}, "its file has %d bytes, and the limit is %d", file.Size, maxAgentFile).
			Hint("move a part of it into other files")
	}
	if fault := survey.Unreadable(file, code); fault != nil {
		return nil, fault
	}
	if !file.IsUTF8() {
		return nil, survey.NotUTF8(file, code)
	}
	switch p := parseOnce(fsys, file.Path, file.Text); {
	case p.err != nil:
		return nil, survey.NotYAML(code, file.Repair(knows), p.block, p.err)
	case p.Document == nil:
		return nil, survey.Unopened(code, file, misplaced)
	case p.Repeats != nil:
		fault := survey.Faultf(code, p.Repeats[0].Pos, "its front matter has `%s` twice", p.Repeats[0].Key).Hint("keep one of them")
		return nil, diag.Attach(fault, file.Repair(nil).Repeat(p.Repeats[0].Key))
	default:
		return p.Document, nil
	}
}

// parsed is a file's front matter as strict YAML.
type parsed struct {
	*front.Document // Nil if there is none, or after an error.
	block           frontmatter.Block
	err             *frontmatter.Error
}

// parseOnce parses a file for all the commands of a run.
func parseOnce(fsys fs.FS, file, text string) parsed {
	type key struct{ file, text string }
	return disk.Once(fsys, key{file, text}, func() (p parsed) {
		parts := frontmatter.Dialect{}.Split(file, text)
		if !parts.Found() {
			return p
		}
		p.block = parts.Block()
		m, err := p.block.Parse()
		if p.err = err; err == nil {
			p.Document = front.NewDocument(m, parts)
		}
		return p
	})
}

// fieldType is a field for whose type the CLI drops a file.
type fieldType struct {
	key      string
	required bool
	accepts  func(any) bool
	remedy   string
}

const (
	asText   = "write it as text, in quotes"
	asSwitch = "write true or false, without quotes"
)

var agentTypes = []fieldType{
	{"description", true, is[string], "add one, in quotes, that says when to use the agent"},
	{"name", false, is[string], asText},
	{"skills", false, isTexts, "write it as a list, which Claude Code reads too: `skills: [one, two]`"},
	{"tools", false, isTextOrTexts, "write it as a list of names, or remove it"},
	{"model", false, isTextOrTexts, asText},
	{"user-invocable", false, is[bool], asSwitch},
	{"disable-model-invocation", false, is[bool], asSwitch},
	{instructionsSwitch, false, is[bool], asSwitch},
	{"mcp-servers", false, is[[]handoff.Field], "write it as a map of servers, or remove it"},
	{"hooks", false, isHooks, "write it as a map from each event to a list of hooks, or remove it"},
}

var skillTypes = []fieldType{
	{"name", false, is[string], asText},
	{"description", false, is[string], asText},
	{"argument-hint", false, isTextOrEmpty, asText},
	{"allowed-tools", false, isTextOrTexts, "write it as a list of names, or remove it"},
	{"user-invocable", false, is[bool], asSwitch},
	{"disable-model-invocation", false, is[bool], asSwitch},
}

func isSkillKey(key string) bool {
	return key == "license" || key == "metadata" || slices.ContainsFunc(skillTypes, func(t fieldType) bool { return t.key == key })
}

func mistyped(file survey.File, m *frontmatter.Matter, types []fieldType, code string) *survey.Fault {
	for _, t := range types {
		field, present := m.Get(t.key)
		switch {
		case !present && t.required:
			return diag.Attach(survey.Faultf(code, m.Pos(t.key), "it has no `%s`", t.key).Hint("%s", t.remedy), file.Repair(nil).Key(t.key))
		case present && !t.accepts(field.Value):
			fault := survey.Faultf(code, field.Pos, "its `%s` is %s", t.key, kindOf(field.Value)).Hint("%s", t.remedy)
			return diag.Attach(fault, t.fix(file.Repair(nil), field))
		}
	}
	return nil
}

// fix gives a field the right type, where that says the same.
func (t fieldType) fix(fixes repair.File, field handoff.Field) *diag.Fix {
	switch {
	case t.key == "tools":
		return nil // An empty one may mean all, or none.
	case t.key == "skills":
		return cmp.Or(fixes.Empty(t.key), fixes.List(t.key))
	case t.key == "mcp-servers":
		return cmp.Or(fixes.Empty(t.key), fixes.CommentOut(field))
	case t.accepts(true):
		return fixes.Switch(t.key)
	case t.required:
		return fixes.Quote(t.key)
	case t.accepts("") && t.key != "allowed-tools":
		return cmp.Or(fixes.Empty(t.key), fixes.Quote(t.key))
	}
	return fixes.Empty(t.key)
}

func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "empty"
	case string:
		return "plain text"
	case []any:
		return "a list that it cannot use"
	case []handoff.Field:
		return "a map that it cannot use"
	}
	return "a number or a boolean"
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isTexts(value any) bool {
	list, ok := value.([]any)
	return ok && len(front.Strings(list)) == len(list)
}

func isTextOrTexts(value any) bool { return is[string](value) || isTexts(value) }

func isTextOrEmpty(value any) bool { return is[string](value) || value == nil }

func isHooks(value any) bool {
	events, ok := value.([]handoff.Field)
	return ok && !slices.ContainsFunc(events, func(event handoff.Field) bool { return !front.Every(event.Value, isHookEntry) })
}

func isHookEntry(entry []handoff.Field) bool {
	hooks, nested := frontmatter.Lookup(entry, "hooks")
	return !nested || front.Every(hooks.Value, front.IsHook)
}
