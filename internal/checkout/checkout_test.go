package checkout

import (
	"testing"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/testkit"
)

func open(t *testing.T, tree testkit.Tree) *disk.FS {
	t.Helper()
	root, err := disk.Locate(tree.Write(t, t.TempDir()))
	testkit.Must(t, err)
	d := disk.Open(root)
	t.Cleanup(d.Close)
	return d
}

func TestRefuse(t *testing.T) {
	d := open(t, testkit.Tree{"rules/r.md": "", "rules/next.md": "", "shared/a b.md": ""})
	const conflict = "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"
	for text, want := range map[string]string{
		"../shared/a b.md":     diag.Placeholder,
		"../shared/a b.md\n":   diag.Placeholder,
		"../gone.md":           diag.Placeholder,
		"next.md":              diag.Placeholder,
		"next.md\n":            "",
		"r.md":                 "",
		"Next.md":              "",
		"Be safe.":             "",
		"../ is never allowed": "",
		"":                     "",

		"Text.\n" + conflict:           diag.Conflict,
		"~~~\n" + conflict + "~~~\n":   "",
		"Title\n=======\n<<<<<<< only": "",

		"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n": diag.Placeholder,
	} {
		got := ""
		if problem := Refuse(d, disk.Input{Name: "rules/r.md", Text: text}); problem != nil {
			got = problem.Code
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestStandIn(t *testing.T) {
	d := open(t, testkit.Tree{"tool/skills": "../skills", "tool/notes": "Notes.", "skills/a/SKILL.md": "A."})
	for name, want := range map[string]string{
		"tool/skills": "skills", "tool/skills/a/SKILL.md": "skills/a/SKILL.md",
		"tool/notes/a": "", "skills/a": "", "gone/a": "",
	} {
		if meant, problem := StandIn(d, name); meant != want || (problem != nil) != (want != "") {
			t.Errorf("%s: got %q and %v, want %q", name, meant, problem, want)
		}
	}
}
