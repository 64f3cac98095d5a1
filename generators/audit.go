package generators

import (
	"io/fs"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
)

// Auditor is a [Generator] that knows what its client does with the agent files
// that it finds, for `audit`.
type Auditor interface {
	// Audit returns every agent that the client would try to load. It returns none
	// for a project that shows no use of the platform, unless it is Asked for.
	Audit(tree Tree) []*AuditedAgent
}

// Roster is a [Generator] whose client goes by the names that agent files give
// themselves, so that a user's file can run in place of a generated one.
type Roster interface {
	// Claims returns the names that the project's agent files answer to. It does
	// not read the files for which skip is true.
	Claims(fsys fs.FS, skip func(path string) bool) []Listed
}

// Tree is the project as `audit` sees it.
type Tree struct {
	// FS starts at the project root, and gives files as they are stored. A path may
	// start with "../", up to the git root.
	FS fs.FS
	// Starts are the folder that the user is in and those above it, nearest first.
	Starts []string
	// Folders returns the project root and its own folders, the shallowest first.
	Folders func() []string
	// Asked says that the command line names the target, and Configured that the
	// configuration does.
	Asked, Configured bool
}

// Passage is a part of a file.
type Passage struct {
	Path string
	Text string
	Line int // The line on which Text starts.
}

// Pos returns the place of the byte at offset in the text.
func (p Passage) Pos(offset int) handoff.Pos {
	return (&handoff.Piece{Path: p.Path, Text: p.Text, Line: p.Line}).Pos(offset)
}

// AuditedAgent is an agent file, and what a client makes of it.
type AuditedAgent struct {
	Name      string
	Pos       handoff.Pos // Where its name stands.
	Prompt    Passage
	Generated bool
	Loss      *diag.Problem // Why the client does not run it, or nil.
	Skills    []*AuditedSkill
	Warnings  Problems

	// Tools are the kinds that it has, even if only in part, with those of MoreTools. Nil means all.
	Tools []handoff.Tool
	// Reach says whether the project has a skill of that name, and whether the agent
	// can call it when it is not preloaded. It may be nil.
	Reach func(skill string) (exists, callable bool)

	// Call is the name by which a parent delegates to it. It is "" if a proof cannot
	// run the agent as it is.
	Call  string
	Setup *Setup // Agents with the same one are proven in one run.
}

// AuditedSkill is a skill that an agent lists.
type AuditedSkill struct {
	Listed
	State SkillState
	Loss  *diag.Problem // Why it is lost, unless the agent is.
	Body  Passage       // Empty unless the project has the skill.
	// Lacks are the tools that its front matter asks for, and the agent does not have.
	Lacks []Listed
	// Mark is what the client writes before the skill when it preloads it.
	Mark string
}

// SkillState is what becomes of a listed skill.
type SkillState string

// The states of a skill.
const (
	SkillDelivered SkillState = "delivered"
	SkillAltered   SkillState = "altered"
	SkillLost      SkillState = "lost"
	SkillUnknown   SkillState = "unknown" // It is a plugin's, from outside the repository.
)

// Setup is what a proof needs to run an agent, beyond its [Client].
type Setup struct {
	Definitions []string          // Further folders of agents and skills.
	Files       map[string]string // To write into the copy of the project. They must start nothing.
	Args        []string
	Variables   []string // What the client fills in as their authors mean it to.
}
