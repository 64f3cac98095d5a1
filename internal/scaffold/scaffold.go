// Package scaffold drafts a first skillgen.yaml from what a project has.
package scaffold

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/git"
)

// SkillsFolder returns the folder of skills to use in a project that has no
// tiles, or "".
func SkillsFolder(d *disk.FS) string {
	for _, dir := range []string{"skills", ".agents/skills", ".claude/skills", ".github/skills"} {
		entries, _ := d.List(dir)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), "tessl__") && !strings.HasPrefix(entry.Name(), "handoff-") && d.Has(path.Join(dir, entry.Name(), "SKILL.md")) {
				return dir // The others are often copies of the first.
			}
		}
	}
	return ""
}

// Draft returns a commented configuration with the given sources and agents,
// each of which has one tile. Its targets are the default ones, those that the
// project's dependencies call for, and those in on.
func Draft(d *disk.FS, sources []string, agents []*handoff.Agent, on []string) string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("# Who gets which rules and skills. `skillgen list` shows what there is.")
	line("version: 1")
	if !slices.Equal(sources, []string{"."}) {
		line("sources: [%s]", strings.Join(sources, ", "))
	}
	example := "workspace/tile"
	if agents != nil {
		example = agents[0].Sections[0].Tile.Name
	}
	line("\n# always:  # for every agent\n#   tiles: %s\n", scalar([]string{example}))
	if agents == nil {
		line("# Without this key, each installed tile gets an agent of its own.")
		line("# agents:\n#   reviewer:\n#     description: Reviews a change.\n#     tiles: [workspace/tile]")
	} else {
		line("# An agent also takes prompt, skills, rules, exclude, tools, echo and budget.\nagents:")
	}
	for _, a := range agents {
		line("  %s:\n    description: %s\n    tiles: %s", scalar(a.Name), scalar(a.Description), scalar([]string{a.Sections[0].Tile.Name}))
	}

	found := detect(d)
	line("\ntargets:\n  claude:")
	if skills, err := d.Real(".claude/skills/handoff-x/SKILL.md"); err == nil && len(git.Ignored(d, []string{skills})) > 0 {
		line("    inline: true  # git ignores .claude/skills")
	}
	if found.python != "" {
		line("    python: %s", scalar(path.Join(found.python, "agents_gen.py")))
	}
	if found.typescript != "" {
		line("    typescript: %s", scalar(path.Join(found.typescript, "agents.gen.ts")))
	}
	line("    # hooks: true  # check each handoff at run time\n  copilot:\n    # hooks: true")
	const embed = "embed: true  # compile the text in, for a jar or Multiplatform"
	if k := found.koog; k != nil {
		pkg := cmp.Or(k.pkg, "handoff")
		line("  koog:\n    package: %s\n    out: %s", scalar(pkg), scalar(path.Join(cmp.Or(k.dir, path.Join(k.root, pkg)), "SkillHandoff.kt")))
		if slices.Contains(strings.Split(k.root, "/"), "commonMain") {
			line("    %s", embed)
		} else {
			line("    # %s", embed)
		}
	} else if slices.Contains(on, "koog") {
		line("  koog:\n    # %s", embed)
	} else {
		line("  # koog:\n  #   %s", embed)
	}
	for _, name := range on {
		if !slices.Contains([]string{"claude", "copilot", "koog"}, name) {
			line("  %s:", name)
		}
	}
	if !slices.Contains(on, "go") {
		line("  # go:  # a Go package, in internal/handoff")
	}
	return b.String()
}

// scalar returns a value as YAML on one line.
func scalar(value any) string {
	var node yaml.Node
	_ = node.Encode(value) // Strings always encode.
	node.Style |= yaml.FlowStyle
	data, _ := yaml.Marshal(&node)
	return strings.TrimSuffix(string(data), "\n")
}
