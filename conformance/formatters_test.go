//go:build conformance

package conformance

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func ruff(args ...string) []string {
	return append([]string{tool("python-frameworks/venv/bin/ruff")}, args...)
}

// npmTool returns the command line of a program in a folder of tools.
func npmTool(tools, name string, args ...string) []string {
	return append([]string{pinned("node"), tool(tools + "/node_modules/.bin/" + name)}, args...)
}

// eslintConfig has rules that find nothing in the modules, and with ESLINT_STRICT some that do.
const eslintConfig = `import ts from "typescript-eslint";
export default [...ts.configs.recommended, { rules: { "no-var": "error" } }, ...(process.env.ESLINT_STRICT ?
  [...ts.configs.strict, ...ts.configs.stylistic, { rules: { curly: "error" } }] : [])];`

// A formatter that changed a module would make skillgen refuse it as edited by hand.
func TestFormattersLeaveModulesAlone(t *testing.T) {
	parallel(t)
	targets := object{"claude": modules["claude"], "python": object{"files": true}, "typescript": object{"files": true}}
	p := generate(t, filesTree, object{"targets": targets})
	withNodeModules(t, p.dir, "node-frameworks")
	testkit.Tree{"eslint.config.js": eslintConfig}.Write(t, p.dir)

	python := []string{"agents_gen.py", "handoff_gen.py", "control.py"}
	typescript := []string{"agents.gen.ts", "src/handoff.gen.ts", "control.ts"}
	eslint := npmTool("node-frameworks", "eslint", "--fix", "--max-warnings", "0")
	for _, run := range []struct{ argv, files []string }{
		{ruff("format"), python},
		{ruff("format", "--line-length", "40", "--config", "format.quote-style='single'"), python},
		{ruff("check", "--fix"), python},
		{ruff("check", "--select", "ALL", "--fix", "--exit-zero"), python},
		{[]string{tool("python-frameworks/venv/bin/black")}, python},
		{npmTool("node-frameworks", "prettier", "--write"), typescript},
		{npmTool("node-frameworks", "prettier", "--write", "--single-quote", "--use-tabs", "--print-width", "40"), typescript},
		{eslint, typescript},
		{append([]string{"ESLINT_STRICT=1"}, eslint...), typescript},
		{npmTool("linters", "biome", "check", "--write", "--unsafe", "--error-on-warnings"), typescript},
		{npmTool("linters", "oxfmt"), typescript},
	} {
		controls := testkit.Tree{"control.py": "import  os\n", "control.ts": "let  a = 1\nexport const b = a\n"}
		controls.Write(t, p.dir)
		succeed(t, compiler(p.dir, append(run.argv, run.files...)...))
		if control := run.files[2]; readFile(t, p.dir, control) == controls[control] {
			t.Errorf("%q left a file of the user's alone", run.argv)
		}
		skillgen(t, p.dir, 0, "check")
	}
}

func TestLintersLeaveKotlinAlone(t *testing.T) {
	parallel(t)
	outputs := []object{{"package": "disk"}, {"package": "embedded", "embed": true, "files": true}}
	p := generate(t, pathsTree, object{"targets": object{"koog": outputs}, "bundle": "copies"})
	const control, untidy = "src/main/kotlin/Control.kt", "fun  Untidy( ) = 12345\n"
	testkit.Tree{control: untidy}.Write(t, p.dir)
	for jar, args := range map[string][]string{"detekt-cli-all.jar": {"--all-rules", "--input", "src"}, "ktlint-cli-all.jar": {"--format"}} {
		argv := append([]string{"java", "-XX:TieredStopAtLevel=1", "-jar", tool("linters/" + jar)}, args...)
		found, _ := compiler(p.dir, argv...).CombinedOutput() // It faults the user's file.
		if !strings.Contains(string(found), "Control.kt:") || strings.Contains(string(found), "SkillHandoff.kt") {
			t.Errorf("%s must fault the user's file alone:\n%.3000s", jar, found)
		}
	}
	if readFile(t, p.dir, control) == untidy {
		t.Error("ktlint left a file of the user's alone")
	}
	skillgen(t, p.dir, 0, "check")
}

// untidyTile is installed where git ignores it, and has a file for every formatter to rewrite.
var untidyTile = testkit.Tree{
	".gitignore":                         ".tessl/\nnode_modules\n",
	"tessl.json":                         `{"dependencies": {"acme/kit": {"version": "1"}}}`,
	".tessl/tiles/acme/kit/tile.json":    `{"name": "acme/kit", "version": "1", "skills": {"s": {"path": "s/SKILL.md"}}}`,
	".tessl/tiles/acme/kit/s/SKILL.md":   "# Heading\n* one   \n\n\n\nText.\n",
	".tessl/tiles/acme/kit/s/script.py":  "import  os\n",
	".tessl/tiles/acme/kit/s/script.mjs": "let  a = 1\nexport const b = a\n",
}

// Each tool breaks the outputs when it runs on the whole project, until it has the lines that init names.
func TestInitNamesIgnoreLines(t *testing.T) {
	parallel(t)
	const gitIgnores = `"vcs": {"enabled": true, "clientKind": "git", "useIgnoreFile": true}`
	for name, c := range map[string]struct {
		argv          []string
		sign          testkit.Tree
		file, content string // With LINES for the lines.
	}{
		"Prettier": {
			npmTool("node-frameworks", "prettier", "--write", "."), testkit.Tree{".prettierrc": "semi: false"},
			".prettierignore", "LINES",
		},
		"Oxfmt": {npmTool("linters", "oxfmt"), testkit.Tree{".oxfmtrc.json": `{"semi": false}`}, ".prettierignore", "LINES"},
		"Biome": {
			npmTool("linters", "biome", "check", "--write"), testkit.Tree{"biome.json": "{" + gitIgnores + "}"},
			"biome.json", "{" + gitIgnores + `, "files": {"includes": ["**", LINES "!dist"]}}`,
		},
		"ESLint": {
			npmTool("node-frameworks", "eslint", "--fix"), testkit.Tree{"eslint.config.mjs": `export default [{ignores: [".tessl"]}, {rules: {"prefer-const": "error"}}];`},
			"eslint.config.mjs", `import { globalIgnores } from "eslint/config";
				export default [globalIgnores([LINES ".tessl"]), {rules: {"prefer-const": "error"}}];`,
		},
		"markdownlint": {
			npmTool("markdown", "markdownlint", "--dot", "--fix", "--ignore", ".tessl", "."),
			testkit.Tree{".markdownlint.json": "{}"}, ".markdownlintignore", "LINES",
		},
		"Ruff": {ruff("format"), testkit.Tree{"pyproject.toml": "[tool.ruff]\n"}, "pyproject.toml", "[tool.ruff]\nextend-exclude = [LINES]\n"},
		"Black": {
			[]string{tool("python-frameworks/venv/bin/black"), "."}, testkit.Tree{"pyproject.toml": "[tool.black]\n"},
			"pyproject.toml", "[tool.black]\nextend-exclude = 'LINES'\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tree := maps.Clone(untidyTile)
			maps.Copy(tree, c.sign)
			dir := tree.Write(t, t.TempDir())
			if name == "ESLint" { // Its configuration imports it. Another tool might follow the link, and rewrite what is there.
				withNodeModules(t, dir, "node-frameworks")
			}
			succeed(t, compiler(dir, "git", "init", "--quiet"))
			var drafted struct {
				Result struct {
					Ignores []struct {
						Tool  string
						Lines []string
					}
				}
			}
			out, _ := skillgen(t, dir, 0, "init", "--target", "typescript", "--format", "json")
			testkit.Must(t, json.Unmarshal([]byte(out), &drafted))
			ignores := drafted.Result.Ignores
			if len(ignores) != 1 || ignores[0].Tool != name {
				t.Fatal("init printed", out)
			}
			format := func(status int) {
				skillgen(t, dir, 0, "--force")
				said, _ := compiler(dir, c.argv...).CombinedOutput() // A linter may fault what it cannot fix.
				t.Logf("%.500s", said)
				skillgen(t, dir, status, "check")
			}
			format(1)
			testkit.Tree{c.file: strings.Replace(c.content, "LINES", strings.Join(ignores[0].Lines, "\n"), 1)}.Write(t, dir)
			controls := testkit.Tree{"own/a.md": "# A\n\n\n\nB.\n", "own/a.py": "import  os\n", "own/a.mjs": "let  a = 1\nexport const b = a\n"}
			controls.Write(t, dir)
			format(0)
			if readFile(t, dir, "own/a.md")+readFile(t, dir, "own/a.py")+readFile(t, dir, "own/a.mjs") ==
				controls["own/a.md"]+controls["own/a.py"]+controls["own/a.mjs"] {
				t.Error("it left the user's files alone too")
			}
		})
	}
}
