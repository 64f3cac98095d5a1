package koog

import (
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

// planWith returns a plan of one agent, whose one skill has a file.
func planWith(data string) *handoff.Plan {
	skill := &handoff.Piece{ID: "acme/kit/lint", Path: "kit/lint/SKILL.md", Text: "Lint it.\nTwice."}
	skill.Folder = &handoff.Folder{Files: []handoff.File{
		{Path: skill.Path, Data: "---\nname: lint\n---\nLint it.\nTwice.\n"},
		{Path: "kit/lint/data", Data: data},
	}}
	tile := &handoff.Tile{Name: "acme/kit", Dir: "kit", Skills: []*handoff.Piece{skill}}
	linter := &handoff.Agent{Name: "linter", Sections: []*handoff.Section{handoff.NewSkill(tile, skill)}}
	return &handoff.Plan{Agents: []*handoff.Agent{linter}, Tiles: []*handoff.Tile{tile}}
}

var withFiles = generators.Options{"embed": true, "files": true}

func TestNoOptions(t *testing.T) {
	file := Generator{}.Generate(planWith(""), nil).Files[0]
	if file.Path != "src/main/kotlin/handoff/SkillHandoff.kt" || !strings.Contains(file.Content.String(), "\npackage handoff\n") {
		t.Errorf("%s opens with:\n%.300s", file.Path, file.Content)
	}
}

func TestEmbeddedCodeUsesNoJavaAPI(t *testing.T) {
	source := Generator{}.Generate(planWith("\x00"), withFiles).Files[0].Content.String()
	if found := regexp.MustCompile(`\bjava\.|\bSystem\.|Charsets|toByteArray`).FindString(source); found != "" {
		t.Errorf("it has %q", found)
	}
}

func TestTextIsNotRepeatedForItsFile(t *testing.T) {
	source := Generator{}.Generate(planWith(""), withFiles).Files[0].Content.String()
	if n := strings.Count(source, "Lint it."); n != 1 {
		t.Errorf("the skill's text stands there %d times", n)
	}
}

func TestLargeFilesKeepEachSourceSmall(t *testing.T) {
	const intelliJLimit = 2500 * 1024
	for name, data := range map[string]string{"text": strings.Repeat("A line.\n", 400_000), "binary": strings.Repeat("\x00", 5<<20)} {
		files := Generator{}.Generate(planWith(data), withFiles).Files
		if len(files) < 3 || files[0].Content.Len() > 50_000 {
			t.Errorf("%s: %d files, and %d bytes in the one with the API", name, len(files), files[0].Content.Len())
		}
		for _, file := range files {
			if file.Content.Len() > intelliJLimit {
				t.Errorf("%s: %s has %d bytes", name, file.Path, file.Content.Len())
			}
		}
	}
}

func TestCheckPackage(t *testing.T) {
	for name, valid := range map[string]bool{
		"a": true, "com.acme.in": true, "_1.é_2": true, "a.kotlin": true,
		"": false, "a.": false, "a..b": false, "1a": false, "a.__": false, "a-b": false, "kotlin.x": false, "java": false,
	} {
		if err := checkPackage(name); (err == nil) != valid {
			t.Errorf("%q: %v", name, err)
		}
	}
}
