package prove

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/mock"
)

// Client is how to drive one platform's real program against the mock.
type Client struct {
	Target string // Also the program's usual name.
	Title  string
	// Delegate returns the parent's call that hands a task to an agent.
	Delegate func(agent, task string) mock.Call
	// Args follow `-p PROMPT`. Env is all of its environment but the basics.
	Args []string
	Env  func(url, home string) []string
}

// Claude is Claude Code.
var Claude = Client{
	Target: "claude",
	Title:  "Claude Code",
	Delegate: func(agent, task string) mock.Call {
		return mock.Call{Tool: "Agent", Input: map[string]any{
			"description": "proof", "subagent_type": agent, "prompt": task, "run_in_background": false,
		}}
	},
	Args: []string{"--strict-mcp-config", "--settings", `{"disableAllHooks": true, "disableSkillShellExecution": true}`},
	Env: func(url, home string) []string {
		return []string{
			"CLAUDE_CONFIG_DIR=" + filepath.Join(home, "claude"), "ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=not-a-key",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
			"DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_MAX_RETRIES=0",
		}
	},
}

// Copilot is the Copilot CLI.
var Copilot = Client{
	Target: "copilot",
	Title:  "the Copilot CLI",
	Delegate: func(agent, task string) mock.Call {
		return mock.Call{Tool: "task", Input: map[string]any{
			"description": "proof", "name": "proof", "agent_type": agent, "prompt": task, "mode": "sync",
		}}
	},
	Args: []string{"--allow-all-tools"},
	Env: func(url, home string) []string {
		// It unpacks itself into its cache, which is slow enough to be worth keeping.
		cache, err := disk.StateDir("copilot")
		if err != nil {
			cache = home
		}
		return []string{
			"XDG_CACHE_HOME=" + cache, "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
			"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_MODEL=gpt-4.1",
		}
	},
}

// Clients are the platforms that can be proven.
var Clients = []Client{Claude, Copilot}

// Command returns program, to be run in dir with home as its new, empty home.
// Of the caller's environment it gets only what it takes to start a program.
func Command(ctx context.Context, dir, home, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, 2*time.Second
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"} {
		cmd.Env = append(cmd.Env, name+"="+home)
	}
	for _, name := range []string{"PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC"} {
		if value := os.Getenv(name); value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	killChildrenToo(cmd)
	return cmd
}
