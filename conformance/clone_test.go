//go:build conformance

package conformance

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// A warning's place is a file that is there, so in a clone it is not the tile's.
var warningPlace = regexp.MustCompile(`(?m)^(\.tessl/|\.skillgen/tiles/|tessl\.json)\S*: `)

// TestBundleIsEnough compares a project with its clone, which has no tiles.
func TestBundleIsEnough(t *testing.T) {
	parallel(t)
	tree := robot(t)
	if corpus := samples(t)["corpus"]; corpus != nil {
		tree = corpus
	}
	tree[".gitignore"], tree["style.md"] = ".tessl/\n", "Be brief.\n"
	p := generate(t, tree, object{
		"bundle": ".skillgen/tiles", "always": object{"rules": "./style.md"},
		"targets": object{"claude": nil, "copilot": nil, "koog": nil, "go": object{"files": true}},
	})
	clone := filepath.Join(t.TempDir(), "clone")
	succeed(t, exec.Command("git", "-C", p.dir, "add", "--all"))
	succeed(t, exec.Command("git", "-C", p.dir, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Generate"))
	succeed(t, exec.Command("git", "clone", "--quiet", p.dir, clone))
	if tiles, _ := filepath.Glob(filepath.Join(clone, ".tessl")); tiles != nil {
		t.Fatal("the clone has tiles")
	}

	commands := [][]string{{"generate"}, {"check"}, {"audit"}, {"prove", "--timeout", "3m"}}
	for _, agent := range p.agents() {
		commands = append(commands, []string{"prompt", agent}, []string{"explain", agent})
	}
	for _, args := range commands {
		want, wantWarnings := skillgen(t, p.dir, 0, args...)
		got, warnings := skillgen(t, clone, 0, args...)
		if got != want || args[0] != "prove" && !slices.Equal(sortedLines(warnings), sortedLines(wantWarnings)) {
			t.Errorf("%v gives\n%s%s\nand with the tiles\n%s%s", args, got, warnings, want, wantWarnings)
		}
	}

	testkit.Tree{"style.md": "Be exact.\n"}.Write(t, clone)
	skillgen(t, clone, 0)
	contains(t, readFile(t, clone, ".github/agents/"+p.agents()[0]+".agent.md"), "Be exact.")
}

func sortedLines(text string) []string {
	return slices.Sorted(strings.Lines(warningPlace.ReplaceAllString(text, "")))
}
