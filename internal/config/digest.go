package config

import (
	"encoding/json"
	"maps"
	"strconv"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Digest sums up what the configuration means to one target. Comments, layout
// and the text of prompt files do not count.
func (c *Config) Digest(target string, outputs []Output) string {
	sources := make([]string, len(c.Sources))
	for i, source := range c.Sources {
		sources[i] = disk.Fold(source.Text)
	}
	fields := []string{outputsText(outputs), c.Command, strconv.Itoa(c.Budget.Tokens)}
	add := func(lists ...[]string) {
		for _, list := range lists {
			fields = append(append(fields, list...), "")
		}
	}
	add(sources, c.Always.folded())
	if c.Bundle.Text != "" {
		add([]string{"bundle", c.Bundle.Text})
	}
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
	for _, name := range s.OnDemand {
		all = append(all, disk.Fold(name.Text))
	}
	return all
}

func outputsText(outputs []Output) (text string) {
	for _, output := range outputs {
		options := maps.Clone(output.Options)
		// The first release's digests know neither, so they count only when set.
		maps.DeleteFunc(options, func(name string, _ any) bool {
			return name == "files" && !options.Bool(name) || name == "tiles" && options.List(name) == nil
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
