//go:build conformance

package conformance

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/skillgen/skillgen/internal/testkit"
)

type object = map[string]any

// project is a generated project in a temporary git repository.
type project struct {
	dir    string
	pieces map[string][]string // By agent: the paths of what it must get.
}

// samples are the projects that every platform must deliver.
func samples(t *testing.T) map[string]testkit.Tree {
	t.Helper()
	all := map[string]testkit.Tree{"awkward": testkit.Read(t, "../golden/awkward/input")}
	if corpus := os.Getenv("CORPUS"); corpus != "" {
		all["corpus"] = testkit.Read(t, corpus)
	}
	return all
}

func eachSample(t *testing.T, targets object, test func(*testing.T, project)) {
	t.Helper()
	for name, tree := range samples(t) {
		t.Run(name, func(t *testing.T) { test(t, generate(t, tree, object{"targets": targets})) })
	}
}

// layOut writes a project, with some top-level keys of its configuration replaced.
func layOut(t *testing.T, tree testkit.Tree, keys object) string {
	t.Helper()
	config := object{}
	testkit.Must(t, yaml.Unmarshal([]byte(tree["skillgen.yaml"]), &config))
	maps.Copy(config, keys)
	dir := tree.Write(t, t.TempDir())
	testkit.Tree{"skillgen.yaml": toJSON(config)}.Write(t, dir)
	succeed(t, exec.Command("git", "init", "--quiet", dir))
	return dir
}

func generate(t *testing.T, tree testkit.Tree, keys object) project {
	t.Helper()
	p := project{layOut(t, tree, keys), map[string][]string{}}
	skillgen(t, p.dir, 0)
	for _, tile := range list(t, p.dir) {
		for _, piece := range tile.Pieces {
			for _, agent := range piece.Agents {
				p.pieces[agent] = append(p.pieces[agent], piece.Path)
			}
		}
	}
	return p
}

type listedTile struct {
	Name   string
	Pieces []struct {
		Kind, Name, Path string
		Agents           []string
	}
}

func list(t *testing.T, dir string) []listedTile {
	t.Helper()
	var report struct{ Result struct{ Tiles []listedTile } }
	out, _ := skillgen(t, dir, 0, "list", "--format", "json")
	testkit.Must(t, json.Unmarshal([]byte(out), &report))
	return report.Result.Tiles
}

func (p project) agents() []string { return slices.Sorted(maps.Keys(p.pieces)) }

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\n.*?\n---\n`)
	receiptLine = regexp.MustCompile(`(?m)^Receipt: (\S+)$`)
)

// text reads a piece without skillgen's code, so that a fault there cannot hide itself.
func (p project) text(t *testing.T, path string) string {
	t.Helper()
	return strings.Trim(frontMatter.ReplaceAllString(strings.ReplaceAll(readFile(t, p.dir, path), "\r\n", "\n"), ""), " \t\n")
}

func (p project) prompt(t *testing.T, agent string) string {
	t.Helper()
	out, _ := skillgen(t, p.dir, 0, "prompt", agent)
	return strings.TrimSuffix(out, "\n")
}

// delivered requires that each agent was sent each of its pieces, byte for byte
// and once, and every receipt.
func (p project) delivered(t *testing.T, sent func(agent string) string) {
	t.Helper()
	arrived := map[string]bool{}
	for agent, paths := range p.pieces {
		got := sent(agent)
		for _, path := range paths {
			if n := strings.Count(got, p.text(t, path)); n != 1 {
				t.Errorf("%s got %s %d times", agent, path, n)
			} else {
				arrived[path] = true
			}
		}
		contains(t, got, receiptLine.FindAllString(p.prompt(t, agent), -1)...)
	}
	if len(arrived) == 0 {
		t.Error("no piece arrived")
	}
	t.Logf("%d pieces arrived byte for byte and once, in %d agents", len(arrived), len(p.pieces))
}

// saved is for a driver that leaves each agent's prompt in a file of its name.
func saved(t *testing.T, dir string) func(agent string) string {
	return func(agent string) string { return readFile(t, dir, agent) }
}

// robot returns the example's files.
func robot(t *testing.T) testkit.Tree {
	t.Helper()
	return testkit.Read(t, filepath.Join("..", "examples", "robot"))
}

// samePrompts requires the prompts saved in dir to be those of `skillgen prompt`.
func (p project) samePrompts(t *testing.T, dir string) {
	t.Helper()
	p.delivered(t, saved(t, dir))
	for agent := range p.pieces {
		if readFile(t, dir, agent) != p.prompt(t, agent) {
			t.Errorf("the prompt of %s differs from that of `skillgen prompt`", agent)
		}
	}
}
