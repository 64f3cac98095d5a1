package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillgen/skillgen/internal/testkit"
)

// open returns the folder "repo/app" of a tree, in which "repo" is a git root.
func open(t *testing.T, tree testkit.Tree, links map[string]string) *FS {
	t.Helper()
	tree["repo/.git"], tree["repo/app/kept.md"] = "", "Kept."
	top, err := Locate(tree.Write(t, t.TempDir()))
	testkit.Must(t, err)
	d := Open(filepath.Join(top, "repo", "app"))
	t.Cleanup(d.Close)
	for name, target := range links {
		if err := os.Symlink(target, d.Abs(name)); err != nil {
			t.Skip("no links here:", err)
		}
	}
	return d
}

func TestIsAnFS(t *testing.T) {
	d := open(t, testkit.Tree{"repo/app/a/b.md": "B."}, nil)
	testkit.Must(t, fstest.TestFS(d, "kept.md", "a/b.md"))
}

func TestReadStaysInTheRepository(t *testing.T) {
	d := open(t, testkit.Tree{"secret": "No.", "repo/beside/x.md": "Beside."}, map[string]string{
		"in": "../beside", "out": "../../secret", "loop": "loop", "dangling": "new.md", "back": "in/../app/kept.md",
	})
	for _, test := range []struct {
		name, real string
		err        error
	}{
		{"kept.md", "kept.md", nil},
		{"in/x.md", "../beside/x.md", nil},
		{"../beside/x.md", "../beside/x.md", nil},
		{"back", "kept.md", nil},
		{"dangling", "new.md", fs.ErrNotExist},
		{"out", "", ErrOutside},
		{"../../secret", "", ErrOutside},
		{"loop", "", errLoop},
		{"in", "../beside", errNotRegular},
	} {
		file, err := d.Read(test.name, MaxInput, nil)
		if !errors.Is(err, test.err) || file.Real != test.real {
			t.Errorf("%s: got %q and %v, want %q and %v", test.name, file.Real, err, test.real, test.err)
		}
	}
	if _, err := d.Open("out"); !errors.Is(err, ErrOutside) {
		t.Errorf("Open gives %v", err)
	}
}

func TestReadHasALimit(t *testing.T) {
	d := open(t, testkit.Tree{}, map[string]string{"link": "kept.md"})
	for _, name := range []string{"kept.md", "link"} { // Each takes another way.
		if file, err := d.Read(name, 5, nil); err != nil || file.Text() != "Kept." {
			t.Errorf("%s at the limit: %q and %v", name, file.Data, err)
		}
		if _, err := d.Read(name, 4, nil); !errors.Is(err, errTooLarge) {
			t.Errorf("%s past the limit: %v", name, err)
		}
	}
}

func TestReadTextTakesAnySpelling(t *testing.T) {
	d := open(t, testkit.Tree{"repo/app/Rules/Caf\u00e9.md": "\uFEFFOne.\r\n"}, nil)
	in, err := d.ReadText("rules/cafe\u0301.MD")
	if err != nil || Fold(in.Name) != "rules/caf\u00e9.md" || !strings.HasPrefix(in.Name, "Rules/C") || in.Text != "One.\n" {
		t.Errorf("got %+v and %v", in, err)
	}
}

func TestReadOnceServesEveryNameOfAFile(t *testing.T) {
	d := open(t, testkit.Tree{"secret.md": "Secret."}, map[string]string{"link": "kept.md", "out": "../../secret.md"})
	for _, name := range []string{"link", "kept.md"} {
		if in, err := d.ReadTextOnce(name); err != nil || in.Name != name || in.Real != "kept.md" || in.Text != "Kept." {
			t.Errorf("%s: got %+v and %v", name, in, err)
		}
		testkit.Must(t, os.WriteFile(d.Abs("kept.md"), []byte("Changed."), 0o644))
	}
	if _, err := ReadOnce(d, "out"); !errors.Is(err, ErrOutside) {
		t.Errorf("a link out of the repository gives %v", err)
	}
}

func TestAHiddenFolderIsInNoListing(t *testing.T) {
	d := open(t, testkit.Tree{"repo/app/a/copies/x.md": "", "repo/app/b/copies/x.md": ""}, map[string]string{"link": "a"})
	d.Hide("a/copies")
	found, err := fs.Glob(d, "*/*/x.md")
	if err != nil || strings.Join(found, " ") != "b/copies/x.md" {
		t.Errorf("got %q and %v", found, err)
	}
	if !d.Has("a/copies/x.md") || !d.Hidden("a/copies/x.md") || d.Hidden("a/copies-2") {
		t.Error("it cannot be named, or is taken for another")
	}
}

func TestNearestStopsAtTheGitRoot(t *testing.T) {
	d := open(t, testkit.Tree{"above": "", "repo/mark": ""}, nil)
	if found, _ := Nearest(d.Root, "absent", "mark"); found != d.Repo || d.FromRepo() != "app" {
		t.Errorf("got %s, and the project at %s", found, d.FromRepo())
	}
	if found, ok := Nearest(d.Root, "above"); ok {
		t.Errorf("got %s", found)
	}
}

func TestClean(t *testing.T) {
	for written, want := range map[string]string{`.\a\\b/`: "a/b", "../a": "../a", "": "", "/a": "", `C:\a`: "", "a\tb": ""} {
		if got, err := Clean(written); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q and %v", written, got, err)
		}
	}
}
