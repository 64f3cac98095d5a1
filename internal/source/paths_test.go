package source

import (
	"cmp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/testkit"
)

func TestIDsOfLoosePieces(t *testing.T) {
	want := map[string]string{
		"STYLE.md":                                "project/root/style",
		"docs/style.md":                           "project/docs/style",
		"docs/api/style.md":                       "project/docs-api/style",
		".cursor/rules/web/css.mdc":               "project/cursor-rules/web-css",
		".github/instructions/go.instructions.md": "project/github-instructions/go",
		".claude/skills/lint/SKILL.md":            "project/claude-skills/lint",
		".claude/skills/web/lint/SKILL.md":        "project/claude-skills-web/lint",
		"plugins/kit/skills/lint/SKILL.md":        "project/plugins-kit-skills/lint",
		"plugins/kit/SKILL.md":                    "project/plugins-kit/kit",
	}
	tree := testkit.Tree{"plugins/kit/" + claudePlugin: "{}"}
	for file := range want {
		tree[file] = "---\nname: same\n---\nText."
	}
	d := open(t, tree)
	together := scan(t, d)
	for file, id := range want {
		for _, c := range []*Catalog{scan(t, d), together} {
			e := entryAt(t, c, file)
			e.Tile.Load()
			if e.Piece.ID != id || c.Get(e.Tile.Name) != e.Tile || e.Tile.Wanted() {
				t.Errorf("%s is %s in %s", file, e.Piece.ID, e.Tile.Name)
			}
			if inPackage := strings.HasPrefix(file, "plugins"); inPackage != (e.Tile.Dir == "plugins/kit") {
				t.Errorf("the tile of %s lies in %s", file, e.Tile.Dir)
			}
		}
	}
}

func TestEachFileHasOneEntry(t *testing.T) {
	c := scan(t, open(t, testkit.Tree{
		"docs/a.md": "A.", "rules/link.md": "-> ../docs/a.md", "rules/loop": "-> .",
		"store/x/SKILL.md": "X.", "skills/x": "-> ../store/x",
	}), "skills")
	for _, names := range [][]string{{"docs/a.md", "DOCS/A.md"}, {"docs/a.md", "rules/link.md"}, {"skills/x", "store/x"}} {
		if entryAt(t, c, names[0]) != entryAt(t, c, names[1]) {
			t.Errorf("%q are two entries", names)
		}
	}
	if entries, problems := c.Path("./rules", false, diag.Pos{}); len(entries) != 1 || problems != nil {
		t.Errorf("got %d entries and %v", len(entries), problems)
	}
	if e := entryAt(t, c, "store/x"); e.Tile.Name != "local/skills" {
		t.Errorf("it is in %s", e.Tile.Name)
	}
}

func TestPathBesideTheProject(t *testing.T) {
	repo := open(t, testkit.Tree{".git/HEAD": "", "app/docs/a.md": "A.", "team/style.md": "See [a](../app/docs/a.md)."})
	d := disk.Open(repo.Abs("app"))
	defer d.Close()
	e := entryAt(t, scan(t, d), "../team/style.md")
	if got := filesOf(e); got != "app/docs/a.md" || e.Piece.ID != "project/up-team/style" {
		t.Errorf("%s has %s", e.Piece.ID, got)
	}
}

func TestFindSkill(t *testing.T) {
	c := scan(t, open(t, kit, testkit.Tree{
		installed + "skills/b/SKILL.md": "---\nname: Big B\n---\nB.",
		"own/group/x/SKILL.md":          "Nested.", "own/x/SKILL.md": "Direct.", "own/x/inner/SKILL.md": "Inner.",
		"own/group/y/SKILL.md": "---\nname: why\n---\nY.", "own/z/SKILL.md": "---\nname: y\n---\nZ.",
		"own/tessl__a": "-> ../" + installed + "skills/a",
	}), ".")
	tiles := len(c.Tiles)
	for name, want := range map[string]string{
		"X": "own/x", "inner": "own/x/inner", "x/inner": "own/x/inner", "group/x": "own/group/x", "y": "own/group/y", "why": "own/group/y", "a": "own/tessl__a",
		"b": installed + "skills/b", "big b": installed + "skills/b", "t:b": installed + "skills/b",
		"other:b": "", "r": "", "none": "", "": "",
	} {
		if want != "" {
			want = "./" + want + "/SKILL.md"
		}
		if got := cmp.Or(c.FindSkillIn(name, "gone", "own"), c.FindSkill(name, "agents/dev.md")); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	if len(c.Tiles) != tiles {
		t.Error("the catalog has grown")
	}
}
