package survey

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Fault is why a client skips an agent or a skill. Its Message is a clause
// that completes a sentence about the agent.
type Fault = diag.Problem

// Faultf returns a fault with a code.
func Faultf(code string, pos handoff.Pos, format string, args ...any) *Fault {
	return diag.Errorf(pos, format, args...).WithCode(code)
}

// Client words one client's findings.
type Client string

// NewAgent returns an agent as its author meant it. doc may be nil.
func NewAgent(fsys fs.FS, file File, doc *front.Document, stem string) *generators.AuditedAgent {
	agent := &generators.AuditedAgent{Name: stem, Pos: handoff.Pos{File: file.Path}, Prompt: generators.Passage{Path: file.Path}}
	if doc == nil {
		return agent
	}
	agent.Name, agent.Pos = doc.Name(stem), doc.Pos("name")
	agent.Prompt.Text, agent.Prompt.Line = doc.Body, doc.BodyLine
	agent.Generated = generated.In(fsys).Has(file.Path, file.Text)
	for _, listed := range meantSkills(fsys, doc) {
		agent.Skills = append(agent.Skills, &generators.AuditedSkill{Listed: listed, State: generators.SkillLost})
	}
	return agent
}

// Drop records that the client does not run an agent.
func (c Client) Drop(agent *generators.AuditedAgent, fault *Fault) {
	agent.Loss = Faultf(fault.Code, fault.Pos, "%s does not run agent %q: %s", c, agent.Name, fault.Message).Hint("%s", fault.Remedy)
	agent.Loss = diag.Attach(agent.Loss, diag.FixOf(fault))
}

// Lose records that an agent does not get a skill. The finding is placed at the
// skill's name, and names the fault's place if that is in another file.
func (c Client) Lose(agent *generators.AuditedAgent, skill *generators.AuditedSkill, fault *Fault) {
	skill.State = generators.SkillLost
	skill.Loss = Faultf(fault.Code, skill.Pos, "agent %q does not get the skill %q in %s: %s", agent.Name, skill.Name, c, fault.Message)
	skill.Loss.Remedy = fault.Remedy
	if code, _ := diag.Lookup(fault.Code); agent.Generated && code.Absent {
		skill.Loss.Hint("run `skillgen`, which writes this agent and its skills again")
		return
	}
	skill.Loss = diag.Attach(skill.Loss, diag.FixOf(fault))
}

// WarnOfLimit records that an agent has tools which its file means to keep from it.
func (c Client) WarnOfLimit(agent *generators.AuditedAgent, fault *Fault) {
	if fault != nil && !agent.Generated {
		warning := diag.Warnf(fault.Pos, "agent %q may have more tools in %s than its file means: %s", agent.Name, c, fault.Message)
		agent.Warnings.Add(diag.Attach(warning.WithCode(diag.IgnoredLimit).Hint("%s", fault.Remedy), diag.FixOf(fault)))
	}
}

// UnreadLimit returns why an agent that has every tool was not meant to, or nil.
func UnreadLimit(file File, doc *front.Document, format *front.Format) *Fault {
	for _, field := range doc.Fields {
		if front.IsSpelling(field.Key, "allowedTools") {
			fault := front.Unclear(field.Pos, "an agent's list is `tools`, and not `%s`", field.Key).Hint("rename the key, if the agent needs no other tool")
			return diag.Attach(fault, repair.Refusal("the agent may have come to need tools that the list lacks"))
		}
	}
	var fix *diag.Fix
	for _, limit := range format.Limits {
		fix = cmp.Or(fix, file.Repair(nil).Key(limit))
	}
	return diag.Attach(format.CheckLimits(doc), fix)
}

// Unreadable returns the fault of a file that is no text to a client, or nil.
func Unreadable(file File, code string) *Fault {
	switch {
	case file.Err != nil:
		return file.Problem().WithCode(code)
	case file.Garbled():
		return NotUTF8(file, code)
	}
	return nil
}

// NotUTF8 returns the fault of a file's encoding.
func NotUTF8(file File, code string) *Fault {
	return Faultf(code, handoff.Pos{File: file.Path}, "%s is not UTF-8 with LF or CRLF line ends", path.Base(file.Path)).
		Hint("save %s as UTF-8, with LF line ends", file.Path)
}

// NotYAML returns the fault of front matter that a client cannot parse.
func NotYAML(code string, file repair.File, block frontmatter.Block, err *frontmatter.Error) *Fault {
	pos, usual := block.Blame(err.Pos), "put the value in 'single quotes', or indent its lines below `key: |`"
	if strings.Contains(block.Text, "<!--") {
		usual = "write a comment there with #, not <!-- -->"
	}
	fault := Faultf(code, pos, "its front matter is not valid YAML (%s)", err.Reason).
		Hint("%s", syntax.Remedy(block.Text, pos.Line-block.Line+1, usual))
	return diag.AttachLater(fault, file.Syntax)
}

// Unopened returns the fault of an agent in which a client finds no front matter.
// misplaced is the reader's problem, or nil if the reader found some.
func Unopened(code string, file File, misplaced *diag.Problem) *Fault {
	return diag.Attach(unopened(code, file, misplaced), file.Repair(nil).Place())
}

func unopened(code string, file File, misplaced *diag.Problem) *Fault {
	if misplaced != nil {
		return new(*misplaced).WithCode(code)
	}
	pos := handoff.Pos{File: file.Path}
	if strings.HasPrefix(file.Text, "---") {
		return Faultf(code, pos, "its front matter does not end with `---`").Hint("close it with a line of exactly three hyphens")
	}
	return Faultf(code, pos, "its first line is not `---`").Hint("remove everything above the front matter, even a blank line")
}

// WrongEnding returns the fault of an agent's file that does not end in ".md", or nil.
func WrongEnding(code string, file File) *Fault {
	if path.Ext(file.Path) == ".md" {
		return nil
	}
	fault := Faultf(code, handoff.Pos{File: file.Path}, "its file ends in %s", path.Ext(file.Path)).Hint("rename it to end in .md")
	return diag.Attach(fault, repair.Move(file.Path, strings.TrimSuffix(file.Path, path.Ext(file.Path))+".md", nil))
}

// Clash returns the fault of an agent whose name runs another file.
func Clash(code string, agent, winner *generators.AuditedAgent) *Fault {
	return Faultf(code, agent.Pos, "it runs %s under that name", winner.Pos.File).Hint("give one of the two another `name`, or delete it")
}
