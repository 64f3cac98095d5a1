package claude

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// Where Claude Code looks, in a project.
const (
	agentsDir   = ".claude/agents"
	skillsDir   = ".claude/skills"
	commandsDir = ".claude/commands"
)

var format = &front.Format{
	Tools:     tools.WithoutParts(),
	Limits:    []string{"tools", "disallowedTools", "permissionMode"},
	Behaviour: map[string]any{"memory": nil, "maxTurns": nil, "hooks": nil, "isolation": nil},
	Tuning:    []string{"model", "effort", "color", "background", "initialPrompt", "autoCompactWindow"},
	Inert:     []string{"mcpServers", "omitClaudeMd", "include-custom-instructions"}, // The last is for Copilot, which reads the file too.
}

// Layout implements [generators.Reader].
func (Generator) Layout() generators.Layout {
	return generators.Layout{AgentDir: agentsDir, Suffix: ".md", SkillDirs: []string{skillsDir}, CommandDir: commandsDir, RuleDir: rulesDir}
}

// ReadAgent implements [generators.Reader]. It reads what the author meant, also
// from a file that Claude Code drops for its syntax.
func (Generator) ReadAgent(file, text string) (*generators.AgentFile, generators.Problems) {
	return read(file, text, text).agent(nil, file)
}

// agent heeds the project's settings in fsys, which may be nil.
func (r readings) agent(fsys fs.FS, file string) (*generators.AgentFile, generators.Problems) {
	if r.misplaced != nil {
		return nil, generators.Problems{new(*r.misplaced)}
	}
	doc := r.written
	if doc == nil {
		return nil, nil
	}
	if doubt := r.checkLimits(); doubt != nil {
		return nil, front.CannotCopy(doubt)
	}
	agent, problems := doc.Agent(strings.TrimSuffix(path.Base(file), ".md"))
	if agent == nil {
		return nil, problems
	}
	own := readAccess(doc.Fields)
	agent.Fields = slices.DeleteFunc(agent.Fields, isEmptyHooks)
	access, settings := own.inProject(fsys, file)
	access.translate(agent)
	agent.Settings = settings
	switch {
	case !own.all:
		agent.Fields = front.SetList(agent.Fields, "tools", own.allowed, doc.Pos("tools"))
	case own.portable() == nil && agent.Tools != nil: // Claude Code applies its settings by itself.
		agent.Fields = front.SetList(agent.Fields, "tools", []string{"*"}, agent.Pos)
	default:
		agent.Fields = slices.DeleteFunc(agent.Fields, func(f handoff.Field) bool { return f.Key == "tools" })
	}
	if own.denied != nil {
		agent.Fields = front.SetList(agent.Fields, "disallowedTools", own.denied, doc.Pos("disallowedTools"))
	}
	// Only a server that the file defines, and does not just name, is lost.
	servers := doc.Value("mcpServers")
	front.Leave(agent, "mcpServers", servers != nil && agentfile.Names.Accept(servers) == nil, true)
	// Of the modes, only this one refuses more than the default does. Plan mode is kept.
	mode := doc.Value("permissionMode")
	front.Leave(agent, "permissionMode", mode != nil && mode != "plan", mode == "dontAsk")
	format.LeaveOut(agent)
	return agent, nil
}

// readings are an agent's file as Claude Code sees it, and as its author meant it.
type readings struct {
	seen      parsed
	written   *front.Document // Nil for Markdown that is no agent.
	misplaced *diag.Problem   // Why there is none, if it was meant as an agent.
}

// read takes a file's text as it is stored, and as an editor shows it. It parses
// a well-formed file once.
func read(file, stored, shown string) readings {
	r := readings{seen: parse(file, stored)}
	doc := r.seen.Document
	if !r.seen.exact || stored != shown {
		doc = front.Read(file, shown, format.Knows)
	}
	if doc == nil {
		if parts := dialect.Split(file, shown); parts.Found() {
			doc = front.NewDocument(parts.Block().Loose(format.Knows), parts)
		}
	}
	switch {
	case doc == nil:
		r.misplaced = front.Misplaced(file, shown)
	case doc.IsAgent():
		doc.Merge()
		r.written = doc
	}
	return r
}

// readOnce is read, for all the commands of a run.
func readOnce(fsys fs.FS, file, stored, shown string) readings {
	type key struct{ file, stored, shown string }
	return disk.Once(fsys, key{file, stored, shown}, func() readings { return read(file, stored, shown) })
}

func isEmptyHooks(field handoff.Field) bool {
	list, isList := field.Value.([]any)
	return field.Key == "hooks" && isList && len(list) == 0
}
