//go:build conformance

package pipelines

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// TestGoGenerateAsDocumented follows the manual, in a module with an older Go version
// and in its clone, which has only the bundle.
func TestGoGenerateAsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/pipelines.md")
	testkit.Must(t, err)
	blocks := regexp.MustCompile("(?s)```(?:sh|go)\n(.*?)```").FindAllStringSubmatch(string(page), 2)
	env := []string{
		"GOPRIVATE=" + filepath.Dir(module), "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + published(t).dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
	tree := tiles(t, robot)
	tree[".gitignore"], tree["skillgen.yaml"] = ".tessl/\n", "bundle: .skillgen/tiles\n"
	tree["go.mod"], tree["app.go"] = "module example.com/app\n\ngo 1.24\n", "package app\n\n"+blocks[1][1]
	s := repository(t, tree, env...)
	s.prints(0, blocks[0][1]+"go generate ./... && git diff --exit-code go.mod && test ! -e go.sum", ".claude/agents/vision.md")
	bin := t.TempDir()
	s.prints(0, "GOBIN="+bin+" go install -modfile=tools.mod tool && "+bin+"/skillgen check", "up to date")

	clone := shell{t, t.TempDir(), env}
	s.run(0, commit+" && git clone -q . "+clone.dir)
	clone.prints(0, "test ! -e .tessl && go generate ./... && git diff --exit-code", "up to date")
}
