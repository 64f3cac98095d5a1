//go:build conformance

package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// driver runs a command of the drivers in testdata/code on a folder. See [ask].
type driver func(command, folder string)

// codeTargets each check a project's module as strictly as its language can, and
// return its driver. That runs in an empty folder, so it has only what is compiled in.
var codeTargets = map[string]func(t *testing.T, p project) driver{
	"go": func(t *testing.T, p project) driver {
		dir := withDriver(t, p, "internal/handoff/handoff_gen.go", "driver.go")
		checkGo(t, dir)
		succeed(t, compiler(dir, "go", "build", "-o", "driver", "."))
		return runIn(t, filepath.Join(dir, "driver"))
	},
	"python": func(t *testing.T, p project) driver {
		dir := withDriver(t, p, "handoff_gen.py", "driver.py")
		succeed(t, mypy(t, dir, "driver.py"))
		return runIn(t, tool("python/venv/bin/python"), "-W", "error", filepath.Join(dir, "driver.py"))
	},
	"typescript": func(t *testing.T, p project) driver {
		dir := withDriver(t, p, "src/handoff.gen.ts", "driver.ts")
		withNodeModules(t, dir, "node")
		succeed(t, tsc(dir, "--types", "node", "driver.ts"))
		return runIn(t, pinned("node"), filepath.Join(dir, "driver.js"))
	},
}

// withDriver returns a new folder with only the project's module and a driver.
func withDriver(t *testing.T, p project, module, driver string) string {
	t.Helper()
	return testkit.Tree{module: readFile(t, p.dir, module), driver: readFile(t, "testdata", "code", driver)}.Write(t, t.TempDir())
}

func runIn(t *testing.T, argv ...string) driver {
	return func(command, folder string) { succeed(t, compiler(t.TempDir(), append(argv, command, folder)...)) }
}

func checkGo(t *testing.T, dir string) {
	t.Helper()
	testkit.Tree{"go.mod": "module driver\n\ngo 1.18\n"}.Write(t, dir)
	succeed(t, compiler(dir, "go", "vet", "./..."))
	if unformatted := succeed(t, compiler(dir, "gofmt", "-l", "internal")); unformatted != "" {
		t.Error("not formatted:", unformatted)
	}
}

func mypy(t *testing.T, dir string, files ...string) *exec.Cmd {
	test, _, _ := strings.Cut(t.Name(), "/") // Tests that run side by side cannot share a cache.
	argv := []string{tool("python/venv/bin/mypy"), "--strict", "--cache-dir", filepath.Join(os.Getenv("HOME"), "mypy", test)}
	return compiler(dir, append(argv, files...)...)
}

func tsc(dir string, args ...string) *exec.Cmd {
	argv := []string{
		pinned("node"), tool("node/node_modules/typescript/bin/tsc"), "--strict", "--noUncheckedIndexedAccess",
		"--exactOptionalPropertyTypes", "--noImplicitOverride", "--noUnusedLocals", "--noUnusedParameters", "--erasableSyntaxOnly",
		"--skipLibCheck", "--module", "nodenext", "--target", "es2022",
	}
	return compiler(dir, append(argv, args...)...)
}

// withNodeModules makes dir an ES module package with the dependencies of a folder of tools.
func withNodeModules(t *testing.T, dir, tools string) {
	t.Helper()
	testkit.Tree{"package.json": `{"type": "module"}`}.Write(t, dir)
	testkit.Must(t, os.Symlink(tool(tools+"/node_modules"), filepath.Join(dir, "node_modules")))
}

func eachCodeTarget(t *testing.T, test func(t *testing.T, target string, build func(*testing.T, project) driver)) {
	t.Helper()
	for target, build := range codeTargets {
		t.Run(target, func(t *testing.T) { test(t, target, build) })
	}
}

func TestCodeEcho(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		p := generate(t, echoTree, object{"targets": target})
		drive := build(t, p)
		checkVerifier(t, p, func(replies string) { drive("verify", replies) })
		checkEchoAPI(t, p, drive)
	})
}

func TestCodeWithNoAgents(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		build(t, generate(t, echoTree, object{"targets": target, "agents": object{}, "always": object{"tiles": "camera"}}))
	})
}

func TestCodeParts(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		p := generate(t, filesTree, object{"targets": target})
		prompt := p.prompt(t, "vision")
		handshake, context := strings.Index(prompt, "# Handoff"), strings.Index(prompt, "## Skill: ")
		vision := []string{
			prompt, prompt[handshake : context-2], prompt[context:],
			"acme/kit/crop|Crops \"faces\".|kit/skills/crop", "acme/kit/blur|Blurs.|kit/skills/blur",
		}
		drive := build(t, p)
		ask(t, []call{
			{"two skills", "vision", "", strings.Join(vision, "\f")},
			{"no section", "plain", "", "Be brief.\f\f"},
		}, func(folder string) { drive("parts", folder) })
		ask(t, []call{{"no section", "plain", "Two.", "Count.\fTwo."}}, func(folder string) { drive("delegate", folder) })
	})
}

func TestAgentNamesAreTyped(t *testing.T) {
	parallel(t)
	p := generate(t, echoTree, object{"targets": []string{"python", "typescript"}})
	for name, compiles := range map[string]bool{"vision": true, "vison": false} {
		testkit.Tree{
			"use.py": "from handoff_gen import AGENTS\nprint(AGENTS['" + name + "'].system_prompt)\n",
			"use.ts": "import { AGENTS } from './src/handoff.gen.js';\nexport const prompt = AGENTS." + name + ".systemPrompt;\n",
		}.Write(t, p.dir)
		// The module needs the types of neither Node nor a browser.
		for _, cmd := range []*exec.Cmd{mypy(t, p.dir, "use.py"), tsc(p.dir, "--noEmit", "--lib", "es2018", "use.ts")} {
			out, err := cmd.CombinedOutput()
			if (err == nil) != compiles || !compiles && !strings.Contains(string(out), name) {
				t.Errorf("%s: %v\n%s", name, err, out)
			}
		}
	}
}
