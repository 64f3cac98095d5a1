// Package docs holds the manual, and tests that it is true.
package docs

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(data)
}

func blocks(t *testing.T, path, language string) (found []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, path), -1) {
		found = append(found, match[1])
	}
	return found
}

// TestREADME runs the README's commands as they are written, and its example.
func TestREADME(t *testing.T) {
	bin := t.TempDir()
	run := func(dir, line string) string {
		t.Helper()
		line, _, _ = strings.Cut(line, "#")
		argv := strings.Fields(line)
		if argv[0] == "skillgen" {
			argv[0] = filepath.Join(bin, argv[0])
		}
		if argv[0] == "go" && argv[1] == "test" { // All of it would run this test again, without end.
			argv = []string{"go", "test", "./examples/..."}
		}
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOBIN="+bin, "GOFLAGS=-buildvcs=false", "SKILLGEN_NO_TILES=")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	checkout := testkit.Checkout(t, "..")
	project := func(config string) string {
		tree := testkit.Tree{}
		for path, content := range checkout {
			if path, ok := strings.CutPrefix(path, "examples/robot/"); ok && strings.Contains(path, "tessl") {
				tree[path] = content
			}
		}
		if config != "" {
			tree["skillgen.yaml"] = config
		}
		return tree.Write(t, t.TempDir())
	}

	scripts := blocks(t, "../README.md", "sh")
	if len(scripts) != 2 {
		t.Fatalf("%d scripts in the README, and this test knows where to run 2", len(scripts))
	}
	clone := checkout.Write(t, t.TempDir())
	testkit.Must(t, os.RemoveAll(filepath.Join(clone, "examples", "robot", ".claude")))
	for i, dir := range []string{clone, project("")} {
		for line := range strings.Lines(scripts[i]) {
			run(dir, line)
		}
	}
	if !maps.Equal(testkit.Read(t, clone), checkout) {
		t.Error("the README's commands do not give the example as it is committed")
	}

	command, want, _ := strings.Cut(strings.TrimPrefix(blocks(t, "../README.md", "console")[0], "$ "), "\n")
	if got := run(project(blocks(t, "../README.md", "yaml")[0]), command); got != want {
		t.Errorf("the example prints:\n%s", got)
	}
	run(project(blocks(t, "configuration.md", "yaml")[0]), "skillgen --strict")
}

func TestLinks(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, "../README.md", "../examples/robot/README.md") {
		for _, match := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading := "# " + strings.ReplaceAll(match[2], "-", " ") + "\n"; match[2] != "" && !strings.Contains(strings.ToLower(read(t, target)), heading) {
				t.Errorf("%s: %s has no heading for #%s", page, target, match[2])
			}
		}
	}
}
