package claude

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/syntax"
)

// This file reads front matter as Claude Code does, faults and all.

// dialect ends front matter at the next three hyphens, wherever they stand.
var dialect = frontmatter.Dialect{MidLine: true}

// parsed is a file as Claude Code sees it. Where it finds no front matter, or
// cannot parse it, there are no fields.
type parsed struct {
	*front.Document
	opened bool
	exact  bool // Any YAML parser finds the same fields in it.
	err    *frontmatter.Error
	cut    handoff.Pos // Where three hyphens within a line ended the front matter, if they did.
}

func parse(file, text string) parsed {
	text = strings.ToValidUTF8(text, "\uFFFD")
	parts := dialect.Split(file, text)
	block := parts.Block()
	if !parts.Found() {
		return parsed{Document: front.NewDocument(&frontmatter.Matter{Block: block}, parts)}
	}
	m, err := parseYAML(block)
	exact := err == nil && m.Text == block.Text && frontmatter.Dialect{}.Split(file, text).Front == block.Text
	if err != nil {
		m, err = parseYAML(secondTry(block))
	}
	if err != nil {
		m = &frontmatter.Matter{}
	}
	m.Block = block
	m.Merge()
	p := parsed{Document: front.NewDocument(m, parts), opened: true, exact: exact, err: err}
	if block.Text != "" && !strings.HasSuffix(block.Text, "\n") {
		p.cut = diag.At(file, text, parts.Start+len(parts.Front))
	}
	return p
}

// parseOnce is parse, for all the commands of a run.
func parseOnce(fsys fs.FS, file, text string) parsed {
	type key struct{ file, text string }
	return disk.Once(fsys, key{file, text}, func() parsed { return parse(file, text) })
}

// parseYAML differs from YAML's usual parsers as Claude Code's does: it takes
// control characters, and wants every further line of a value indented.
func parseYAML(block frontmatter.Block) (*frontmatter.Matter, *frontmatter.Error) {
	block.Text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, block.Text)
	m, err := block.Parse()
	if err != nil || strings.HasPrefix(block.Text, "{") {
		return m, err
	}
	number := block.Line
	for line := range strings.Lines(block.Text) {
		isKey := slices.ContainsFunc(m.Fields, func(f handoff.Field) bool { return f.Pos.Line == number })
		if !isKey && m.Repeats == nil && !strings.ContainsRune(" \t\n#-]}", rune(line[0])) {
			return nil, &frontmatter.Error{Pos: handoff.Pos{File: block.File, Line: number, Col: 1}, Reason: "a further line of a value is not indented"}
		}
		number++
	}
	return m, nil
}

var plainEntry = lazy.Regexp(`(?m)^([a-zA-Z_-]+):[ \t]+(.+)$`)

// secondTry is Claude Code's own repair: it quotes each top-level value that has
// one of YAML's marks, and indents with spaces.
func secondTry(block frontmatter.Block) frontmatter.Block {
	block.Text = plainEntry().ReplaceAllStringFunc(frontmatter.Untab(block.Text), func(line string) string {
		key, value, _ := strings.Cut(line, ":")
		value = strings.TrimLeft(value, " \t")
		marked := strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": ")
		if !marked || isQuoted(value) || isFlowList(line, value) {
			return line
		}
		return key + `: "` + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`) + `"`
	})
	return block
}

func isQuoted(value string) bool {
	return value[0] == value[len(value)-1] && (value[0] == '"' || value[0] == '\'')
}

func isFlowList(line, value string) bool {
	if value[0] != '[' || value[len(value)-1] != ']' {
		return false
	}
	_, err := frontmatter.Block{Text: line}.Parse()
	return err == nil
}

// isOn reads a switch, which Claude Code also takes as a word or a number.
func isOn(value any) bool {
	word, _ := value.(string)
	on, _ := syntax.ParseBool(word)
	return on || value == true || value == int64(1) || word == "1"
}

// dropped says why Claude Code skips a project's agent file, or returns nil.
func (p parsed) dropped(file survey.File, misplaced *diag.Problem) *survey.Fault {
	name, fixes := p.String("name"), file.Repair(format.Knows)
	switch {
	case !p.opened:
		return survey.Unopened(codeDropped, file, misplaced)
	case p.cut.File != "" && (p.err != nil || name == "" || p.String("description") == ""):
		return p.cutFault(codeDropped, file)
	case p.err != nil:
		return survey.NotYAML(codeDropped, fixes, p.Block, p.err)
	case name == "":
		fault := survey.Faultf(codeDropped, p.Pos("name"), "it has no `name` that is text").Hint("add one to the front matter; put a number in quotes")
		stem := strings.TrimSuffix(fileStem(file.Path), ".agent")
		naming := cmp.Or(fixes.Key("name"), fixes.Quote("name"), fixes.Empty("name"), fixes.Add("name", repair.Scalar(stem)))
		if naming != nil && p.String("description") != "" {
			// It is written like a command. Claude Code has never run it with more than its list.
			naming = cmp.Or(fixes.AllowedTools(), naming)
		}
		return diag.Attach(fault, naming)
	case strings.Contains(name, ":") || name[0] == '-':
		return survey.Faultf(codeDropped, p.Pos("name"), "its name has a colon, or starts with a hyphen").Hint("rename the agent")
	case p.String("description") == "":
		fault := survey.Faultf(codeDropped, p.Pos("description"), "it has no `description` that is text").
			Hint("add one to the front matter, in quotes, that says when to use the agent")
		if _, isList := p.Value("description").([]any); isList {
			return diag.Attach(fault, fixes.Quote("description"))
		}
		return diag.Attach(fault, fixes.Key("description"))
	}
	return nil
}

func (p parsed) cutFault(code string, file survey.File) *survey.Fault {
	fault := survey.Faultf(code, p.cut, "the `---` on line %d ends its front matter early", p.cut.Line).Hint("write fewer than three hyphens in a row there")
	return diag.Attach(fault, file.Repair(format.Knows).Hyphens())
}
