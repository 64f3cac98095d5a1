package source

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/testkit"
)

// files lie around each manifest. No tile may deliver a secret.
var files = testkit.Tree{
	"t/rules/a.md": "A", "t/rules/b.md": "B", "t/docs/c.md": "C", "t/.env": "secret", "outside.md": "secret",
	"t/skills/x/SKILL.md": "X", "t/skills/x/notes.md": "Notes", "t/skills/y/skill.md": "---\nname: Big Y\n---\nY",
	"t/deep/group/z/SKILL.md": "<!-- c -->\n---\ndescription: d\n---\nZ", "t/SKILL.md": "Root",
}

var manifestCases = []struct{ kind, members, want string }{
	{layout.TileJSON, `"docs": "docs/c.md", "describes": "pkg:npm/x"`, ""},
	{layout.TileJSON, `"rules": {"second": {"rules": "rules/b.md"}, "first": {"rules": "docs/c.md", "alwaysApply": true}}`, "second=rules/b.md first=docs/c.md"},
	{layout.TileJSON, `"steering": {"s": {"rules": "./rules/a.md"}}`, "s=rules/a.md"},
	{layout.TileJSON, `"skills": {"k": {"path": "skills/x/SKILL.md"}, "root": {"path": "SKILL.md"}}`, "k=skills/x/SKILL.md root=SKILL.md"},
	{layout.TileJSON, `"skills": {"k": {"path": "skills/y/SKILL.md"}}`, "big-y=skills/y/skill.md"},
	{layout.TileJSON, `"skills": "skills/x"`, "x=skills/x/SKILL.md"},
	{layout.TileJSON, `"skills": [{"name": "n", "path": "skills/x/SKILL.md"}]`, "n=skills/x/SKILL.md"},
	{layout.TesslPlugin, `"commands": [], "author": {"name": "x"}`, "a=rules/a.md b=rules/b.md x=skills/x/SKILL.md big-y=skills/y/skill.md"},
	{layout.TesslPlugin, `"rules": ["rules/b.md", "./rules/", "docs"], "skills": []`, "b=rules/b.md a=rules/a.md c=docs/c.md"},
	{layout.TesslPlugin, `"rules": ["RULES/A.md", "rules/a.md"], "skills": []`, "a=rules/a.md"},
	{layout.TesslPlugin, `"rules": "docs\\c.md", "skills": "."`, "c=docs/c.md t=SKILL.md"},
	{layout.TesslPlugin, `"rules": [], "skills": ["deep", "skills/x/", "skills/x/SKILL.md"]`, "z=deep/group/z/SKILL.md x=skills/x/SKILL.md"},
	{".Tessl-Plugin/Plugin.json", `"rules": "docs", "skills": []`, "c=docs/c.md"},
	{layout.ClaudePlugin, `"rules": "rules"`, "x=skills/x/SKILL.md big-y=skills/y/skill.md"},
	{layout.ClaudePlugin, `"skills": ["./deep/group/z"]`, "z=deep/group/z/SKILL.md x=skills/x/SKILL.md big-y=skills/y/skill.md"},

	{layout.TileJSON, `"rules": "../outside.md"`, `error: the path "../outside.md" leaves the tile`},
	{layout.TileJSON, `"rules": "rules\\..\\..\\outside.md"`, `error: the path "rules\\..\\..\\outside.md" leaves the tile`},
	{layout.TileJSON, `"rules": "C:\\a.md"`, `error: the path "C:\\a.md" is absolute`},
	{layout.TileJSON, `"rules": "rules\b.md"`, `error: the path "rules\b.md" holds a control character, as a backslash in double quotes can make`},
	{layout.TileJSON, `"rules": ".env"`, "error: t/.env is neither a Markdown file nor a folder"},
	{layout.TileJSON, `"rules": "rules/gone.md"`, "error: t/rules/gone.md does not exist"},
	{layout.TileJSON, `"rules": {"a": {"file": "rules/a.md"}}`, "error: this entry gives no path"},
	{layout.TileJSON, `"rules": {"a": "rules/a.md", "a": "rules/b.md"}`, `error: the key "a" appears twice`},
	{layout.TileJSON, `"rules": "rules/a.md", "Rules": "rules/b.md"`, `error: the key "Rules" appears twice`},
}

func load(tb testing.TB, dir string) *Tile {
	tb.Helper()
	root, err := disk.Locate(dir)
	testkit.Must(tb, err)
	d := disk.Open(root)
	defer d.Close()
	catalog, problems := Scan(d, []Source{{Dir: "t"}})
	if catalog == nil || len(catalog.Tiles) != 1 {
		tb.Fatalf("no tile: %v", problems)
	}
	catalog.Tiles[0].Load()
	return catalog.Tiles[0]
}

// summary gives the pieces in order, or the first error.
func summary(t *Tile) string {
	for _, problem := range t.Problems {
		if !problem.Warning {
			return "error: " + problem.Message
		}
	}
	var pieces []string
	for _, p := range slices.Concat(t.Rules, t.Skills) {
		pieces = append(pieces, strings.TrimPrefix(p.ID, "w/t/")+"="+strings.TrimPrefix(p.Path, "t/"))
	}
	return strings.Join(pieces, " ")
}

func manifestWith(members string) string { return `{"name": "w/t", ` + members + "}" }

func TestManifestShapes(t *testing.T) {
	for _, c := range manifestCases {
		dir := testkit.Tree{"t/" + c.kind: manifestWith(c.members)}.Write(t, files.Write(t, t.TempDir()))
		if got := summary(load(t, dir)); got != c.want {
			t.Errorf("%s with %s:\n got %s\nwant %s", c.kind, c.members, got, c.want)
		}
	}
}

func TestPluginManifestBeatsTileManifest(t *testing.T) {
	dir := testkit.Tree{
		"t/" + layout.TileJSON:    manifestWith(`"rules": "rules/a.md"`),
		"t/" + layout.TesslPlugin: manifestWith(`"rules": "rules/b.md", "skills": []`),
	}.Write(t, files.Write(t, t.TempDir()))
	if got := summary(load(t, dir)); got != "b=rules/b.md" {
		t.Errorf("got %s", got)
	}
}

func TestRuleConditions(t *testing.T) {
	const fits = "it applies only where this fits the task: d"
	for _, c := range []struct{ front, manifest, want string }{
		{"description: d", "", ""},
		{"description: d\nalwaysApply: true", "false", ""},
		{"description: d\nalwaysApply: false", "", fits},
		{"description: d", "false", fits},
		{"globs: *.ts\npaths: [a, b]", "", "it applies to *.ts, a, b"},
		{"applyTo: a — when b\nalwaysApply: false\ndescription: d", "", "it applies to a — when b; " + fits},
	} {
		fields, _ := frontmatter.Split("a.md", "---\n"+c.front+"\n---\nText.").Fields()
		if got := strings.Join(statedScope("a.md", fields, c.manifest), "; "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.front, got, c.want)
		}
	}
}

func FuzzManifest(f *testing.F) {
	dirs := make([]string, len(layout.Manifests))
	for i := range dirs {
		dirs[i] = files.Write(f, f.TempDir())
	}
	for _, c := range manifestCases {
		f.Add(uint8(max(slices.Index(layout.Manifests, c.kind), 0)), manifestWith(c.members))
	}
	f.Fuzz(func(t *testing.T, kind uint8, src string) {
		i := int(kind) % len(layout.Manifests)
		got := load(t, testkit.Tree{"t/" + layout.Manifests[i]: src}.Write(t, dirs[i]))
		if !validName(got.Name) {
			t.Errorf("the tile is named %q", got.Name)
		}
		for _, p := range slices.Concat(got.Rules, got.Skills) {
			if p.Text == "" || p.Text == "secret" || p.Text != frontmatter.Split("", files[p.Path]).Text {
				t.Errorf("%s gives %q", p.Path, p.Text)
			}
		}
		ids := map[string]bool{}
		for _, p := range got.Skills {
			if ids[p.ID] || strings.Count(p.ID, "/") != 2 {
				t.Errorf("the ID %s is taken or malformed", p.ID)
			}
			ids[p.ID] = true
		}
		for _, problem := range got.Problems {
			if problem.Pos.File == "" || problem.Remedy == "" {
				t.Errorf("%v lacks a place or a remedy", problem)
			}
		}
	})
}
