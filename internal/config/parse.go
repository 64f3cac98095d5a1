package config

import (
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
	c.source = source{src, diag.NewIndex(file, src)}
	root, problem := parseYAML(file, src)
	if problem != nil {
		return nil, diag.List{problem}.WithCode(diag.Config)
	}
	c.Empty = root == nil || root.Kind == yaml.MappingNode && len(root.Content) == 0
	if c.Empty {
		return c, nil
	}
	p := &parser{config: c, targets: targets}
	usable := root.Kind == yaml.MappingNode
	p.object(entry{Name{Text: "the configuration"}, root}, keys{
		"version":      p.version,
		"sources":      func(e entry) { c.Sources = p.paths(e, "the project root") },
		"always":       func(e entry) { p.object(e, p.selection(&c.Always)) },
		"agents":       func(e entry) { c.PerTile = false; c.Agents, usable = p.agents(e) },
		"targets":      func(e entry) { c.Targets = p.targetOptions(e) },
		"adopt":        func(e entry) { c.PerTile = false; c.Adopt, c.NotAdopted = p.adopt(e) },
		"models":       func(e entry) { c.Models = p.models(e) },
		"bundle":       func(e entry) { c.Bundle = p.bundle(e) },
		"allow":        func(e entry) { c.Allow = p.allow(e) },
		"inherit":      func(e entry) { c.Inherit = p.inherit(e) },
		"budget":       func(e entry) { c.Budget = p.budget(e) },
		"hook_command": func(e entry) { c.Command = p.command(e) },
	})
	if !usable {
		return nil, p.problems.WithCode(diag.Config)
	}
	if c.Adopt == nil { // Otherwise it is known only once the files are read.
		for _, a := range c.Agents {
			p.problems.Add(a.CheckDescription())
		}
	}
	return c, p.problems.WithCode(diag.Config)
}

func (p *parser) version(e entry) {
	if version := p.required(e); version.Text != "" && strings.TrimSuffix(version.Text, ".0") != strconv.Itoa(Version) {
		p.problems.Errorf(version.Pos, "unknown configuration version %s", version.Text).Hint("write version: %d, or upgrade skillgen", Version)
	}
}

func (p *parser) paths(e entry, byDefault string) []Name {
	var paths []Name
	for _, item := range p.nonEmpty(e, byDefault) {
		if name := p.path(item); name.Text != "" {
			paths = append(paths, name)
		}
	}
	return paths
}

// adopt reads the paths to adopt, and those after "!" to leave out.
func (p *parser) adopt(e entry) (adopt, leftOut []Name) {
	items := p.nonEmpty(e, "no adopted agent")
	negated := 0
	for _, item := range items {
		node, list := *item.node, &adopt
		isBareTag := node.Style&yaml.TaggedStyle != 0 && node.Kind == yaml.ScalarNode && node.Value == ""
		if isBareTag && !strings.HasPrefix(node.Tag, "!!") { // That is how YAML reads !PATH without quotes.
			node.Tag, node.Value = "!!str", node.Tag
		}
		if rest, found := strings.CutPrefix(node.Value, "!"); found {
			node.Value, list = rest, &leftOut
			negated++
		}
		if name := p.path(entry{item.key, &node}); name.Text != "" {
			*list = append(*list, name)
		}
	}
	if negated > 0 && negated == len(items) {
		p.problems.Errorf(e.key.Pos, "adopt only leaves files out").Hint("add the folder that they are in")
	}
	return adopt, leftOut
}

func (p *parser) bundle(e entry) Name {
	const remedy = "name a folder within the project, such as `bundle: .skillgen/tiles`"
	dir := p.path(e)
	if _, isBool := syntax.ParseBool(dir.Text); isBool || dir.Text == "." || disk.Escapes(dir.Text) {
		p.problems.Errorf(dir.Pos, "the bundle cannot be in %q", dir.Text).Hint(remedy)
		return Name{}
	}
	return dir
}

// allow reads the codes of warnings.
func (p *parser) allow(e entry) (codes []string) {
	known := WarningCodes(p.targets)
	for _, name := range p.names(e) {
		code := strings.ToLower(name.Text)
		if slices.Contains(known, code) {
			codes = append(codes, code)
			continue
		}
		problem := p.problems.Errorf(name.Pos, "%q is not the code of a warning", name.Text).
			Hint("copy the code from the brackets that end a warning; an error cannot be allowed")
		near := diag.Nearest(code, known)
		if near != "" {
			problem.Hint("did you mean %s? An error cannot be allowed", near)
		}
		p.config.Suggest(problem, name, near)
	}
	return codes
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
		"tiles":     func(e entry) { s.Tiles = p.names(e) },
		"rules":     func(e entry) { s.Rules = p.names(e) },
		"skills":    func(e entry) { s.Skills = p.names(e) },
		"on_demand": func(e entry) { s.OnDemand = p.names(e) },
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
