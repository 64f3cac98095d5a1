//go:build conformance

package conformance

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// filesTree has an agent with one skill in its prompt and one on demand, an agent
// with a skill of its own, and one with no section.
var filesTree = testkit.Tree{
	"kit/tile.json": `{"name": "acme/kit", "skills": {"crop": {"path": "skills/crop/SKILL.md"},
		"blur": {"path": "skills/blur/SKILL.md"}, "fade": {"path": "skills/fade/SKILL.md"}}}`,
	"kit/skills/crop/SKILL.md":     "---\nname: crop\ndescription: Crops \"faces\".\n---\nSee [the sizes](../../docs/sizes.md).\n",
	"kit/skills/crop/mask.png":     "\x89PNG\r\n\x1a\n\x00\xff",
	"kit/skills/crop/empty":        "",
	"kit/skills/crop/a \"b\" é.md": "\uFEFFcode: \"\"\" ` ${x} \\n */ \u2028 😀\r\nlone\rend",
	"kit/skills/crop/latin1.txt":   "caf\xe9\n",
	"kit/skills/crop/long.txt":     "a" + strings.Repeat("é", 5000) + strings.Repeat("\n", 20_000),
	"kit/skills/crop/.env":         "SECRET=1",
	"kit/docs/sizes.md":            "Small.\n",
	"kit/skills/blur/SKILL.md":     "---\nname: blur\ndescription: Blurs.\n---\nBlur it.\n",
	"kit/skills/blur/radius.md":    "Three.\n",
	"kit/skills/fade/SKILL.md":     "Fade it.\n",
	"skillgen.yaml": `
sources: [kit]
agents:
  vision: {description: Sees., prompt: You see., skills: [crop], on_demand: [blur]}
  lights: {description: Shines., skills: [fade]}
  plain: {description: Has no section., prompt: Be brief.}
`,
}

// reads returns a call for each file of tree that starts with one of the prefixes.
func reads(agent string, tree testkit.Tree, prefixes ...string) (calls []call) {
	for name, data := range tree {
		for _, prefix := range prefixes {
			if strings.HasPrefix(name, prefix) && !strings.Contains(name, "/.") {
				calls = append(calls, call{name, agent, name, data})
			}
		}
	}
	return calls
}

func refusals(agent string, paths ...string) (calls []call) {
	for _, name := range paths {
		calls = append(calls, call{name, agent, name, "refused"})
	}
	return calls
}

func TestCodeFiles(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		p := generate(t, filesTree, object{"targets": object{target: object{"files": true}}})
		calls := slices.Concat(
			reads("vision", filesTree, "kit/skills/crop/", "kit/skills/blur/", "kit/docs/"),
			[]call{{"a link joined to its folder", "vision", "./kit/skills/crop/../../docs//sizes.md", "Small.\n"}},
			refusals("vision", "", ".", "kit/skills/crop", "kit/skills/crop/.env", "kit/skills/fade/SKILL.md", "skillgen.yaml",
				"/kit/docs/sizes.md", "../../kit/docs/sizes.md", "KIT/docs/sizes.md", "constructor", p.dir+"/kit/docs/sizes.md"),
			refusals("plain", "kit/docs/sizes.md"),
		)
		drive := build(t, p)
		ask(t, calls, func(folder string) { drive("read", folder) })
	})
}

// A bundle loads every piece's files, but only the option compiles them in.
func TestCodeFilesOnDemandAlone(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		p := generate(t, filesTree, object{"targets": target, "bundle": "copies"})
		const skill, other = "copies/acme/kit/skills/blur/SKILL.md", "copies/acme/kit/skills/crop/mask.png"
		contains(t, p.prompt(t, "vision"), "`"+skill+"`")
		drive := build(t, p)
		calls := append(refusals("vision", other, "kit/skills/blur/SKILL.md"), call{"on demand", "vision", skill, filesTree["kit/skills/blur/SKILL.md"]})
		ask(t, calls, func(folder string) { drive("read", folder) })

		folder := testkit.Tree{"vision.0": other}.Write(t, t.TempDir())
		drive("refusal", folder)
		contains(t, readFile(t, folder, "vision.0"), other, "`files: true` for the target "+target)
	})
}

func TestCodeLargeFiles(t *testing.T) {
	parallel(t)
	tree := maps.Clone(filesTree)
	random := rand.NewChaCha8([32]byte{})
	for i := range 5 {
		data := make([]byte, 3<<20)
		_, _ = random.Read(data) // It never fails.
		tree[fmt.Sprint("kit/skills/fade/", i, ".bin")] = string(data)
	}
	for i := range 300 {
		tree[fmt.Sprint("kit/skills/fade/", i, ".md")] = strings.Repeat(fmt.Sprintln("A line of the file", i), 2300)
	}
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		drive := build(t, generate(t, tree, object{"targets": object{target: object{"files": true}}}))
		ask(t, reads("lights", tree, "kit/skills/fade/"), func(folder string) { drive("read", folder) })
	})
}

func TestCodeSamples(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		eachSample(t, object{target: object{"files": true}}, func(t *testing.T, p project) {
			var prompts, files []call
			for _, agent := range p.agents() {
				prompts = append(prompts, call{"the prompt of " + agent, agent, "", p.prompt(t, agent)})
				files = slices.Concat(files, skillFiles(t, p, agent), refusals(agent, "tessl.json", "skillgen.yaml"))
			}
			drive := build(t, p)
			ask(t, prompts, func(folder string) { drive("prompt", folder) })
			ask(t, files, func(folder string) { drive("read", folder) })
			t.Logf("%d files were read byte for byte", len(files)-2*len(prompts))
		})
	})
}

// skillFiles returns a call for each of the agent's pieces, and for all else in its skills' folders.
func skillFiles(t *testing.T, p project, agent string) (calls []call) {
	t.Helper()
	for _, piece := range p.pieces[agent] {
		root := piece
		if path.Base(piece) == "SKILL.md" && strings.Contains(piece, "skills/") {
			root = path.Dir(piece)
		}
		testkit.Must(t, fs.WalkDir(os.DirFS(p.dir), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.Contains(strings.TrimPrefix(name, root), "/.") {
				calls = append(calls, call{name, agent, name, readFile(t, p.dir, name)})
			}
			return err
		}))
	}
	return calls
}
