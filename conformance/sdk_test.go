//go:build conformance

package conformance

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

var modules = object{"claude": object{"python": "agents_gen.py", "typescript": "agents.gen.ts"}}

// Each of sdks checks a project's module strictly, and returns how to run its driver.
var sdks = map[string]func(t *testing.T, dir string) []string{
	"python": func(t *testing.T, dir string) []string {
		testkit.Tree{"driver.py": readFile(t, "testdata", "a14cbb7", "driver.py")}.Write(t, dir)
		succeed(t, compiler(dir, tool("python/venv/bin/mypy"), "--strict", "--cache-dir", filepath.Join(os.Getenv("HOME"), "mypy"), "agents_gen.py", "driver.py"))
		return []string{tool("python/venv/bin/python"), "-W", "error::SyntaxWarning", "driver.py"}
	},
	"typescript": func(t *testing.T, dir string) []string {
		testkit.Tree{"driver.ts": readFile(t, "testdata", "a14cbb7", "driver.ts"), "package.json": `{"type": "module"}`}.Write(t, dir)
		testkit.Must(t, os.Symlink(tool("node/node_modules"), filepath.Join(dir, "node_modules")))
		succeed(t, compiler(dir, pinned("node"), tool("node/node_modules/typescript/bin/tsc"), "--strict", "--noUncheckedIndexedAccess",
			"--exactOptionalPropertyTypes", "--noImplicitOverride", "--noUnusedLocals", "--skipLibCheck",
			"--module", "nodenext", "--target", "es2022", "--types", "node", "driver.ts"))
		return []string{pinned("node"), "driver.js"}
	},
}

func TestAgentSDKs(t *testing.T) {
	for name, prepare := range sdks {
		t.Run(name, func(t *testing.T) {
			eachSample(t, modules, func(t *testing.T, p project) {
				// Without the agent files, only the module can deliver.
				testkit.Must(t, os.RemoveAll(filepath.Join(p.dir, ".claude", "agents")))
				argv := append(prepare(t, p.dir), "run", pinned("claude"), prove.ParentTask)
				run := client("claude", p.dir)
				d := &prove.Delegation{Client: run.Client, Spawns: prove.Spawns(p.agents()...)}
				server, err := mock.Start(d.Reply)
				testkit.Must(t, err)
				ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
				defer cancel()
				run.Program = argv[0]
				cmd, err := run.Command(ctx, server.URL, t.TempDir())
				testkit.Must(t, err)
				cmd.Args = argv // The driver starts the client, with this environment.
				succeed(t, cmd)
				server.Close()
				p.delivered(t, firstRequests(t, d.Spawns).text)
			})
			t.Run("passed-through fields", func(t *testing.T) {
				prepare(t, generate(t, testkit.Read(t, "../golden/claude/input"), nil).dir)
			})
			t.Run("no agents", func(t *testing.T) {
				prepare(t, generate(t, echoTree, object{"targets": modules, "agents": object{}, "always": object{"tiles": "camera"}}).dir)
			})
			t.Run("echo", func(t *testing.T) {
				p := generate(t, echoTree, object{"targets": modules})
				argv := prepare(t, p.dir)
				checkVerifier(t, p, func(replies string) {
					cmd := exec.Command(argv[0], append(argv[1:], "verify", replies)...)
					cmd.Dir = p.dir
					succeed(t, cmd)
				})
			})
		})
	}
}
