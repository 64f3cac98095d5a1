package drift_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/testkit"
)

// template is a project in which each <NAME> stands for one of choices[NAME]. A file
// that comes out empty is left out.
var template = testkit.Tree{
	"skillgen.yaml": "sources: [., skills]\ntargets: {<claude><copilot><code>}\n<always>\n<bundle>\n<command>\n<agents>\n",
	"tessl.json":    `{"dependencies": {"acme/kit": {"version": "<listed>"}}}`,

	".tessl/tiles/acme/kit/tile.json": `{"name": "acme/kit", "version": "<version>", <summary>"rules": {"care": {"rules": "care.md"}},` +
		`"skills": {"blur": {"path": "blur/SKILL.md"}}}`,
	".tessl/tiles/acme/kit/care.md":       "<condition>Take care.\n",
	".tessl/tiles/acme/kit/blur/SKILL.md": "---\nname: blur\ndescription: <blur description>\n---\n<blur text>\n",
	".tessl/tiles/acme/kit/blur/how.md":   "<blur file>",

	"skills/sizes/SKILL.md":    "---\nname: sizes\ndescription: <sizes description>\n<sizes field>---\n<sizes text>\n",
	"skills/sizes/table.md":    "<sizes file>",
	"skills/folds/SKILL.md":    "---\nname: folds\ndescription: <folds description>\n---\nFold it.\n",
	"skills/extra/SKILL.md":    "<extra skill>",
	"docs/style.md":            "<style>\n",
	"docs/more.md":             "<extra rule>",
	"prompt.md":                "<prompt file>\n",
	".claude/agents/scribe.md": "---\nname: scribe\ndescription: Writes.\n<scribe field>---\n<scribe text>\n",
	".claude/agents/second.md": "<extra agent>",
}

// Each change of one choice is an edit that a user might make.
var choices = map[string][]string{
	"claude":  {"claude: {}, ", "claude: {hooks: true}, ", "claude: {hooks: true, built_in: Plan}, ", "claude: {inline: true}, ", ""},
	"copilot": {"copilot: {}, ", ""},
	"code":    {"", "python: {}", "go: {files: true}", "koog: {embed: true}", "gemini: {}"},
	"always":  {"", "always: {rules: [./docs]}", "always: {skills: [folds]}"},
	"bundle":  {"", "bundle: copies"},
	"command": {"", "hook_command: go tool skillgen"},
	"agents":  {"<adopt>\nagents:\n  paper: {<paper description><paper pieces><paper more>}\n  vision: {<vision><prompt>}\n", "", "adopt: .claude/agents"},

	"adopt":             {"", "adopt: .claude/agents"},
	"paper description": {"", "description: Knows paper., "},
	"paper pieces":      {"tiles: skills", "tiles: skills, on_demand: sizes", "tiles: skills, exclude: {skills: sizes}", "tiles: kit, skills: sizes"},
	"paper more":        {"", ", tools: [read]", ", echo: off", ", claude: {model: haiku}", ", targets: [claude, copilot]", ", rules: [./docs]"},
	"vision":            {"tiles: kit", "description: Sees., skills: blur", "description: Sees., on_demand: blur"},
	"prompt":            {"", ", prompt: Look.", ", prompt_file: prompt.md"},

	"listed":           {"1.0.0", "latest"},
	"version":          {"1.0.0", "1.1.0"},
	"summary":          {"", `"summary": "A kit.", `, `"summary": "Tools.", `},
	"condition":        {"", "---\nglobs: '*.go'\n---\n"},
	"blur description": {"Blurs.", "Smears."},
	"blur text":        {"Blur it.", "Smear it."},
	"blur file":        {"Gently.\n", "Firmly.\n", ""},

	"sizes description": {"Gives sizes.", "Gives weights."},
	"sizes field":       {"", "license: MIT\n", "disable-model-invocation: true\n", "paths: '*.pdf'\n"},
	"sizes text":        {"A4.", "A5."},
	"sizes file":        {"210.\n", "148.\n", ""},
	"folds description": {"Folds.", "Creases."},
	"extra skill":       {"", "---\nname: extra\ndescription: More.\n---\nMore.\n"},
	"style":             {"Be short.", "Be long."},
	"extra rule":        {"", "More.\n"},
	"prompt file":       {"See.", "Watch."},
	"scribe field":      {"", "tools: Read\n", "skills: [sizes]\n", "skills: [extra]\n"},
	"scribe text":       {"Write.", "Note."},
	"extra agent":       {"", "---\nname: second\ndescription: Helps.\n---\nHelp.\n"},
}

// write fills in the template, and replaces its files in dir.
func write(t *testing.T, dir string, chosen map[string]string) {
	var pairs []string
	for name, choice := range chosen {
		pairs = append(pairs, "<"+name+">", choice)
	}
	fill := strings.NewReplacer(pairs...).Replace
	for name, text := range template {
		testkit.Must(t, os.RemoveAll(filepath.Join(dir, name)))
		if text = fill(fill(text)); text != "" { // A choice may hold further ones.
			testkit.Tree{name: text}.Write(t, dir)
		}
	}
}

// damage deletes or edits one output.
func damage(rt *rapid.T, t *testing.T, dir string, outputs []string) {
	name := rapid.SampledFrom(outputs).Draw(rt, "output")
	text := testkit.Read(t, dir)[name]
	testkit.Must(t, os.Remove(filepath.Join(dir, name)))
	if rapid.Bool().Draw(rt, "edit") {
		testkit.Tree{name: text + "\n"}.Write(t, dir)
	}
}

// verdict runs a check, and returns all that makes it fail.
func verdict(dir string, options project.Options, noTiles bool) (failures []string) {
	options.NoTiles = noTiles
	result, problems := project.Check(dir, options)
	if result == nil {
		return []string{fmt.Sprint(problems)}
	}
	for _, d := range result.Drift {
		failures = append(failures, d.Path+": "+d.Reason)
	}
	return failures
}

func TestBothChecksAgreeWhereAllInputsArePresent(t *testing.T) {
	all, _ := platforms.With(nil)
	options := project.Options{Generators: all}
	names := slices.Sorted(maps.Keys(choices))
	passed := map[bool]int{}
	testkit.CheckSeeded(t, "40", func(rt *rapid.T) {
		dir, chosen := testkit.WithLinks(t), map[string]string{}
		for _, name := range names {
			chosen[name] = rapid.SampledFrom(choices[name]).Draw(rt, name)
		}
		write(t, dir, chosen)
		generated, _ := project.Generate(dir, options)
		if generated == nil {
			rt.Skip("the project is not valid")
		}
		agree := func(edit string) {
			full, byLock := verdict(dir, options, false), verdict(dir, options, true)
			passed[full == nil]++
			unexplained := strings.Contains(fmt.Sprint(full, byLock), "the cause is not known")
			if (full == nil) != (byLock == nil) || unexplained {
				rt.Fatalf("after %s, check finds %q, and with --no-tiles %q", edit, full, byLock)
			}
		}
		for range 8 {
			edited := maps.Clone(chosen)
			for _, name := range rapid.Permutation(names).Draw(rt, "order")[:rapid.IntRange(1, 2).Draw(rt, "edits")] {
				others := slices.DeleteFunc(slices.Clone(choices[name]), func(choice string) bool { return choice == chosen[name] })
				edited[name] = rapid.SampledFrom(others).Draw(rt, name)
			}
			write(t, dir, edited)
			agree("an edit to the inputs")
		}
		write(t, dir, chosen)
		if outputs := slices.DeleteFunc(generated.Created, func(name string) bool { return name == "skillgen.lock" }); len(outputs) > 0 {
			damage(rt, t, dir, outputs)
			agree("damage to an output")
		}
	})
	if passed[true] == 0 || passed[false] == 0 {
		t.Errorf("the checks passed %d times and failed %d times, so one side went untested", passed[true], passed[false])
	}
}
