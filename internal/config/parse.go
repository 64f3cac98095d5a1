package config

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Parse parses src, the text of file, for the given targets. See Load.
func Parse(file, src string, targets []generators.Target) (*Config, diag.List) {
	c := &Config{File: file, Sources: []Name{{".", diag.Pos{File: file}}}, PerTile: true, Command: defaultCommand}
	root, problem := parseYAML(file, src)
	if problem != nil {
		return nil, diag.List{problem}
	}
	if root == nil {
		return c, nil
	}
	p := &parser{file: file, targets: targets}
	usable := root.Kind == yaml.MappingNode
	p.object(entry{Name{Text: "the configuration"}, root}, keys{
		"version":      p.version,
		"sources":      func(e entry) { c.Sources = p.sources(e) },
		"always":       func(e entry) { p.object(e, p.selection(&c.Always)) },
		"agents":       func(e entry) { c.PerTile = false; c.Agents, usable = p.agents(e) },
		"targets":      func(e entry) { c.Targets = p.targetOptions(e) },
		"budget":       func(e entry) { c.Budget = p.budget(e) },
		"hook_command": func(e entry) { c.Command = p.command(e) },
	})
	if !usable {
		return nil, p.problems
	}
	return c, p.problems
}

func (p *parser) version(e entry) {
	if version := p.required(e); version.Text != "" && strings.TrimSuffix(version.Text, ".0") != strconv.Itoa(Version) {
		p.problems.Errorf(version.Pos, "unknown configuration version %s", version.Text).Hint("write version: %d, or upgrade skillgen", Version)
	}
}

func (p *parser) sources(e entry) []Name {
	var sources []Name
	for _, item := range p.nonEmpty(e, "the project root") {
		if source := p.path(item); source.Text != "" {
			sources = append(sources, source)
		}
	}
	return sources
}

// nonEmpty reads a list for which "nothing" could mean none or the default.
func (p *parser) nonEmpty(e entry, byDefault string) []entry {
	items := p.items(e)
	if len(items) == 0 {
		p.problems.Errorf(e.key.Pos, "%s is empty", e.key.Text).Hint("name at least one, or remove the key to get %s", byDefault)
	}
	return items
}

func (p *parser) selection(s *Selection) keys {
	return keys{
		"tiles":  func(e entry) { s.Tiles = p.names(e) },
		"rules":  func(e entry) { s.Rules = p.names(e) },
		"skills": func(e entry) { s.Skills = p.names(e) },
		"exclude": func(e entry) {
			p.object(e, keys{
				"rules":  func(e entry) { s.NoRules = p.names(e) },
				"skills": func(e entry) { s.NoSkills = p.names(e) },
			})
		},
	}
}

func (p *parser) budget(e entry) Budget {
	tokens, err := strconv.Atoi(strings.ReplaceAll(e.node.Value, "_", ""))
	if err != nil || tokens <= 0 {
		p.wrong(e, "a whole number of tokens above 0", "budget: 20000")
		return Budget{}
	}
	return Budget{tokens, p.pos(e.node)}
}

func (p *parser) command(e entry) string {
	command := p.required(e).Text
	if strings.ContainsAny(command, "\n`") {
		p.wrong(e, "one line without backticks", "hook_command: go tool skillgen")
		return defaultCommand
	}
	return command
}

func (p *parser) targetNames() []string {
	names := make([]string, len(p.targets))
	for i, target := range p.targets {
		names[i] = target.Name
	}
	return names
}

// targetOptions reads "targets": a map from name to options, or a list of names.
func (p *parser) targetOptions(e entry) map[string]generators.Options {
	var listed []entry
	if e.node.Kind == yaml.MappingNode && len(e.node.Content) > 0 {
		listed = p.entries(e)
	} else {
		if e.node.Kind == yaml.MappingNode {
			e.node = null
		}
		for _, item := range p.nonEmpty(e, "claude and copilot") {
			listed = append(listed, entry{p.required(item), null})
		}
	}
	all, lines := map[string]generators.Options{}, map[string]int{}
	for _, next := range listed {
		name := p.choice(next.key, "target", p.targetNames())
		if name == "" {
			continue
		}
		if lines[name] > 0 && next.node != null {
			p.twice(next.key, lines[name])
		}
		lines[name] = next.key.Pos.Line
		if on, ok := syntax.ParseBool(next.node.Value); ok {
			if next.node = null; !on {
				continue
			}
		}
		all[name] = p.options(next, p.targets[slices.Index(p.targetNames(), name)])
	}
	return all
}

var null = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}

func (p *parser) options(e entry, target generators.Target) generators.Options {
	options, known := target.WithDefaults(nil), keys{}
	for _, option := range target.Options {
		known[option.Name] = func(e entry) {
			before := len(p.problems)
			if value := p.option(e, option); len(p.problems) == before {
				options[option.Name] = value
			}
		}
	}
	p.object(e, known)
	return options
}

func (p *parser) option(e entry, option generators.Option) any {
	if _, isBool := option.Default.(bool); isBool {
		return p.bool(e)
	}
	read := p.required
	if option.Ext != nil {
		read = p.path
	}
	value := read(e)
	switch {
	case value.Text == "":
	case option.Ext != nil && disk.Escapes(value.Text):
		p.problems.Errorf(value.Pos, "the path %q leaves the project", value.Text).Hint("skillgen writes only within the project root")
	case option.Ext != nil && !slices.Contains(option.Ext, path.Ext(value.Text)):
		p.problems.Errorf(value.Pos, "%s must be the path of a %s file, not %q", option.Name, option.Ext[0], value.Text).
			Hint("end it with the file's name, such as handoff%s", option.Ext[0])
	case option.Check != nil:
		if err := option.Check(value.Text); err != nil {
			p.problems.Errorf(value.Pos, "%q is not a valid %s", value.Text, option.Name).Hint("%v", err)
		}
	}
	return value.Text
}
