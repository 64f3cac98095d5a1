// Package config reads skillgen.yaml, keeping the place of every name in it.
// It checks the file's shape; whether the names exist is for package resolve.
package config

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
)

const (
	// Version is the format version of skillgen.yaml.
	Version = 1
	// MaxAgents bounds the number of agents.
	MaxAgents = 2000
	// defaultCommand is how hooks and prompts call skillgen, unless told otherwise.
	defaultCommand = "skillgen"
)

// Files are the names that the configuration may have.
var Files = layout.Configurations

// Config is a project's configuration, with defaults filled in.
type Config struct {
	File       string // "" if the project has none.
	Empty      bool   // The file has no key.
	Sources    []Name
	Always     Selection
	Adopt      []Name // Hand-written agent files, or folders of them.
	NotAdopted []Name // The files and folders within those that are left out.
	Agents     []*Agent
	PerTile    bool                // Neither "agents" nor "adopt" is there, so each tile gets an agent.
	Targets    map[string][]Output // Nil if the key is left out.
	Bundle     Name                // The folder for copies of the pieces, or "".
	Allow      []string            // The codes of the warnings to accept.
	Budget     Budget
	Models     Models
	Command    string
	Inherit    Inherit

	source source
	byName map[string]*Agent // See Index.
}

// Name is a string and its place.
type Name struct {
	Text string
	Pos  diag.Pos
}

// Selection picks pieces by name.
type Selection struct {
	Tiles, Rules, Skills []Name
	NoRules, NoSkills    []Name
	OnDemand             []Name
	Listed               []Name // The skills that an adopted agent's file lists.
}

// Budget is a limit on a prompt's estimated tokens; 0 is none.
type Budget struct {
	Tokens int
	Pos    diag.Pos
}

// Agent is an agent whose sections are still to be resolved.
type Agent struct {
	handoff.Agent
	Selection
	PromptFile Name
	Budget     Budget
	Allow      []string
	Inherit    Inherit
	Lines      [2]int // The first and last line of its entry in the configuration.
	Broken     bool   // Its entry has an error, so that further ones would be noise.

	// For an adopted agent:
	Entry        *Agent                // As the configuration has it. It has only a name if that has no entry.
	OriginalText string                // The content of its file.
	Layout       generators.Layout     // Where the client of that file's format looks for skills.
	File         *generators.AgentFile // What its file says.
	NoCallable   []Name                // The files of the skills that its client offers it, each where its entry excludes it.
}

// Load reads the configuration of a project, which need not have one. The
// result is nil if the file is beyond use; otherwise it holds all that is valid.
func Load(d *disk.FS, targets []generators.Target) (*Config, diag.List) {
	var found []string
	for _, name := range Files {
		if d.Has(name) {
			found = append(found, name)
		}
	}
	switch len(found) {
	case 0:
		return Parse("", "", targets)
	case 2:
		return nil, diag.List{diag.Errorf(diag.Pos{File: found[1]}, "both %s and %s exist", found[0], found[1]).Hint("keep one of them")}
	}
	in, err := d.ReadText(found[0])
	if err != nil {
		return nil, diag.List{disk.Problem(diag.Pos{File: in.Name}, in.Name, err)}
	}
	return LoadText(d, in.Name, in.Text, targets)
}

// LoadText is [Load] for a configuration that need not be on disk.
func LoadText(d *disk.FS, file, text string, targets []generators.Target) (*Config, diag.List) {
	c, problems := Parse(file, text, targets)
	if c != nil {
		for _, a := range c.Agents {
			problems.Add(a.readPrompt(d))
		}
	}
	return c, problems
}

func (a *Agent) readPrompt(d *disk.FS) *diag.Problem {
	if a.PromptFile.Text == "" {
		return nil
	}
	in, err := d.ReadText(a.PromptFile.Text)
	if err != nil {
		return checkout.Problem(d, a.PromptFile.Pos, in.Name, err)
	}
	if problem := checkout.Refuse(d, in); problem != nil {
		return problem
	}
	doc := frontmatter.Split(in.Name, in.Text)
	a.Prompt, a.PromptFile.Text = doc.Text, in.Name
	fields, problem := doc.Fields()
	if doc.Front == "" || problem != nil && !problem.Warning {
		return problem
	}
	return diag.Warnf(diag.At(in.Name, in.Text, doc.Start), "agent %q: the front matter of its prompt file is left out: %s", a.Name, strings.Join(fields.Keys(), ", ")).
		WithCode(diag.PromptFields).Hint("set those fields on the agent and remove them here, or `adopt` the file in place of `prompt_file`")
}

// Declared returns the agents as they are declared, with no sections.
func (c *Config) Declared() []*handoff.Agent {
	agents := make([]*handoff.Agent, len(c.Agents))
	for i, a := range c.Agents {
		agents[i] = &a.Agent
	}
	return agents
}

// Index makes [Config.Named] quick. The list of agents must not change after it.
func (c *Config) Index() {
	c.byName = make(map[string]*Agent, len(c.Agents))
	for _, a := range c.Agents {
		c.byName[a.Name] = a
	}
}

// Named returns the agent with exactly that name in skillgen, or nil. It is safe for
// concurrent use.
func (c *Config) Named(name string) *Agent {
	if c.byName != nil {
		return c.byName[name]
	}
	if i := slices.IndexFunc(c.Agents, func(a *Agent) bool { return a.Name == name }); i >= 0 {
		return c.Agents[i]
	}
	return nil
}

// BudgetOf returns an agent's own budget, or else the project's.
func (c *Config) BudgetOf(agent string) Budget {
	if a := c.Named(agent); a != nil && a.Budget.Tokens > 0 {
		return a.Budget
	}
	return c.Budget
}
