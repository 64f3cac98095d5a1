//go:build conformance

package conformance

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
		succeed(t, mypy(t, dir, "agents_gen.py", "driver.py"))
		return []string{tool("python/venv/bin/python"), "-W", "error::SyntaxWarning", "driver.py"}
	},
	"typescript": func(t *testing.T, dir string) []string {
		testkit.Tree{"driver.ts": readFile(t, "testdata", "a14cbb7", "driver.ts")}.Write(t, dir)
		withNodeModules(t, dir, "node")
		succeed(t, tsc(dir, "--types", "node", "driver.ts"))
		return []string{pinned("node"), "driver.js"}
	},
}

// sentBySDK has an SDK's driver delegate to each of the project's agents.
func sentBySDK(t *testing.T, p project, prepare func(*testing.T, string) []string) requests {
	t.Helper()
	// Without the agent files, only the module can deliver.
	testkit.Must(t, os.RemoveAll(filepath.Join(p.dir, ".claude", "agents")))
	return sentBySDKIn(t, p.dir, p, prepare)
}

// sentBySDKIn runs the driver and its client in the folder cwd.
func sentBySDKIn(t *testing.T, cwd string, p project, prepare func(*testing.T, string) []string) requests {
	t.Helper()
	argv := prepare(t, p.dir)
	argv[len(argv)-1] = filepath.Join(p.dir, argv[len(argv)-1])
	argv = append(argv, "run", pinned("claude"), prove.ParentTask)
	run := client("claude", cwd)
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
	return firstRequests(t, d.Spawns)
}

func TestAgentSDKs(t *testing.T) {
	parallel(t)
	for name, prepare := range sdks {
		t.Run(name, func(t *testing.T) {
			eachSample(t, modules, func(t *testing.T, p project) {
				p.delivered(t, sentBySDK(t, p, prepare).text)
			})
			t.Run("in another folder", func(t *testing.T) {
				p := generate(t, samples(t)["awkward"], object{"targets": modules})
				p.delivered(t, sentBySDKIn(t, t.TempDir(), p, prepare).text)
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

// Each field of an SDK's AgentDefinition, as its own source declares them, reaches its module.
func TestSDKModulesHaveEveryField(t *testing.T) {
	parallel(t)
	fields := object{
		"tools": []string{"Read"}, "disallowedTools": []string{"Bash"}, "model": "haiku", "memory": "project",
		"mcpServers": []string{"docs"}, "initialPrompt": "Go.", "maxTurns": 3, "background": true, "effort": "low",
		"permissionMode": "plan", "omitClaudeMd": true, "autoCompactWindow": 100_000, "observer": "vision",
		"observerMessage": "Watch.", "criticalSystemReminder_EXPERIMENTAL": "Mind.", "color": "red",
	}
	agent := object{"description": "Has every field.", "tiles": "camera", "claude": fields}
	p := generate(t, echoTree, object{"targets": modules, "agents": object{"vision": agent}})
	pythonTypes, err := filepath.Glob(tool("python/venv/lib/*/site-packages/claude_agent_sdk/types.py"))
	testkit.Must(t, err)
	for _, sdk := range []struct{ name, module, types, definition, assign string }{
		{"python", "agents_gen.py", pythonTypes[0], `(?s)class AgentDefinition:.*?\n\n\n`, "="},
		{"typescript", "agents.gen.ts", tool("node/node_modules/@anthropic-ai/claude-agent-sdk/sdk.d.ts"), `(?s)type AgentDefinition = .*?\n};`, ": "},
	} {
		definition := regexp.MustCompile(sdk.definition).FindString(readFile(t, sdk.types))
		declared := regexp.MustCompile(`(?m)^    (\w+)\??:`).FindAllStringSubmatch(definition, -1)
		if len(declared) < 10 {
			t.Errorf("%s: found only the fields %q", sdk.name, declared)
		}
		for _, field := range declared {
			contains(t, readFile(t, p.dir, sdk.module), "    "+field[1]+sdk.assign)
		}
		sdks[sdk.name](t, p.dir)
	}
}
