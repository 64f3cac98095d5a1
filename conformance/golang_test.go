//go:build conformance

package conformance

import (
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestGo(t *testing.T) {
	drive := func(t *testing.T, p project, command, folder string) {
		testkit.Tree{"go.mod": "module driver\n\ngo 1.18\n", "driver.go": readFile(t, "testdata", "a14cbb7", "driver.go")}.Write(t, p.dir)
		succeed(t, compiler(p.dir, "go", "vet", "./..."))
		if unformatted := succeed(t, compiler(p.dir, "gofmt", "-l", "internal")); unformatted != "" {
			t.Error("not formatted:", unformatted)
		}
		succeed(t, compiler(p.dir, "go", "run", ".", command, folder))
	}
	eachSample(t, object{"go": nil}, func(t *testing.T, p project) {
		prompts := t.TempDir()
		drive(t, p, "prompts", prompts)
		p.samePrompts(t, prompts)
	})
	t.Run("no agents", func(t *testing.T) {
		drive(t, generate(t, echoTree, object{"targets": "go", "agents": object{}, "always": object{"tiles": "camera"}}), "prompts", t.TempDir())
	})
	t.Run("echo", func(t *testing.T) {
		p := generate(t, echoTree, object{"targets": "go"})
		checkVerifier(t, p, func(replies string) { drive(t, p, "verify", replies) })
	})
}
