package cursor_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen"
	"github.com/skillgen/skillgen/internal/testkit"
)

var parts = regexp.MustCompile(`(?s)\A---\s*\n(.*?)\n---\s*\n?(.*)\z`)

// asCursorReads has none of the generator's code. Cursor takes each line that has a colon,
// and keeps its value as it stands.
func asCursorReads(t *testing.T, dir, agent string) (fields map[string]string, prompt string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, ".cursor", "agents", agent+".md"))
	testkit.Must(t, err)
	match := parts.FindStringSubmatch(string(data))
	if match == nil || strings.TrimSpace(match[2]) == "" {
		t.Fatalf("Cursor drops this file:\n%s", data)
	}
	fields = map[string]string{}
	for line := range strings.SplitSeq(match[1], "\n") {
		if key, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok && !strings.HasPrefix(key, "#") {
			fields[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
	}
	return fields, match[2]
}

func generate(t *testing.T, tree testkit.Tree) string {
	t.Helper()
	dir := tree.Write(t, t.TempDir())
	_, err := skillgen.Generate(dir)
	testkit.Must(t, err)
	return dir
}

func TestFieldsAreReadAsTheyAreMeant(t *testing.T) {
	dir := generate(t, testkit.Tree{"skillgen.yaml": `
targets: [cursor]
agents:
  odd: {description: "Use when: it's \"late\" # now\nreadonly: false\n---\nmore", prompt: Work., tools: [read], cursor: {model: "a\nreadonly: false"}}
  writer: {description: "> [x]", prompt: Work., tools: [read, edit]}
  runner: {description: Runs., prompt: Work., tools: [execute], cursor: {readonly: true, is_background: true}}
`})
	for agent, want := range map[string]map[string]string{
		"odd":    {"description": `Use when: it's "late" # now readonly: false --- more`, "readonly": "true", "model": "a readonly: false"},
		"writer": {"description": "> [x]"},
		"runner": {"description": "Runs.", "readonly": "true", "is_background": "true"},
	} {
		want["name"] = agent
		if got, _ := asCursorReads(t, dir, agent); !maps.Equal(got, want) {
			t.Errorf("Cursor reads %q, want %q", got, want)
		}
	}
}

func TestAwkwardTextIsWhole(t *testing.T) {
	tree := testkit.Read(t, "../../golden/awkward/input")
	tree["skillgen.yaml"] = "targets: [cursor]\nagents:\n  all: {description: Works., skills: [./skills], rules: [./rules]}\n"
	_, prompt := asCursorReads(t, generate(t, tree), "all")
	checked := 0
	for name, text := range tree {
		if !strings.HasPrefix(name, "rules/") && !strings.HasSuffix(name, "/SKILL.md") {
			continue
		}
		text = strings.ReplaceAll(text, "\r\n", "\n")
		if match := parts.FindStringSubmatch(text); match != nil {
			text = match[2]
		}
		if checked++; strings.Count(prompt, strings.TrimSpace(text)) != 1 {
			t.Errorf("%s is not in the prompt once", name)
		}
	}
	if checked < 5 {
		t.Errorf("only %d pieces were checked", checked)
	}
}
