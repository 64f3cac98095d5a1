//go:build conformance

package conformance

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

const cropDir = "kit/skills/crop/"

// copiesTree is pathsTree with a file for each branch of the lock's digest.
func copiesTree() testkit.Tree {
	tree := maps.Clone(pathsTree)
	for size := range 100 {
		tree[fmt.Sprint(cropDir, size, ".bin")] = strings.Repeat("\xff\x80a\x01z", 20)[:size]
	}
	tree[cropDir+"binary"] = "\x00\r\n"
	tree[cropDir+"latin1.txt"] = "caf\xe9\r\n"
	tree[cropDir+"colour.txt"] = "\x1b[1m\r\n"
	tree[cropDir+"a \"b\" é\u2028.txt"] = "An odd name."
	return tree
}

// checkCopies requires that Kotlin delivers a copy in the bundle "copies" only as the lock has it.
func checkCopies(t *testing.T, p kotlinProject) {
	var intact []call
	for _, c := range reads("one", copiesTree(), cropDir) {
		c.input = "copies/acme/" + c.input
		intact = append(intact, c)
	}
	p.ask(t, p.dir, "bytes", intact...)

	const kit = "copies/acme/kit/"
	mismatch := func(name string) string {
		return "skillgen: " + name + " in " + p.dir + " does not match skillgen.lock; restore the two from one commit, or run `skillgen --force`"
	}
	const rule, sizes, binary, onDemand = kit + "rules/style.md", kit + "skills/crop/references/sizes.md", kit + "skills/crop/binary", kit + "skills/blur/SKILL.md"
	const added, crlf = kit + "skills/crop/added.md", kit + "skills/crop/SKILL.md"
	withCRLF := strings.ReplaceAll(pathsTree[cropDir+"SKILL.md"], "\n", "\r\n")
	testkit.Tree{sizes: "Crop sizes!", binary: "\x00\n", added: "Added.", crlf: withCRLF}.Write(t, p.dir)
	p.ask(t, p.dir, "bytes",
		call{"a changed file", "one", "references/sizes.md", mismatch(sizes)},
		call{"a binary file with other line ends", "one", binary, mismatch(binary)},
		call{"a file that the lock lacks", "one", added, mismatch(added)},
		call{"text with other line ends", "one", crlf, withCRLF})

	testkit.Tree{rule: "See", onDemand: "Read"}.Write(t, p.dir)
	p.ask(t, p.dir, "layout", call{"a rule that is cut short", "one", "", mismatch(rule)})
	p.ask(t, p.dir, "bytes", call{"a skill on demand that is cut short", "two", onDemand, mismatch(onDemand)})

	// The remedy works, and a new bundle needs no rebuild.
	testkit.Tree{"kit/rules/style.md": "A new rule."}.Write(t, p.dir)
	skillgen(t, p.dir, 0, "--force")
	prompts := t.TempDir()
	succeed(t, p.java(p.dir, "prompts", prompts))
	contains(t, readFile(t, prompts, "one"), "A new rule.")

	testkit.Must(t, os.Remove(filepath.Join(p.dir, "skillgen.lock")))
	cmd := p.java(p.dir, "prompts", prompts)
	cmd.Env = append(cmd.Env, "SKILLGEN_ROOT="+p.dir)
	printed, _ := cmd.CombinedOutput()
	contains(t, string(printed), "HandoffException", "skillgen.lock is missing")
}
