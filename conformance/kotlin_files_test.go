//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// refused is what Api.java answers for a path that is not the agent's.
const refused = "refused"

const kitDir = ".tessl/plugins/acme/kit"

// kitFiles are the files of a tile, each with the agents of kitConfig that may read it.
var kitFiles = []struct{ name, content, readers string }{
	{".tessl-plugin/plugin.json", `{"name": "acme/kit", "skills": ["skills/lint", "skills/lint/inner", "skills/other"]}`, ""},
	{"rules/style.md", "---\napplyTo: \"*.kt\"\n---\nSee docs/style.md. Also [this](notes/why.md).\n", "ruled"},
	{"rules/notes/why.md", "Why.", "ruled"},
	{"rules/unused.md", "No agent gets this rule.", ""},
	{"docs/style.md", "Style.", "ruled"},
	{"docs/more.md", "More.", "ruled"},
	{"skills/lint/SKILL.md", "---\ndescription: Lints.\npaths: [\"db/**\"]\n---\nRun ${CLAUDE_PLUGIN_ROOT}/bin/run.sh, " +
		"read [this](../../shared/a%20b.md), and never `.env`.\n", "linter lazy"},
	{"skills/lint/notes/crlf.txt", "\uFEFF$a \"\"\" \\ */\r\n\U0001F916\r", "linter lazy"},
	{"skills/lint/wide.md", testkit.Encode("Wide é.", "utf-16le"), "linter lazy"},
	{"skills/lint/empty", "", "linter lazy"},
	{"skills/lint/logo.png", "\x89PNG\r\n\x1a\n\x00\xff\xfe", "linter lazy"},
	{"skills/lint/.env", "A secret.", ""},
	{"skills/lint/.cache/a.md", "A secret.", ""},
	{"skills/lint/inner/SKILL.md", "A skill of its own.", ""},
	{"skills/other/SKILL.md", "Another skill.", ""},
	{"bin/run.sh", ". \"$(dirname \"$0\")/common.sh\"\n", "linter lazy"},
	{"bin/common.sh", "true\n", "linter lazy"},
	{"bin/other.sh", "false\n", ""},
	{"shared/a b.md", "See [that](linked.md).", "linter lazy"},
	{"shared/linked.md", "Linked.", "linter lazy"},
	{"shared/unnamed.md", "Unnamed.", ""},
}

const kitConfig = `
agents:
  linter: {description: Lints., prompt: You lint., skills: [lint]}
  lazy: {description: Waits., on_demand: [lint]}
  ruled: {description: Obeys., rules: [style]}
  house: {description: Has a rule that is in no tile., rules: [./notes/house.md]}
  plain: {description: Has no section., prompt: You are plain.}
`

func kitTree() testkit.Tree {
	tree := testkit.Tree{
		"skillgen.yaml": kitConfig,
		"tessl.json":    `{"dependencies": {"acme/kit": {"version": "1"}, "acme/spare": {"version": "1"}}}`,

		".tessl/plugins/acme/spare/tile.json": `{"rules": {"r": {"rules": "r.md"}}}`,
		".tessl/plugins/acme/spare/r.md":      "A spare rule.",

		"notes/house.md":  "Keep `src` and src/app.txt tidy. See [the guide](../guide.txt) and terms.txt.",
		"notes/terms.txt": "Terms.",
		"guide.txt":       "A guide.",
		"src/app.txt":     "The agent's work.",
	}
	for _, file := range kitFiles {
		tree[kitDir+"/"+file.name] = file.content
	}
	return tree
}

// checkKit asks each agent for each file of the tile, which prompts place in dir.
func checkKit(t *testing.T, p kotlinProject, from, dir string, agents ...string) {
	t.Helper()
	var calls []call
	for _, agent := range agents {
		for _, file := range kitFiles {
			want := refused
			if strings.Contains(file.readers, agent) {
				want = file.content
			}
			calls = append(calls, call{agent + " reads " + file.name, agent, dir + "/" + file.name, want})
		}
	}
	lint := dir + "/skills/lint"
	calls = append(calls, call{"a link as it is written", "lazy", "./" + lint + "/../../shared//linked.md", "Linked."})
	for _, other := range []string{"", "tessl.json", lint, lint + "/absent.md", lint + "/../other/SKILL.md", "/" + lint + "/SKILL.md",
		"../" + lint + "/SKILL.md", filepath.Join(p.dir, "tessl.json"), lint + "/../../../spare/r.md"} {
		calls = append(calls, call{"the path " + other, "lazy", other, refused})
	}
	p.ask(t, from, "bytes", calls...)
	p.ask(t, from, "text",
		call{"UTF-8", "lazy", lint + "/notes/crlf.txt", "\uFEFF$a \"\"\" \\ */\r\n\U0001F916\r"},
		call{"UTF-16", "lazy", lint + "/wide.md", "Wide é."},
		call{"an image", "lazy", lint + "/logo.png", "skillgen: " + lint + "/logo.png is not text; a program can get it with readBytes"})
	skills := "acme/kit/lint|Lints.|" + lint
	p.ask(t, from, "skills", call{"inlined", "linter", "", skills}, call{"on demand", "lazy", "", skills}, call{"none", "ruled", "", ""})
}

// checkLooseRule requires that a rule whose tile is the whole project does not open the project to its agent.
func checkLooseRule(t *testing.T, p kotlinProject) {
	t.Helper()
	p.ask(t, p.dir, "bytes",
		call{"a file beside it", "house", "notes/terms.txt", "Terms."},
		call{"a file that it links to", "house", "guide.txt", "A guide."},
		call{"a file that it talks about", "house", "src/app.txt", refused},
		call{"the configuration", "house", "skillgen.yaml", refused})
}

// layouts returns the calls for each agent's prompt and its parts, as `skillgen prompt` has them.
func layouts(t *testing.T, p kotlinProject) []call {
	t.Helper()
	calls := []call{{"no section", "plain", "", "You are plain.||"}}
	for _, agent := range []string{"linter", "lazy", "ruled"} {
		prompt := p.prompt(t, agent)
		handshake, context := strings.Index(prompt, "# Handoff"), strings.Index(prompt, "\n\n## ")
		calls = append(calls, call{"the prompt of " + agent, agent, "", prompt + "|" + prompt[handshake:context] + "|" + prompt[context+2:]})
	}
	return calls
}

// addFileTests adds the kit to the build, once for each way in which its files can travel.
func addFileTests(t *testing.T, build *kotlinBuild) map[string]func(*testing.T) {
	t.Helper()
	everyone := []string{"linter", "lazy", "ruled", "plain"}
	disk := build.add(t, kitTree(), object{"tiles": []string{"kit", "spare"}}, object{})
	embedded := build.add(t, kitTree(), object{"embed": true, "files": true}, object{})
	onDemand := build.add(t, kitTree(), object{"embed": true, "tiles": []string{"spare"}}, object{})
	bundled := build.add(t, kitTree(), object{}, object{"bundle": "vendor"})

	repository := layOut(t, kitTree(), object{"sources": []string{".."}, "targets": build.nextTarget(nil)})
	module := filepath.Join(repository, "m1")
	testkit.Must(t, os.Mkdir(module, 0o777))
	for _, name := range []string{"skillgen.yaml", "notes"} {
		testkit.Must(t, os.Rename(filepath.Join(repository, name), filepath.Join(module, name)))
	}
	skillgen(t, module, 0)
	inModule := build.include(t, project{dir: module})

	return map[string]func(*testing.T){
		"files on disk": func(t *testing.T) {
			testkit.Must(t, os.Symlink("../../../../../../tessl.json", filepath.Join(disk.dir, kitDir, "skills/lint/outside")))
			testkit.Must(t, os.Symlink(".env", filepath.Join(disk.dir, kitDir, "skills/lint/hidden")))
			checkKit(t, disk, filepath.Join(disk.dir, ".tessl"), kitDir, everyone...)
			disk.ask(t, disk.dir, "bytes",
				call{"a link that leaves the tile", "lazy", kitDir + "/skills/lint/outside", refused},
				call{"a link to a hidden file", "lazy", kitDir + "/skills/lint/hidden", refused})
			checkServed(t, disk)
			checkLooseRule(t, disk)

			testkit.Must(t, os.Rename(filepath.Join(disk.dir, ".tessl/plugins"), filepath.Join(disk.dir, ".tessl/tiles")))
			disk.ask(t, disk.dir, "layout", layouts(t, disk)...)
			checkKit(t, disk, disk.dir, ".tessl/tiles/acme/kit", "lazy")
		},
		"files compiled in": func(t *testing.T) {
			checkKit(t, embedded, t.TempDir(), kitDir, everyone...)
			embedded.ask(t, t.TempDir(), "layout", layouts(t, embedded)...)
			checkLooseRule(t, embedded)
		},
		"only the files on demand compiled in": func(t *testing.T) {
			checkKit(t, onDemand, t.TempDir(), kitDir, "lazy")
			const name = kitDir + "/docs/style.md"
			onDemand.ask(t, t.TempDir(), "text", call{"the remedy", "ruled", name, `skillgen: agent "ruled" has no file "` + name +
				"\"; start the path with a folder that the prompt gives, and generate with `files: true`"})
			got, _ := onDemand.read(t, "rules", "spare", "kit")
			contains(t, strings.Join(got, "|"), `A spare rule.|skillgen: the tile "kit" is unknown`, "`tiles`")
		},
		"files in a bundle": func(t *testing.T) {
			prompts := layouts(t, bundled)
			testkit.Must(t, os.RemoveAll(filepath.Join(bundled.dir, ".tessl")))
			bundled.ask(t, bundled.dir, "layout", prompts...)
			checkKit(t, bundled, bundled.dir, "vendor/acme/kit", everyone...)
			got, printed := bundled.read(t, "rules", "kit")
			contains(t, got[0], "See docs/style.md.", "No agent gets this rule.")
			if printed != "" {
				t.Error("it printed", printed)
			}
			testkit.Must(t, os.RemoveAll(filepath.Join(bundled.dir, "vendor")))
			got, _ = bundled.read(t, "rules", "kit")
			contains(t, got[0], "vendor/acme/kit is missing", "run skillgen")
		},
		"a module run from the repository's root": func(t *testing.T) { checkModule(t, inModule, repository) },
	}
}

func checkServed(t *testing.T, p kotlinProject) {
	t.Helper()
	rules, _ := p.read(t, "rules", "kit", "spare")
	contains(t, rules[0], "Condition for the next rule: it applies to *.kt\n\nSee docs/style.md.")
	contains(t, rules[1], "A spare rule.")
	skills, _ := p.read(t, "skills", "kit")
	contains(t, skills[0], "Condition for the next skill: it applies to db/**\n\nRun ")
}

func checkModule(t *testing.T, p kotlinProject, repository string) {
	t.Helper()
	// With its classes outside the project, only the remedy can find it.
	lost, _ := p.java(repository, "prompts", t.TempDir()).CombinedOutput()
	contains(t, string(lost), "SKILLGEN_ROOT to the folder that holds this project's skillgen.lock")
	cmd := p.java(repository, "prompts", t.TempDir())
	cmd.Env = append(cmd.Env, "SKILLGEN_ROOT=m1")
	succeed(t, cmd)

	// A build puts them inside it. Then another project's lock must not mislead them.
	top, _, _ := strings.Cut(p.pkg, ".")
	classes := filepath.Join(p.dir, "build", "classes")
	testkit.Must(t, os.CopyFS(filepath.Join(classes, top), os.DirFS(filepath.Join(p.classes, top))))
	p.classes = classes
	testkit.Tree{"skillgen.lock": readFile(t, p.dir, "skillgen.lock")}.Write(t, repository)
	p.ask(t, repository, "layout", layouts(t, p)...)
	checkKit(t, p, t.TempDir(), "../"+kitDir, "linter", "ruled")
}
