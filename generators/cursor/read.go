package cursor

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/toolset"
)

var format = &front.Format{Limits: []string{readOnly}, Tuning: []string{"model", "is_background", "background", "force-default-model"}}

// Layout implements [generators.Reader].
func (Generator) Layout() generators.Layout {
	return generators.Layout{AgentDir: agentsDir, Suffix: ".md", SkillDirs: []string{".cursor/skills"}}
}

// ReadAgent implements [generators.Reader]. The name and the description are read as their
// author meant them, and the limit as Cursor reads it.
func (Generator) ReadAgent(file, text string) (*generators.AgentFile, generators.Problems) {
	doc := front.Read(file, text, format.Knows)
	if doc == nil || doc.Body == "" || front.IsReadme(file) {
		var problems generators.Problems
		if doc == nil {
			problems.Add(front.Misplaced(file, text))
		}
		return nil, problems
	}
	limited, doubt := readLimit(doc.Block)
	if doubt != nil {
		return nil, front.CannotCopy(doubt)
	}
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	doc.Fields = slices.DeleteFunc(doc.Fields, func(f handoff.Field) bool { return strings.EqualFold(f.Key, readOnly) })
	if doc.Value("description") == nil { // Only Cursor does without one.
		doc.Fields = slices.Insert(doc.Fields, 0, handoff.Field{Key: "description", Value: "The agent " + doc.Name(stem) + "."})
	}
	agent, problems := doc.Agent(stem)
	if agent == nil {
		return nil, problems
	}
	if limited {
		agent.Fields = append(agent.Fields, handoff.Field{Key: readOnly, Value: true, Pos: agent.Pos})
		agent.Tools, agent.MoreTools = toolset.Split(slices.DeleteFunc(slices.Clone(whenReadOnly), func(tool handoff.Tool) bool {
			return tool == toolset.AllMCP || tool == handoff.Delegate // Elsewhere, either could change something.
		}))
		agent.Minor = append(agent.Minor, "commands that only read", "delegation", "MCP tools")
	}
	format.LeaveOut(agent)
	return agent, nil
}

// lines yields each key and value as Cursor reads them: line by line, and not as YAML.
func lines(block frontmatter.Block) iter.Seq[handoff.Field] {
	return func(yield func(handoff.Field) bool) {
		for i, line := range strings.Split(block.Text, "\n") {
			key, value, isField := strings.Cut(strings.TrimSpace(line), ":")
			pos := handoff.Pos{File: block.File, Line: block.Line + i, Col: 1}
			if isField && !strings.HasPrefix(key, "#") && !yield(handoff.Field{Key: strings.ToLower(strings.TrimSpace(key)), Value: strings.TrimSpace(value), Pos: pos}) {
				return
			}
		}
	}
}

// readLimit returns a doubt for a line that was meant to make the agent read-only, and does not.
func readLimit(block frontmatter.Block) (limited bool, doubt *diag.Problem) {
	for field := range lines(block) {
		if !front.IsSpelling(field.Key, readOnly) {
			continue
		}
		value := strings.ToLower(field.Value.(string))
		switch {
		case field.Key == readOnly && value == "true":
			limited = true
		case limited || !strings.HasPrefix(strings.Trim(value, `"'`), "false"):
			return false, front.Unclear(field.Pos, "Cursor does not read this line as `%s: true`", readOnly).
				Hint("write it exactly like that, once, with no quotes and no comment; or remove it")
		}
	}
	return limited, nil
}

// Claims implements [generators.Roster].
func (Generator) Claims(fsys fs.FS, skip func(string) bool) (claims []generators.Listed) {
	for file := range survey.HandWritten(fsys, survey.Markdown(fsys, agentsDir), skip) {
		for field := range lines(frontmatter.Dialect{}.Split(file.Path, file.Text).Block()) {
			if field.Key == "name" {
				claims = append(claims, generators.Listed{Name: field.Value.(string), Pos: field.Pos})
			}
		}
	}
	return claims
}
