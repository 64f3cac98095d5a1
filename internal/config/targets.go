package config

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/syntax"
)

// Output is one set of options for a target.
type Output struct {
	Pos     diag.Pos
	Options generators.Options
	Agents  []Name            // The agents that it holds; nil for all.
	Tiles   map[string][]Name // The names in each option that lists tiles.
}

// Holds reports whether the output's list of agents admits the agent.
func (o Output) Holds(agent string) bool {
	return o.Agents == nil || slices.ContainsFunc(o.Agents, func(name Name) bool { return strings.EqualFold(name.Text, agent) })
}

func (p *parser) targetNames() []string {
	names := make([]string, len(p.targets))
	for i, target := range p.targets {
		names[i] = target.Name
	}
	return names
}

// targetOptions reads "targets": a map from name to options, or a list of names.
func (p *parser) targetOptions(e entry) map[string][]Output {
	var listed []entry
	if e.node.Kind == yaml.MappingNode && len(e.node.Content) > 0 {
		listed = p.entries(e)
	} else {
		if e.node.Kind == yaml.MappingNode {
			e.node = null
		}
		for _, item := range p.nonEmpty(e, "the default targets") {
			listed = append(listed, entry{p.required(item), null})
		}
	}
	all, lines := map[string][]Output{}, map[string]int{}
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
			next.node = null
			if !on {
				continue
			}
		}
		all[name] = p.outputs(next, p.targets[slices.Index(p.targetNames(), name)])
	}
	return all
}

var null = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}

// outputs reads a target's value: a map of options, or a list of such maps.
func (p *parser) outputs(e entry, target generators.Target) (outputs []Output) {
	items := []entry{e}
	if e.node.Kind == yaml.SequenceNode {
		items = p.nonEmpty(e, "no such target")
	}
	for _, item := range items {
		outputs = append(outputs, p.output(item, target))
	}
	return outputs
}

func (p *parser) output(e entry, target generators.Target) Output {
	output := Output{Pos: p.pos(e.node), Options: target.WithDefaults(nil), Tiles: map[string][]Name{}}
	known := keys{"agents": func(e entry) {
		if isNull(e.node) {
			p.problems.Errorf(e.key.Pos, "agents is empty").Hint("write `agents: []` for none, or remove the key for all")
		}
		output.Agents = append([]Name{}, p.names(e)...)
	}}
	for _, option := range target.Options {
		known[option.Name] = func(e entry) {
			before := len(p.problems)
			value := p.option(e, option)
			if len(p.problems) > before {
				return
			}
			output.Options[option.Name] = value
			if option.Tiles {
				output.Tiles[option.Name] = p.names(e)
			}
		}
	}
	p.object(e, known)
	return output
}

func (p *parser) option(e entry, option generators.Option) any {
	if _, isBool := option.Default.(bool); isBool {
		return p.bool(e)
	}
	if _, isList := option.Default.([]string); isList {
		values := []string{}
		for _, name := range p.names(e) {
			if option.Choices != nil && !slices.Contains(option.Choices, name.Text) {
				p.problems.Errorf(name.Pos, "%s cannot have %q", option.Name, name.Text).Hint("choose from %s", strings.Join(option.Choices, ", "))
			}
			values = append(values, name.Text)
		}
		return values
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
