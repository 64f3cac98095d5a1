package copilot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/surroundings"
)

// instructionsSwitch makes the CLI give a sub-agent the project's instructions. VS Code always does.
const instructionsSwitch = "include-custom-instructions"

// Surroundings says what Copilot gives a sub-agent by itself. It is for skillgen's own commands.
func (Generator) Surroundings() surroundings.Client {
	alters := func(text string) bool {
		return findPlaceholder(text) != nil || findInProse(text, "#tool:", toolReference) != nil
	}
	return surroundings.Client{Original: fromVSCode, Copy: fromBoth, Switch: instructionsSwitch, ReadsSkills: true, Alters: alters}
}

// fromVSCode returns what VS Code gives. It follows no imports, and looks in no subfolder.
func fromVSCode(f *surroundings.Finder) surroundings.Set {
	set := instructionsInVSCode(f)
	set.Skills = skillsInVSCode(f)
	return set
}

func instructionsInVSCode(f *surroundings.Finder) surroundings.Set {
	dir := f.Starts[0]
	set := surroundings.Set{Always: f.In(dir, instructionsPath, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")}

	instructions, untargeted := f.Rules(path.Join(dir, ".github/instructions"), ".instructions.md", "applyTo", "*")
	for _, file := range untargeted {
		file.When = cmp.Or(f.Field(file, "description"), "if it fits your task")
	}
	set.Add(instructions)
	set.Scoped = append(set.Scoped, untargeted...)

	rules, unscoped := f.Rules(path.Join(dir, ".claude/rules"), ".md", "paths")
	set.Add(rules)
	set.Always = append(set.Always, unscoped...)
	return set
}

func skillsInVSCode(f *surroundings.Finder) (skills []*surroundings.File) {
	for _, dir := range skillDirs {
		skills = append(skills, f.SkillsIn(path.Join(f.Starts[0], dir))...)
	}
	return skills
}

func instructionsInBoth(f *surroundings.Finder) surroundings.Set {
	set := instructionsInVSCode(f)
	notInCLI := func(file *surroundings.File) bool {
		return strings.HasSuffix(file.Path, ".claude/CLAUDE.md") || f.Field(file, "excludeAgent") != ""
	}
	set.Always, set.Scoped = slices.DeleteFunc(set.Always, notInCLI), slices.DeleteFunc(set.Scoped, notInCLI)
	return set
}

// fromBoth returns what the CLI gives too, since one file serves both.
func fromBoth(f *surroundings.Finder) surroundings.Set {
	set := instructionsInBoth(f)
	loaded := map[string]bool{}
	for _, s := range newModel(f.Tree).catalog(nil).skills() {
		loaded[s.body.Path] = s.fault == nil
	}
	set.Skills = slices.DeleteFunc(skillsInVSCode(f), func(skill *surroundings.File) bool { return !loaded[skill.Path] })
	return set
}
