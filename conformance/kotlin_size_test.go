//go:build conformance

package conformance

import (
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// corpusFiles asks each agent of the corpus, which has one tile, for every file of that tile and for the
// other tiles' pieces. It must get all that is in its skills' folders, and just what a bundle has.
func corpusFiles(t *testing.T, corpus testkit.Tree) (calls []call) {
	t.Helper()
	p := generate(t, corpus, object{"bundle": "vendor", "targets": object{"codex": nil}})
	bundle := testkit.Read(t, filepath.Join(p.dir, "vendor"))
	given := 0
	for agent, pieces := range p.pieces {
		parts := strings.Split(pieces[0], "/")
		install, tile := path.Join(parts[:2]...)+"/", path.Join(parts[:4]...)+"/"
		for name, content := range corpus {
			_, bundled := bundle[strings.TrimPrefix(name, install)]
			switch {
			case strings.HasPrefix(name, tile) && (bundled || inSkillFolder(name, tile, pieces)):
				calls = append(calls, call{name, agent, name, content})
				given++
			default:
				calls = append(calls, call{agent + " reads " + name, agent, name, refused})
			}
		}
	}
	t.Logf("%d files must arrive, and %d requests must be refused", given, len(calls)-given)
	return calls
}

func inSkillFolder(name, tile string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool {
		dir, isSkill := strings.CutSuffix(piece, "SKILL.md")
		return isSkill && dir != tile && strings.HasPrefix(name, dir)
	})
}

// largeTree has more lines than a class has constants, a line longer than a constant, more files than a
// method can find, and more bytes than an IDE reads in one source file.
func largeTree() testkit.Tree {
	var lines strings.Builder
	for i := range 40_000 {
		fmt.Fprintln(&lines, "line", i)
	}
	noise := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	tree := testkit.Tree{
		"tile.json":   `{"name": "acme/large", "rules": {"many": "many.md", "long": "long.md"}, "skills": {"s": {"path": "s/SKILL.md"}}}`,
		"many.md":     lines.String(),
		"long.md":     strings.Repeat("é\U0001F916$", 30_000),
		"s/SKILL.md":  "A skill.",
		"s/noise.bin": string(noise),
	}
	for i := range 2500 {
		tree[fmt.Sprint("s/", i)] = fmt.Sprint("file ", i)
	}
	return tree
}

func checkLarge(t *testing.T, p kotlinProject) {
	checkKotlinSample(t, p, true)
	files := largeTree()
	delete(files, "tile.json")
	var calls []call
	for name, content := range files {
		calls = append(calls, call{name, p.agents()[0], name, content})
	}
	p.ask(t, t.TempDir(), "bytes", calls...)
}
