package docs

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// reader follows the docs in a clone, with skillgen installed as they say.
type reader struct {
	t        *testing.T
	checkout testkit.Tree
	bin      string
}

// run runs a line of a script, and returns all that it prints.
func (r reader) run(dir, line string) string {
	r.t.Helper()
	line, _, _ = strings.Cut(line, "#")
	argv := strings.Fields(line)
	if argv[0] == "skillgen" {
		argv[0] = filepath.Join(r.bin, argv[0])
	}
	if argv[0] == "go" && argv[1] == "test" { // All of it would run this test again, without end.
		argv = []string{"go", "test", "./examples/..."}
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOBIN="+r.bin, "GOFLAGS=-buildvcs=false", "SKILLGEN_NO_TILES=")
	out, err := cmd.CombinedOutput()
	foundLoss := slices.Contains(argv, "audit") && cmd.ProcessState.ExitCode() == 1
	if err != nil && !foundLoss {
		r.t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func (r reader) script(dir, script string) (printed string) {
	r.t.Helper()
	for line := range strings.Lines(script) {
		printed += r.run(dir, line)
	}
	return printed
}

// project writes the files of an example whose paths have part in them.
func (r reader) project(example, part, config string) string {
	tree := testkit.Tree{}
	for path, content := range r.checkout {
		if path, ok := strings.CutPrefix(path, "examples/"+example+"/"); ok && strings.Contains(path, part) {
			tree[path] = content
		}
	}
	if config != "" {
		tree["skillgen.yaml"] = config
	}
	return tree.Write(r.t, r.t.TempDir())
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// TestREADME runs the README's commands as they are written, and compares what
// they print with what it shows. It also tries the manual's configurations.
func TestREADME(t *testing.T) {
	const readme = "../README.md"
	r := reader{t, testkit.Checkout(t, ".."), t.TempDir()}
	scripts := blocks(t, readme, "sh")
	if len(scripts) != 4 {
		t.Fatalf("%d scripts in the README, and this test knows where to run 4", len(scripts))
	}
	clone := r.checkout.Write(t, t.TempDir())
	contains(t, r.script(clone, scripts[1]), blocks(t, readme, "console")[0])

	testkit.Must(t, os.RemoveAll(filepath.Join(clone, "examples", "robot", ".claude")))
	r.run(clone, "go generate ./examples/...")
	if !maps.Equal(testkit.Read(t, clone), r.checkout) {
		t.Error("the examples are not as they are committed")
	}

	contains(t, r.script(r.project("team", "", ""), scripts[0]), "LOSES", "fixed", "adopted", ".github/agents/migrator.agent.md", "up to date")
	contains(t, r.script(r.project("robot", "tessl", ""), scripts[2]), ".claude/agents/vision.md", "frame-skip-policy")
	program := r.project("robot", "tessl", "")
	r.script(program, scripts[3])
	contains(t, read(t, filepath.Join(program, "src/main/kotlin/handoff/SkillHandoff.kt")), "VISION", "fun systemPrompt(", "fun delegate(")

	for _, config := range slices.Concat(blocks(t, readme, "yaml"), blocks(t, "configuration.md", "yaml"), blocks(t, "skills.md", "yaml")) {
		r.run(r.project("robot", "tessl", config), "skillgen --strict")
	}
	prompt := r.run(r.project("robot", "tessl", blocks(t, "skills.md", "yaml")[1]), "skillgen prompt lighting")
	shown := blocks(t, "skills.md", "text")
	contains(t, prompt, strings.TrimSuffix(shown[len(shown)-1], "HASH\n"))
}
