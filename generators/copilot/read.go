package copilot

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
)

const (
	agentsDir   = ".github/agents"
	agentSuffix = ".agent.md"

	// The CLI also reads Claude Code's folders.
	claudeAgentsDir   = ".claude/agents"
	claudeCommandsDir = ".claude/commands"
)

// Where the CLI looks, in order.
var (
	agentDirs = []string{agentsDir, claudeAgentsDir}
	skillDirs = []string{".github/skills", ".agents/skills", ".claude/skills"}
)

var format = &front.Format{
	Tools:     tools.WithoutParts(),
	Limits:    []string{"tools"},
	Behaviour: map[string]any{"disable-model-invocation": false, "infer": true, "mcp-servers": nil, "hooks": nil},
	Tuning:    []string{"model", "reasoning-effort", "argument-hint", "handoffs", "target", "user-invocable", "user-invokable"},
	Inert:     []string{"agents", "include-custom-instructions"},
}

// Layout implements [generators.Reader].
func (Generator) Layout() generators.Layout {
	return generators.Layout{AgentDir: agentsDir, Suffix: agentSuffix, SkillDirs: slices.Clone(skillDirs), CommandDir: claudeCommandsDir}
}

// ReadAgent implements [generators.Reader]. It reads what the author meant, also
// from a file that Copilot drops for its syntax.
func (Generator) ReadAgent(file, text string) (*generators.AgentFile, generators.Problems) {
	return readAgent(nil, file, text)
}

// readAgent keeps what it parses in fsys, which may be nil.
func readAgent(fsys fs.FS, file, text string) (*generators.AgentFile, generators.Problems) {
	doc, problem := readDocument(fsys, file, text)
	if problem != nil {
		return nil, generators.Problems{problem}
	}
	if doc == nil {
		return nil, nil
	}
	if doubt := format.CheckLimits(doc); doubt != nil {
		return nil, front.CannotCopy(doubt)
	}
	agent, problems := doc.Agent(stem(file))
	if agent == nil {
		return nil, problems
	}
	access, settings := readAccess(doc.Fields).inProject(fsys)
	access.translate(agent, doc.Value("agents"))
	agent.Settings = settings
	if _, listed := doc.Get("tools"); listed {
		agent.Fields = front.SetList(agent.Fields, "tools", access.names, doc.Pos("tools"))
	}
	format.LeaveOut(agent)
	return agent, nil
}

// readDocument returns nil and no problem for Markdown that is no agent.
func readDocument(fsys fs.FS, file, text string) (*front.Document, *diag.Problem) {
	named := strings.HasSuffix(file, agentSuffix)
	doc := parseOnce(fsys, file, text).Document
	if doc == nil {
		doc = front.Read(file, text, format.Knows)
	}
	if doc != nil {
		if named || doc.IsAgent() {
			return doc, nil
		}
		return nil, nil
	}
	problem := front.Misplaced(file, text)
	if problem == nil && named {
		problem = diag.Errorf(handoff.Pos{File: file}, "the agent has no front matter").
			Hint("open the file with three lines: `---`, `description:` with when to use the agent, and `---`")
	}
	return nil, problem
}

// stem is the name of an agent whose file gives none.
func stem(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".md"), ".agent")
}
