package code_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/golang"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/python"
	"github.com/skillgen/skillgen/generators/typescript"
	"github.com/skillgen/skillgen/handoff"
)

func planWith(files ...handoff.File) *handoff.Plan {
	skill := &handoff.Piece{ID: "a/b/c", Path: "c/SKILL.md", Text: "A skill.", Folder: &handoff.Folder{Files: files}}
	section := handoff.NewSkill(&handoff.Tile{Name: "a/b", Dir: "."}, skill)
	return &handoff.Plan{Agents: []*handoff.Agent{{Name: "vision", Sections: []*handoff.Section{section}}}}
}

func TestLongTextIsCutIntoFewWholeParts(t *testing.T) {
	text := "a" + strings.Repeat("é", 5000) + strings.Repeat("1\n", 50_000)
	program, _ := code.NewProgram(planWith(handoff.File{Path: "c/long.txt", Data: text}), "go", "out.go", true)
	parts := program.Files[0].Parts
	if strings.Join(parts, "") != text || len(parts) > 50 {
		t.Errorf("the text is not whole, or has too many parts: %d", len(parts))
	}
	for _, part := range parts {
		if !utf8.ValidString(part) {
			t.Errorf("a character is cut in %.20q", part)
		}
	}
}

func TestDetect(t *testing.T) {
	py, ts := python.Generator{}, typescript.Generator{}
	for _, test := range []struct {
		detector   generators.Detector
		name, text string
		out        string // Or "" if the target is not on.
	}{
		{py, "requirements.txt", "requests\nopenai-agents==0.28.0\n", "handoff_gen.py"},
		{py, "bot/pyproject.toml", `dependencies = ["httpx", "pydantic_ai_slim[openai]>=2"]`, "bot/handoff_gen.py"},
		{py, "Pipfile", "[packages]\nLangGraph = \"*\"\n", "handoff_gen.py"},
		{py, "requirements.txt", "# crewai\nagnostic\npydantic\n", ""},
		{py, "pyproject.toml", `description = "Not for langchain users"`, ""},
		{py, "README.md", "crewai\n", ""},
		{ts, "package.json", `{"dependencies": {"zod": "4", "ai": "7"}}`, "handoff.gen.ts"},
		{ts, "web/package.json", `{"devDependencies": {"@openai/agents": "0"}}`, "web/src/handoff.gen.ts"},
		{ts, "package.json", `{"dependencies": {"chai": "5"}, "scripts": {"ai": "node ai.js"}}`, ""},
		{golang.Generator{}, "go.mod", "module app\n", ""},
	} {
		files := fstest.MapFS{test.name: {Data: []byte(test.text)}, "web/src/index.ts": {}}
		got := test.detector.Detect(generators.Repository{FS: files, Files: slices.Sorted(maps.Keys(files))})
		if got.On != (test.out != "") || got.On && got.Outputs[0][0].Value != test.out {
			t.Errorf("%s with %q: got %+v", test.name, test.text, got)
		}
	}
}

func TestPythonModuleGoesIntoTheWheel(t *testing.T) {
	for files, want := range map[string]string{
		"main.py tools/__init__.py tests/__init__.py": ".",
		"src/main.rs":     ".",
		"src/main.py":     "src",
		"src/bot/main.py": "src/bot",
		"src/bot/__init__.py src/bot/cli/__init__.py src/run.py": "src/bot",
		"src/api/__init__.py src/help_desk/__init__.py":          "src/help_desk",
		"src/tests/__init__.py src/web/app/__init__.py":          "src/web/app",
		"api/__init__.py help_desk/__init__.py":                  "help_desk",
	} {
		for _, project := range []string{".", "services/desk"} {
			manifest := "[project]\nname = \"Help-Desk\"\ndependencies = [\"pydantic-ai\"]\n"
			tree := fstest.MapFS{path.Join(project, "pyproject.toml"): {Data: []byte(manifest)}}
			for name := range strings.FieldsSeq(files) {
				tree[path.Join(project, name)] = &fstest.MapFile{}
			}
			got := python.Generator{}.Detect(generators.Repository{FS: tree, Files: slices.Sorted(maps.Keys(tree))})
			if out := got.Outputs[0][0].Value; out != path.Join(project, want, "handoff_gen.py") {
				t.Errorf("%s in %s: got %s", files, project, out)
			}
		}
	}
}
