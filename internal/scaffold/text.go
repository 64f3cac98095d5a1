package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/internal/config"
)

// writer builds the draft line by line.
type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// list writes a few short items on the key's line, and more below it.
func (w *writer) list(indent, key string, items []string, comment string) {
	const longest = 100
	if flow := scalar(items); len(flow) <= longest {
		w.line("%s%s: %s%s", indent, key, flow, remark(comment))
		return
	}
	w.line("%s%s:%s", indent, key, remark(comment))
	for _, item := range items {
		w.line("%s  - %s", indent, scalar(item))
	}
}

// String returns the draft as commented YAML.
func (d *Draft) String() string {
	w := &writer{}
	w.line("# Who gets which rules and skills. `skillgen list` shows what there is.")
	w.line("version: %d", config.Version)
	if len(d.sources) > 0 && !slices.Equal(d.sources, []string{"."}) {
		w.list("", "sources", d.sources, "")
	}
	if d.adopt != nil {
		w.list("", "adopt", d.adopt, "hand-written agents; skillgen never changes them")
		if slices.ContainsFunc(d.adopt, func(name string) bool { return !d.disk.IsDir(name) }) {
			w.line("# A file was left out, so its neighbours are named one by one. Name their folder to adopt new ones too.")
		}
	}
	if d.bundle != "" {
		w.line("bundle: %s  # git ignores the tiles, so commit this copy of what the agents use", d.bundle)
	}
	d.writeAlways(w)
	d.writeAgents(w)
	w.line("\ntargets:")
	for _, t := range d.targets {
		t.write(w)
	}
	return w.String()
}

func (d *Draft) writeAlways(w *writer) {
	w.line("\n# always:  # for every agent")
	i := slices.IndexFunc(d.agents, func(a *agent) bool { return a.tile != "" && a.skills == nil })
	switch {
	case d.rules != nil:
		w.line("#   rules: %s\n", scalar(d.rules))
	case i >= 0:
		w.line("#   tiles: %s\n", scalar([]string{d.agents[i].tile}))
	default:
		w.line("#   rules: [./docs/style.md]\n")
	}
}

func (d *Draft) writeAgents(w *writer) {
	entries := slices.DeleteFunc(slices.Clone(d.agents), func(a *agent) bool {
		return a.file != nil && a.missing == nil && a.refused == nil
	})
	switch {
	case len(d.agents) == 0:
		w.line("# Without this key, each installed tile gets an agent of its own.")
		w.line("# agents:\n#   reviewer:\n#     description: Reviews a change.\n#     tiles: [workspace/tile]")
		return
	case len(entries) == 0:
		w.line("# An entry here adds to the adopted agent of its name.")
		w.line("# agents:\n#   %s:\n#     rules: [./docs/style.md]", scalar(d.agents[0].name))
		return
	}
	w.line("# An agent also takes prompt, skills, rules, on_demand, exclude, tools, echo and budget.\nagents:")
	for _, a := range entries {
		d.writeAgent(w, a)
	}
}

func (d *Draft) writeAgent(w *writer, a *agent) {
	const indent, tooLarge = "    ", "too large for one prompt, so the agent reads each when it applies"
	w.line("  %s:", scalar(a.name))
	if a.file == nil {
		w.line("%sdescription: %s", indent, scalar(a.description))
	}
	switch {
	case a.file != nil:
	case a.skills != nil && a.onDemand:
		w.list(indent, "on_demand", a.skills, tooLarge)
	case a.skills != nil:
		w.list(indent, "skills", a.skills, "")
	default:
		w.list(indent, "tiles", []string{a.tile}, "")
		if a.onDemand {
			w.list(indent, "on_demand", []string{a.tile + "/*"}, tooLarge)
		}
	}
	if a.missing != nil {
		w.line("%sexclude:", indent)
		w.list(indent+"  ", "skills", a.missing, "its file lists these, but they exist nowhere in the project, or cannot be used")
	}
	if a.refused != nil {
		var others []string
		for _, t := range d.targets {
			if !slices.Contains(a.refused, t.Name) {
				others = append(others, t.Name)
			}
		}
		w.list(indent, "targets", others, "all but "+strings.Join(a.refused, " and "))
	}
}

// write gives a target that is off as a comment, if it has something to offer.
func (t target) write(w *writer) {
	indent := "  "
	switch {
	case t.On:
		w.line("  %s:", t.Name)
	case t.Comment == "":
		return
	default:
		w.line("  # %s:%s", t.Name, remark(t.Comment))
		indent = "  # "
	}
	for _, output := range t.Outputs {
		lead, rest := "  ", "  "
		if len(t.Outputs) > 1 {
			lead, rest = "  - ", "    "
		}
		for _, setting := range output {
			text := setting.Key + ": " + scalar(setting.Value) + remark(setting.Comment)
			if setting.Off && t.On {
				w.line("%s%s# %s", indent, rest, text)
				continue
			}
			w.line("%s%s%s", indent, lead, text)
			lead = rest
		}
	}
}

func remark(comment string) string {
	if comment == "" {
		return ""
	}
	return "  # " + comment
}

// scalar returns a value as YAML on one line.
func scalar(value any) string {
	var node yaml.Node
	_ = node.Encode(value) // Strings always encode.
	node.Style |= yaml.FlowStyle
	data, _ := yaml.Marshal(&node)
	return strings.TrimSuffix(string(data), "\n")
}
