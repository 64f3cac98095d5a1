package generators

import "github.com/skillgen/skillgen/handoff"

// Reader is a [Generator] that reads its platform's own agent files, for
// `adopt` and `audit`.
type Reader interface {
	// Layout says where the platform's client looks.
	Layout() Layout
	// ReadAgent parses text, the decoded content of the file at path. It returns
	// nil and no problem for Markdown that was never meant as an agent, and nil
	// and an error for an agent that cannot be read.
	ReadAgent(path, text string) (*AgentFile, Problems)
}

// Layout is where a client finds agents and skills, from the project root.
type Layout struct {
	AgentDir   string   // The platform's own folder of agents.
	Suffix     string   // The ending that shows its format in any other folder, such as ".agent.md".
	SkillDirs  []string // Where it looks for a listed skill, in order.
	CommandDir string   // A folder whose Markdown files can be listed as skills too, or "".
	RuleDir    string   // A folder of rules that the client gives to every sub-agent, or "".
}

// AgentFile is an agent as someone wrote it.
type AgentFile struct {
	Name        string // As it is written, which need not be a valid name in skillgen.yaml.
	Description string
	Prompt      string
	Pos         handoff.Pos // Where its name stands.
	PromptLine  int         // The line on which Prompt starts.
	Generated   bool        // skillgen wrote it.
	Skills      []Listed
	// Tools are those that every platform may give it. They never allow more than
	// the file does. Nil means all.
	Tools []handoff.Tool
	// MoreTools are those of the further kinds, as in [handoff.Agent].
	MoreTools []handoff.Tool
	// OnlyAgents, if not nil, are the only agents to which it is meant to delegate.
	OnlyAgents []string
	// Settings are the other files that decide its tools: by path, the part that does.
	Settings map[string]string
	// Fields are its other front matter, with its exact tools, for a file that is
	// generated for its own platform.
	Fields []handoff.Field
	// Untranslated names the tools and fields that a copy goes without, and that change
	// its abilities or limits. Each is a warning.
	Untranslated []string
	// Minor names the others that a copy goes without, such as a colour.
	Minor []string
}

// Listed is a name in an agent file, and its place.
type Listed struct {
	Name string
	Pos  handoff.Pos
}
