// Package config reads skillgen.yaml, keeping the place of every name in it.
// It checks the file's shape; whether the names exist is for package resolve.
package config

import (
	"encoding/json"
	"strconv"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/seal"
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
var Files = []string{"skillgen.yaml", "skillgen.yml"}

// Config is a project's configuration, with defaults filled in.
type Config struct {
	File    string // "" if the project has none.
	Sources []Name
	Always  Selection
	Agents  []*Agent
	PerTile bool                          // The key "agents" is left out, so each tile gets one.
	Targets map[string]generators.Options // Nil if the key is left out.
	Budget  Budget
	Command string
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
	Broken     bool // Its entry has an error, so that further ones would be noise.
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
	c, problems := Parse(in.Name, in.Text, targets)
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
		return disk.Problem(a.PromptFile.Pos, in.Name, err)
	}
	a.Prompt, a.PromptFile.Text = markdown.Trim(in.Text), in.Name
	return nil
}

// BudgetOf returns an agent's own budget, or else the project's.
func (c *Config) BudgetOf(agent string) Budget {
	for _, a := range c.Agents {
		if a.Name == agent && a.Budget.Tokens > 0 {
			return a.Budget
		}
	}
	return c.Budget
}

// Digest sums up what the configuration means to one target. Comments, layout
// and the text of prompt files do not count.
func (c *Config) Digest(target string, options generators.Options) string {
	sources := make([]string, len(c.Sources))
	for i, source := range c.Sources {
		sources[i] = disk.Fold(source.Text)
	}
	fields := []string{jsonText(options), c.Command, strconv.Itoa(c.Budget.Tokens)}
	add := func(lists ...[]string) {
		for _, list := range lists {
			fields = append(append(fields, list...), "")
		}
	}
	add(sources, c.Always.folded())
	if c.PerTile {
		add([]string{"per tile"})
	}
	for _, a := range c.Agents {
		prompt := a.Prompt
		if a.PromptFile.Text != "" {
			prompt = a.PromptFile.Text
		}
		add([]string{a.Name, a.Description, prompt, string(a.Echo), jsonText([]any{a.Budget.Tokens, a.Tools, a.Targets, bare(a.Fields[target])})}, a.folded())
	}
	return seal.Sum(fields...)
}

func (s Selection) folded() []string {
	var all []string
	for _, names := range [][]Name{s.Tiles, s.Rules, s.Skills, s.NoRules, s.NoSkills} {
		for _, name := range names {
			all = append(all, disk.Fold(name.Text))
		}
		all = append(all, "")
	}
	return all
}

// bare returns a field's value without the places in it.
func bare(value any) any {
	var items []any
	switch value := value.(type) {
	case []handoff.Field:
		for _, field := range value {
			items = append(items, map[string]any{field.Key: bare(field.Value)})
		}
	case []any:
		for _, item := range value {
			items = append(items, bare(item))
		}
	default:
		return value
	}
	return items
}

func jsonText(value any) string {
	data, _ := json.Marshal(value) // The parser admits only what JSON can hold.
	return string(data)
}
