package config_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/claude"
	"github.com/skillgen/skillgen/generators/codex"
	"github.com/skillgen/skillgen/generators/copilot"
	"github.com/skillgen/skillgen/generators/golang"
	"github.com/skillgen/skillgen/generators/koog"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/testkit"
)

// schemaTargets have every kind of option between them, and one has none.
var schemaTargets = []generators.Target{
	claude.Generator{}.Target(), copilot.Generator{}.Target(), koog.Generator{}.Target(), golang.Generator{}.Target(), codex.Generator{}.Target(),
}

func throughJSON(t *testing.T, value any) any {
	t.Helper()
	data, err := json.Marshal(value)
	testkit.Must(t, err)
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	testkit.Must(t, err)
	return decoded
}

func TestSchemaAgreesWithParser(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	testkit.Must(t, compiler.AddResource("schema.json", throughJSON(t, config.Schema(schemaTargets))))
	schema, err := compiler.Compile("schema.json")
	testkit.Must(t, err)
	agent := func(keys string) string { return "agents: {a: {description: d, " + keys + "}}" }
	for valid, documents := range map[bool][]string{
		true: {
			"{}", "version: 1", "sources: .", "sources: [., ../tiles]", "agents: {}", "budget: 1", "hook_command: go tool skillgen",
			"x-shared: [anything]", "always: {tiles: t, rules: [], skills: [s], exclude: {rules: r, skills: [s]}}",
			"targets: claude", "targets: [claude, go]", "targets: {claude: , copilot: true, go: false, codex: {}}",
			"targets: {claude: {python: a.py, typescript: a.mts, inline: true, hooks: false}, copilot: {instructions: false}}",
			"targets: {koog: {package: a.b, out: A.kt, embed: true}, go: {package: p, out: p/p.go}}",
			agent("prompt: p"), agent("prompt: ''"), agent("prompt_file: p.md"), agent("tiles: [t], rules: t/*, exclude: {skills: s}"),
			agent("tools: []"), agent("tools: read"), agent("tools: [read, search, edit, execute, web]"),
			agent("echo: line"), agent("echo: json"), agent("echo: off"), agent("echo: false"),
			agent("targets: go"), agent("budget: 20000"), agent("claude: {model: sonnet, new: [1]}"), agent("x-note: n"),
			"agents: {" + strings.Repeat("a", 128) + ": {description: d}}",
		},
		false: {
			"[]", "version: 2", "agent: {}", "sources: []", "sources: ['']", "sources: {a: b}", "agents:", "agents: [a]",
			"budget: 0", "budget: 1.5", "budget: many", "hook_command: ''", "always: [t]", "always: {tile: t}", "always: {exclude: {tiles: t}}",
			"targets: []", "targets: {}", "targets: [cursor]", "targets: {cursor: {}}", "targets: {claude: [inline]}",
			"targets: {claude: {inline: maybe}}", "targets: {claude: {embed: true}}", "targets: {claude: {python: a.txt}}",
			"targets: {go: {out: gen}}", "targets: {codex: {out: a}}",
			"agents: {a: {}}", "agents: {a: {description: ''}}", "agents: {A: {description: d}}", "agents: {1a: {description: d}}",
			"agents: {" + strings.Repeat("a", 129) + ": {description: d}}",
			agent("prompt: p, prompt_file: p.md"), agent("prompt: [p]"), agent("tools: [bash]"), agent("tools: "), agent("echo: loud"),
			agent("targets: []"), agent("targets: [cursor]"), agent("tiles: [[t]]"), agent("model: m"), agent("budget: -1"), agent("claude: sonnet"),
			agent("claude: {name: n}"), agent("claude: {description: d}"), agent("copilot: {prompt: p}"), agent("claude: {skills: []}"),
		},
	} {
		for _, src := range documents {
			var document any
			testkit.Must(t, yaml.Unmarshal([]byte(src), &document))
			if err := schema.Validate(throughJSON(t, document)); (err == nil) != valid {
				t.Errorf("%s: the schema gives %v", src, err)
			}
			if _, problems := config.Parse("skillgen.yaml", src, schemaTargets); problems.Failed() == valid {
				t.Errorf("%s: the parser gives %v", src, problems)
			}
		}
	}
}

// The parser lists its keys in the remedy for an unknown one. That list is held
// against each map of the schema, with one target so that the keys stay few.
func TestSchemaHasTheParsersKeys(t *testing.T) {
	remedy := func(format, key string) string {
		_, problems := config.Parse("skillgen.yaml", fmt.Sprintf(format, "{"+key+": }"), schemaTargets[:1])
		for _, p := range problems {
			if strings.HasPrefix(p.Message, "unknown ") {
				return p.Remedy
			}
		}
		return ""
	}
	checked := 0
	var walk func(format string, node map[string]any)
	walk = func(format string, node map[string]any) {
		if options, ok := node["anyOf"].([]any); ok {
			node = options[0].(map[string]any)
		}
		switch more := node["additionalProperties"].(type) {
		case map[string]any:
			walk(fmt.Sprintf(format, "{a: %s}"), more)
		case bool:
			properties := node["properties"].(map[string]any)
			listed, ok := strings.CutPrefix(remedy(format, strings.Repeat("q", 40)), "choose from ")
			if !ok {
				t.Fatalf("%s: the parser does not list its keys: %s", format, listed)
			}
			if got, want := slices.Sorted(maps.Keys(properties)), slices.Sorted(strings.SplitSeq(listed, ", ")); !slices.Equal(got, want) {
				t.Errorf("%s: the schema has %v, and the parser %v", format, got, want)
			}
			checked++
			for key, property := range properties {
				walk(fmt.Sprintf(format, "{"+key+": %s}"), property.(map[string]any))
			}
		}
	}
	walk("%s", config.Schema(schemaTargets[:1]))
	if checked < 7 {
		t.Errorf("only %d maps were checked", checked)
	}
}
