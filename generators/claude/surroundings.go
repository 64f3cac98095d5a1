package claude

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/surroundings"
)

const rulesDir = ".claude/rules"

var instructionFiles = []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"}

// Surroundings says what Claude Code gives a sub-agent by itself. It is for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client {
	return surroundings.Client{Original: unasked, Copy: forCopy, OptOut: "omitClaudeMd", Memory: memoryOf}
}

// memoryOf skips the scopes `user` and `local`, which are personal.
func memoryOf(a *handoff.Agent) *surroundings.Memory {
	if a.Original.Home == "" || a.Original.Name != a.Name || agentfile.Value(a.Fields["claude"], "memory") != "project" {
		return nil // The client's folder for a plugin's agent, or for an odd name, is not known.
	}
	return &surroundings.Memory{Field: "memory", Index: path.Join(".claude/agent-memory", a.Name, "MEMORY.md")}
}

// forCopy is unasked, but a rule for "**/*" counts as scoped. It applies to every file,
// and yet Claude Code sends it only once the agent has opened one.
func forCopy(f *surroundings.Finder) surroundings.Set {
	set := unasked(f)
	var atStart []*surroundings.File
	for _, file := range set.Always {
		if file.LeftOut == "" && !slices.Contains([]string{"", "**"}, f.Field(file, "paths")) {
			set.Scoped = append(set.Scoped, file)
		} else {
			atStart = append(atStart, file)
		}
	}
	set.Always = atStart
	return set
}

func unasked(f *surroundings.Finder) (set surroundings.Set) {
	m := newModel(f.Tree)
	settings := m.sharedSettings()
	names, loaded := instructionFiles, f.Without(settings.excluded())
	if !surroundings.Exists(loaded.Files(names...)) {
		names = append(slices.Clone(names), "AGENTS.md")
	}
	for _, dir := range f.Above() {
		set.Add(instructionsIn(loaded, dir, names))
	}
	skills, hidden := m.shelf(nil).paths(settings)
	set.Skills = surroundings.Withhold(f.Skills(skills), func(skill *surroundings.File) bool { return hidden[skill.Path] })

	dirs := f.Below(append([]string{".claude"}, names...)...)
	below := make([]surroundings.Set, len(dirs))
	isHidden := func(skill *surroundings.File) bool { return settings.hides(survey.FolderName(skill.Path)) }
	par.Each(dirs, func(i int, dir string) {
		own := instructionsIn(loaded, dir, names)
		below[i].Scoped = surroundings.ForFolder(dir, slices.Concat(own.Always, own.Scoped))
		below[i].Skills = surroundings.ForFolder(dir, surroundings.Withhold(f.SkillsIn(path.Join(dir, skillsDir)), isHidden))
	})
	for _, own := range below {
		set.Add(own)
	}
	return set
}

// instructionsIn returns one folder's instruction files and rules.
func instructionsIn(f *surroundings.Finder, dir string, names []string) surroundings.Set {
	rules, unscoped := f.Rules(path.Join(dir, rulesDir), ".md", "paths")
	set := surroundings.Set{Always: f.WithImports(slices.Concat(f.In(dir, names...), unscoped, rules.Always)), Scoped: rules.Scoped}
	for _, rule := range rules.Scoped {
		for _, imported := range f.Imports(rule) { // It waits only for `paths` of its own.
			if imported.LeftOut != "" || f.Field(imported, "paths") == "" {
				set.Always = append(set.Always, imported)
				continue
			}
			imported.When, imported.Group = "for files that match `"+f.Field(imported, "paths")+"`", rule.Group
			set.Scoped = append(set.Scoped, imported)
		}
	}
	return set
}
