// Package handoff models what each sub-agent is given, and checks what it
// echoes. It does no I/O.
//
// A [Piece] is one rule or one skill of a [Tile]. A [Section] is what is
// delivered and echoed as one: a skill, or an agent's rules from one tile. Each
// section ends with its receipt, which appears nowhere else in the prompt:
//
//	Receipt: acme/vision/frame-skip-policy@3f9a1c07
//
// So an agent that can repeat every receipt was sent every section to its end.
// [Agent.SystemPrompt] asks for that echo, and [Verify] checks it.
package handoff

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/diag"
)

// Pos is a place in an input file: File, Line and Col.
type Pos = diag.Pos

// Plan is every agent with its sections, fully resolved. Its paths are relative
// to the project root, with forward slashes. Generators share it and must not
// change it.
type Plan struct {
	Agents  []*Agent
	Always  []*Section // What the configuration gives to everyone.
	Tiles   []*Tile    // Every tile that the configuration draws on, by name.
	Command string     // How prompts and hooks call skillgen.
	// Platforms gives, by agent name, the targets that have the agent, whether or
	// not they are part of this run. An adopted agent's home is among them.
	Platforms map[string][]string
	// Hooked are the agents of one target whose files skillgen does not write, each with
	// only what a hook is to hand it: one that is adopted in place, or the client's own.
	Hooked []*Agent
}

// For returns the plan with only the agents that target is to generate.
func (p *Plan) For(target string) *Plan {
	narrow := *p
	narrow.Agents = slices.DeleteFunc(slices.Clone(p.Agents), func(a *Agent) bool {
		return a.Targets != nil && !slices.Contains(a.Targets, target) || a.Original != nil && a.Original.Home == target
	})
	return &narrow
}

// Tile is a package of rules and skills.
type Tile struct {
	Name          string // workspace/name
	Version       string
	Dir           string
	Bundle        string // The folder of its copy, or "" without a bundle. See [Tile.Locate].
	Manifest      string // Its path, or "" for a plain folder of skills.
	ManifestText  string
	Rules, Skills []*Piece // All that it declares, in manifest order.
}

// Piece is one rule or one skill.
type Piece struct {
	ID        string // workspace/tile/name
	Path      string
	Text      string // The file without front matter, with LF line ends, trimmed.
	Line      int    // The line of the file on which Text starts.
	Condition string // When it applies, or "" for always.
	Hidden    bool   // Its author keeps the skill from the model, or limits it to some paths.
	Fork      Pos    // Where a skill says "context: fork", if it does.

	Description string // From its front matter, on one line.
	// Folder is nil unless its files are needed: for a bundle, or for a target
	// whose options ask for them.
	Folder *Folder
}

// Pos returns the place in the piece's file of the byte at offset in its text.
func (p *Piece) Pos(offset int) Pos {
	pos := diag.At(p.Path, p.Text, offset)
	pos.Line += max(p.Line, 1) - 1
	return pos
}

// Agent is a sub-agent and all that it is given.
type Agent struct {
	Name        string
	Description string
	Prompt      string     // The user's own words, which may be empty.
	Sections    []*Section // Rules, then skills, then the index of OnDemand. There may be none.
	OnDemand    []*Section // The skills that it reads when it needs them.
	Tools       []Tool     // Nil means all of the platform's.
	MoreTools   []Tool     // What an adopted agent has beside a list of Tools: see [Delegate].
	OnlyAgents  []string   // If not nil, the only agents to which it is meant to delegate.
	Echo        Echo
	Targets     []string           // Nil means all.
	Fields      map[string][]Field // Passed through, by target.
	Pos         Pos                // Where it is declared.
	Original    *Original          // Nil unless it is adopted.
	// Inherited is the end of Prompt: what the agent's own client would give it automatically,
	// and the target's does not. It counts toward no limit.
	Inherited string
}

// Original is the hand-written file that an adopted agent comes from.
type Original struct {
	Path   string
	Name   string // As the file spells it.
	Format string // The target whose format it has.
	Home   string // The target in whose folder it is, which gets no second file; or "".
}

// Tool is a kind of tool, which each platform has its own names for.
type Tool string

// The kinds of tool.
const (
	Read    Tool = "read"
	Search  Tool = "search"
	Edit    Tool = "edit"
	Execute Tool = "execute"
	Web     Tool = "web"
)

// The halves of three kinds, for an adopted agent that has one half alone. A
// platform that cannot give a half by itself gives nothing for it.
const (
	FindFiles  Tool = "find-files"  // Of Search.
	SearchText Tool = "search-text" // Of Search.
	ChangeFile Tool = "change-file" // Of Edit.
	WriteFile  Tool = "write-file"  // Of Edit.
	FetchPage  Tool = "fetch-page"  // Of Web.
	SearchWeb  Tool = "search-web"  // Of Web.
)

// The kinds in MoreTools, with those that [MCPTool] makes. They are never in Tools.
const (
	Delegate   Tool = "delegate"    // Start another agent.
	CallSkills Tool = "call-skills" // Load a skill from the client's catalogue.
	Todo       Tool = "to-do"       // Keep a to-do list.
)

// MCPTool returns the kind for one tool of an MCP server or, with the name "*", for all of them.
func MCPTool(server, name string) Tool { return Tool("mcp:" + server + "/" + name) }

// MCP is the reverse of [MCPTool]. It returns "" twice for any other kind.
func (t Tool) MCP() (server, name string) {
	if rest, isMCP := strings.CutPrefix(string(t), "mcp:"); isMCP {
		server, name, _ = strings.Cut(rest, "/")
	}
	return server, name
}

// Echo is the form in which an agent is asked to repeat its receipts.
type Echo string

// The forms of echo. The zero value acts as EchoLine.
const (
	EchoLine Echo = "line"
	EchoJSON Echo = "json"
	EchoOff  Echo = "off"
)

// Field is a named value for a platform's own use. Value is nil, or a bool,
// int64, float64, string, []any of these, or a []Field, which is a map in order.
type Field struct {
	Key   string
	Value any
	Pos   Pos
}

// Text is a string in parts, so that a piece can stand in many prompts and
// files without being copied.
type Text []string

// String joins the parts.
func (t Text) String() string { return strings.Join(t, "") }

// Len returns the length in bytes.
func (t Text) Len() int {
	n := 0
	for _, part := range t {
		n += len(part)
	}
	return n
}

// Tokens estimates the length in tokens, at four bytes each.
func (t Text) Tokens() int { return (t.Len() + 3) / 4 }
