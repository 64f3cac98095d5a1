package config

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Digest sums up the settings of a target that are no one agent's. It is "" for
// those of a project with no configuration. Comments and layout do not count.
func (c *Config) Digest(target generators.Target, outputs []Output) string {
	var fields []string
	add := func(key string, isSet bool, values ...string) {
		if isSet {
			fields = append(append(fields, key, strconv.Itoa(len(values))), values...)
		}
	}
	sources := foldAll(c.Sources)
	add("sources", !slices.Equal(sources, []string{"."}), sources...)
	add("always", !reflect.ValueOf(c.Always).IsZero(), c.Always.folded()...)
	add("agents", !c.PerTile)
	add("bundle", c.Bundle.Text != "", c.Bundle.Text)
	add("budget", c.Budget.Tokens != 0, strconv.Itoa(c.Budget.Tokens))
	add("hook_command", c.Command != defaultCommand, c.Command)
	rest := c.restDigest()
	add("rest", rest != "", rest)
	for _, output := range outputs {
		// Leaving the defaults out keeps the digest when a release adds an option.
		options := maps.Clone(output.Options)
		for _, option := range target.Options {
			if reflect.DeepEqual(options[option.Name], option.Default) {
				delete(options, option.Name)
			}
		}
		add("options", len(options) > 0, jsonText(options))
		add("holds", output.Agents != nil, foldAll(output.Agents)...)
		output.Options, output.Agents, output.Tiles = nil, nil, nil // Options has the names of the tiles too.
		rest := seal.SumValue(output)
		add("rest", rest != "", rest)
	}
	if fields == nil {
		return ""
	}
	return seal.Sum(fields...)
}

// Digest sums up what an agent's entry means to one target. The text of its
// prompt file does not count, nor does the file of an adopted agent.
func (a *Agent) Digest(target string) string {
	if a.Entry != nil {
		a = a.Entry
	}
	fields := append(a.settings(target), a.folded()...)
	if rest := a.restDigest(); rest != "" {
		fields = append(fields, rest)
	}
	return seal.Sum(fields...)
}

// restDigest covers the fields that [Config.Digest] does not name, so that a new one
// cannot be forgotten. Those that it names keep the form that stored locks have.
func (c *Config) restDigest() string {
	rest := *c
	rest.Sources, rest.Always, rest.PerTile, rest.Bundle, rest.Budget.Tokens, rest.Command = nil, c.Always.rest(), false, Name{}, 0, ""
	rest.Adopt, rest.NotAdopted, rest.Agents, rest.Targets = nil, nil, nil, nil // Each agent and target has a record of its own.
	rest.File, rest.Empty, rest.Allow = "", false, nil                          // No output depends on these.
	return seal.SumValue(rest)
}

// restDigest covers the fields of an entry that [Agent.Digest] does not name.
func (a *Agent) restDigest() string {
	rest := *a
	rest.Name, rest.Description, rest.Prompt, rest.PromptFile, rest.Echo = "", "", "", Name{}, ""
	rest.Budget.Tokens, rest.Tools, rest.Targets, rest.Fields, rest.Selection = 0, nil, nil, nil, a.rest()
	rest.Allow, rest.Lines, rest.Broken = nil, [2]int{}, false // No output depends on these.
	return seal.SumValue(rest)
}

// rest returns what folded leaves out.
func (s Selection) rest() Selection {
	s.Tiles, s.Rules, s.Skills, s.NoRules, s.NoSkills, s.OnDemand = nil, nil, nil, nil, nil, nil
	return s
}

func (a *Agent) settings(target string) []string {
	prompt := cmp.Or(a.PromptFile.Text, a.Prompt)
	return []string{a.Name, a.Description, prompt, string(a.Echo), jsonText([]any{a.Budget.Tokens, a.Tools, a.Targets, bare(a.Fields[target])})}
}

// Format1Digest is the one digest of the whole configuration that a lock of
// format 1 has for a target.
func (c *Config) Format1Digest(target string, outputs []Output) string {
	fields := []string{format1Options(outputs), c.Command, strconv.Itoa(c.Budget.Tokens)}
	add := func(lists ...[]string) {
		for _, list := range lists {
			fields = append(append(fields, list...), "")
		}
	}
	add(foldAll(c.Sources), c.Always.folded())
	if c.Bundle.Text != "" {
		add([]string{"bundle", c.Bundle.Text})
	}
	if c.PerTile {
		add([]string{"per tile"})
	}
	for _, a := range c.Agents {
		add(a.settings(target), a.folded())
	}
	return seal.Sum(fields...)
}

func foldAll(names []Name) []string {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = disk.Fold(name.Text)
	}
	return folded
}

func (s Selection) folded() (all []string) {
	for _, names := range [][]Name{s.Tiles, s.Rules, s.Skills, s.NoRules, s.NoSkills} {
		all = append(append(all, foldAll(names)...), "")
	}
	return append(all, foldAll(s.OnDemand)...)
}

func format1Options(outputs []Output) (text string) {
	for _, output := range outputs {
		options := maps.Clone(output.Options)
		// The first release's digests know none of these, so they count only when set.
		maps.DeleteFunc(options, func(name string, _ any) bool {
			return (name == "files" || name == "internal") && !options.Bool(name) || (name == "tiles" || name == "built_in") && options.List(name) == nil
		})
		text += jsonText(options)
		for _, agent := range output.Agents {
			text += " " + agent.Text
		}
	}
	return text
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
