//go:build conformance

package pipelines

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/internal/testkit"
)

// TestAction runs the action's scripts as a runner would.
func TestAction(t *testing.T) {
	source := published(t)
	var action struct {
		Runs struct {
			Steps []struct{ Name, Uses, Run string }
		}
	}
	testkit.Must(t, yaml.Unmarshal([]byte(source.run(0, "cat action.yml")), &action))
	scripts := map[string]string{}
	for _, step := range action.Runs.Steps {
		scripts[step.Name] = step.Run
		if strings.Contains(step.Uses, "setup-go") {
			t.Error("setup-go changes the job's Go")
		}
	}
	temp := t.TempDir()
	source.env = []string{
		"GITHUB_ACTION_PATH=" + source.dir, "RUNNER_TEMP=" + temp, "GITHUB_OUTPUT=" + filepath.Join(temp, "output"),
		"GITHUB_PATH=" + filepath.Join(temp, "path"), "GITHUB_ENV=" + filepath.Join(temp, "env"),
		"GOOS=plan9", // The job's own settings must not reach the build.
		"SKILLGEN_ARGS=check\n--strict", "SKILLGEN_DIR=examples/robot",
	}
	findBuild := func() string {
		return source.run(0, scripts["Find the build"]+`sed -n 's/^bin=//p' "$GITHUB_OUTPUT" | tail -n 1 | tr -d '\n'`)
	}
	bin := findBuild()
	source.env = append(source.env, "SKILLGEN_BIN="+bin)
	source.run(0, scripts["Build skillgen"])
	if added := source.run(0, `cat "$GITHUB_PATH" && ls "$SKILLGEN_BIN"`); added != bin+"\nskillgen\n" {
		t.Errorf("the job's PATH gains more than skillgen:\n%s", added)
	}
	if _, err := os.Stat(filepath.Join(temp, "env")); err == nil {
		t.Error("the job's environment is changed")
	}

	run := scripts["Run skillgen"]
	source.prints(0, run, "up to date")
	source.prints(1, "echo More. >> examples/robot/.claude/agents/vision.md\n"+run, "::error file=examples/robot/.claude/agents/vision.md,")

	// A cached build needs no Go. Other sources give another build.
	source.run(0, "PATH=/nowhere\n"+scripts["Build skillgen"])
	if findBuild() != bin {
		t.Error("the build depends on more than its sources")
	}
	source.run(0, "echo >> skillgen.go")
	if findBuild() == bin {
		t.Error("a change to the sources would reuse the cached build")
	}
}
