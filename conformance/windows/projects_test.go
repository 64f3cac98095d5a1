//go:build conformance

package windows

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

const (
	privacyRule = ".tessl/plugins/acme/vision/rules/privacy.md"
	skillFolder = ".tessl/plugins/acme/vision/skills/frame-skip-policy"
	skillCopy   = ".skillgen/tiles/acme/vision/skills/frame-skip-policy"
)

// allTargets turns on every target, with each option that writes more.
const allTargets = `
bundle: .skillgen/tiles
targets:
  claude: {hooks: true, python: sdk/agents.py, typescript: sdk/agents.ts}
  copilot: {hooks: true}
  koog: {embed: true, files: true}
  go: {files: true}
  python: {files: true}
  typescript: {files: true}
  codex:
  gemini:
  opencode:
`

func team(t *testing.T) testkit.Tree { return testkit.Read(t, "../../examples/team") }

// tiles returns a Tessl project in which skillgen has never run.
func tiles(t *testing.T) testkit.Tree {
	tree := testkit.Read(t, "../../examples/robot")
	maps.DeleteFunc(tree, func(name, _ string) bool { return !strings.Contains(name, "tessl") })
	return tree
}

// everything returns a project that uses all that skillgen has.
func everything(t *testing.T) testkit.Tree {
	tree := tiles(t)
	maps.Copy(tree, testkit.Tree{
		".claude/agents/scribe.md":                 "---\nname: scribe\ndescription: Writes notes.\nskills: [house-style]\n---\nBe brief.\n",
		".claude/skills/house-style/SKILL.md":      "---\nname: house-style\ndescription: How we write.\n---\nSee [the list](deep/words.md).\n",
		".claude/skills/house-style/deep/words.md": "Say café.\n",
		".claude/settings.json":                    "{\r\n  \"model\": \"mine\"\r\n}\r\n",
		".github/copilot-instructions.md":          "My own instructions.\n",
		skillFolder + "/assets/mask één.gif":       "GIF89a\x00\xff\r\n\x1a",
		"docs/style guide.md":                      "Use short words.\r\n",
		"prompts/lighting.md":                      "You drive the lamps.\n",
		"skillgen.yaml": allTargets + `
adopt: [.claude/agents]
allow: [original-only]
always: {rules: ['.\docs\style guide.md']}
agents:
  vision: {description: Recognises faces., tiles: [acme/vision]}
  lighting: {description: Drives lamps., prompt_file: prompts/lighting.md, tiles: [acme/lighting], on_demand: [set-scene]}
`,
	})
	return tree
}

// fenced returns the code blocks of a language in one of the repository's pages.
func fenced(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../..", page))
	testkit.Must(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestREADMEPaths(t *testing.T) {
	scripts := slices.Delete(fenced(t, "README.md", "sh"), 1, 2) // The second installs.
	paths := []struct {
		name   string
		tree   testkit.Tree
		writes string
	}{
		{"hand-written agents", team(t), ".github/agents/migrator.agent.md"},
		{"tiles", tiles(t), ".claude/agents/vision.md"},
		{"a program", tiles(t), "src/main/kotlin/handoff/SkillHandoff.kt"},
	}
	if len(scripts) != len(paths) {
		t.Fatalf("the README has %d paths, and this test knows %d", len(scripts), len(paths))
	}
	t.Parallel()
	for i, path := range paths {
		t.Run(path.name, func(t *testing.T) {
			p := newTwins(t, path.tree)
			for line := range strings.Lines(scripts[i]) {
				command, _, _ := strings.Cut(line, "#")
				status := 0
				if strings.Contains(command, "audit") && !strings.Contains(command, "--fix") {
					status = 1 // The example loses a skill.
				}
				p.run(status, strings.Fields(command)[1:]...)
			}
			contains(t, p.read(path.writes), "Receipt: ")
			p.acceptEachOther()
		})
	}
}

// allow accepts the warnings that were printed, so that --strict can pass.
func (p twins) allow(printed string) {
	p.Helper()
	var codes []string
	for _, match := range regexp.MustCompile(`(?m)\[([a-z-]+)\]$`).FindAllStringSubmatch(printed, -1) {
		codes = append(codes, match[1])
	}
	p.write(testkit.Tree{"skillgen.yaml": p.read("skillgen.yaml") + "allow: [" + strings.Join(codes, ", ") + "]\n"})
}

func TestAwkwardText(t *testing.T) {
	p := newTwins(t, testkit.Read(t, "../../golden/awkward/input"))
	p.allow(p.run(0))
	p.run(0, "prompt", "odd")
	p.acceptEachOther()
}

func TestCorpus(t *testing.T) {
	corpus := os.Getenv("SKILLGEN_CORPUS")
	if corpus == "" {
		t.Skip("SKILLGEN_CORPUS names no project")
	}
	tree := testkit.Read(t, corpus)
	tree["skillgen.yaml"] = allTargets
	p := newTwins(t, tree)

	// The Gemini CLI cannot be sent ${word}, so skillgen refuses a piece that has it.
	if first := p.runBoth("--dry-run"); first.status != 0 {
		contains(t, first.stderr, "template variable")
		variable := regexp.MustCompile(`\$\{(\w+)\}`)
		for name, text := range tree {
			if strings.Contains(first.stderr, name+":") {
				p.write(testkit.Tree{name: variable.ReplaceAllString(text, "$${ $1 }")})
			}
		}
	}
	p.allow(p.run(0))
	p.run(0, "list")
	p.runBoth("audit")
	p.acceptEachOther()
	t.Logf("%d files became %d", len(tree), len(testkit.Read(t, p.windows)))
}
