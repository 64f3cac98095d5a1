//go:build conformance

package conformance

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// pathsTree has skills that name their files in each usual way. Two of them have a references/sizes.md.
var pathsTree = testkit.Tree{
	"kit/tile.json": `{"name": "acme/kit", "rules": "rules/style.md", "skills": {"crop": {"path": "skills/crop/SKILL.md"},
		"blur": {"path": "skills/blur/SKILL.md"}}}`,
	"kit/rules/style.md":                  "See [why](notes/why.md).\n",
	"kit/rules/notes/why.md":              "Why.",
	"kit/skills/crop/SKILL.md":            "Read references/sizes.md and [this](../../docs/a.md). Run ${CLAUDE_PLUGIN_ROOT}/bin/run.sh.\n",
	"kit/skills/crop/references/sizes.md": "Crop sizes.",
	"kit/skills/crop/scripts/crop.py":     "crop()",
	"kit/skills/blur/SKILL.md":            "Read references/sizes.md and radius.md.\n",
	"kit/skills/blur/references/sizes.md": "Blur sizes.",
	"kit/skills/blur/radius.md":           "Three.",
	"kit/docs/a.md":                       "Shared.",
	"kit/bin/run.sh":                      "true",
	"skillgen.yaml": `
sources: [kit]
agents:
  one: {description: Has one skill., rules: [style], skills: [crop]}
  two: {description: Has both., skills: [crop], on_demand: [blur]}
`,
}

// checkPaths asks for the files of pathsTree as its texts name them. The answer of the
// driver's command "read" is the file or "refused", and that of "refusal" is the error.
func checkPaths(t *testing.T, drive driver) {
	t.Helper()
	ask(t, append([]call{
		{"from the skill's folder", "one", "references/sizes.md", "Crop sizes."},
		{"with a dot", "one", "./references/sizes.md", "Crop sizes."},
		{"out of that folder", "one", "../../docs/a.md", "Shared."},
		{"one file from two folders", "two", "../../docs/a.md", "Shared."},
		{"from the tile's folder", "one", "bin/run.sh", "true"},
		{"from a rule's folder", "one", "notes/why.md", "Why."},
		{"of a skill on demand", "two", "radius.md", "Three."},
		{"the tile as a variable", "one", "${CLAUDE_PLUGIN_ROOT}/bin/run.sh", "true"},
		{"the skill as a variable", "one", "{baseDir}/scripts/crop.py", "crop()"},
		{"a variable with no braces", "one", "$CLAUDE_SKILL_DIR/scripts/crop.py", "crop()"},
		{"two files match", "two", "references/sizes.md", refused},
		{"one of those in full", "two", "kit/skills/blur/references/sizes.md", "Blur sizes."},
	}, refusals("one", "radius.md", "../blur/radius.md", "sizes.md", "/references/sizes.md", "references", "../skillgen.yaml")...),
		func(folder string) { drive("read", folder) })

	const crop, blur = "kit/skills/crop/references/sizes.md", "kit/skills/blur/references/sizes.md"
	folder := testkit.Tree{"two.0": "references/sizes.md", "one.1": "sizes.md", "one.2": "radius.md"}.Write(t, t.TempDir())
	drive("refusal", folder)
	for name, want := range map[string]string{"two.0": blur + ", " + crop, "one.1": crop, "one.2": ""} {
		message := readFile(t, folder, name)
		contains(t, message, "start the path with a folder that the prompt gives")
		if _, listed, _ := strings.Cut(message, "; its files of that name: "); listed != want {
			t.Errorf("%s: want a list of %q in: %s", name, want, message)
		}
	}
}

func TestCodePaths(t *testing.T) {
	parallel(t)
	eachCodeTarget(t, func(t *testing.T, target string, build func(*testing.T, project) driver) {
		checkPaths(t, build(t, generate(t, pathsTree, object{"targets": object{target: object{"files": true}}})))
	})
}
