package git

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func newRepository(t *testing.T, tree testkit.Tree) string {
	t.Helper()
	testkit.NeedGit(t)
	dir := tree.Write(t, t.TempDir())
	testkit.Git(t, dir, "init", "--quiet")
	return dir
}

func TestSwitchesInEachSpelling(t *testing.T) {
	dir := newRepository(t, nil)
	for value, want := range map[string]bool{"true": true, "Yes": true, "on": true, "1": true, "False": false, "no": false, "off": false, "0": false} {
		testkit.Git(t, dir, "config", "core.fileMode", value)
		testkit.Git(t, dir, "config", "core.ignoreCase", value)
		if r := Open(dir); r.TrustsModes() != want || r.IgnoresCase() != want {
			t.Errorf("%q gives %v and %v", value, r.TrustsModes(), r.IgnoresCase())
		}
	}
}

func TestASwitchWithNoValueSpoilsNoOtherSetting(t *testing.T) {
	dir := newRepository(t, nil)
	testkit.Tree{".git/config": "[core]\nignoreCase\nexcludesFile = ~/mine\n"}.Write(t, dir)
	r := Open(dir)
	if got := r.ExcludeFiles()[0]; !r.IgnoresCase() || filepath.Clean(got) != filepath.Join(os.Getenv("HOME"), "mine") {
		t.Errorf("got %v and %q", r.IgnoresCase(), got)
	}
}

func TestCRLFOrigins(t *testing.T) {
	tree := testkit.Tree{".gitattributes": "*.bat eol=crlf\n*.bin -text\n", "stored.txt": "a\r\n", "converted.txt": "a\n"}
	dir := newRepository(t, tree)
	testkit.Git(t, dir, "add", ".")
	want := map[string]CRLF{"stored.txt": Committed, "converted.txt": ThisClone, "new.txt": Committed, "new.bin": Committed}
	for i := range 60 { // More than go on one command line.
		want[fmt.Sprintf("scripts/%d/run.bat", i)] = EveryClone
	}
	var names []string
	for name := range want {
		names, tree[name] = append(names, name), "a\r\n"
	}
	tree.Write(t, dir)

	check := func() {
		t.Helper()
		if got := Open(dir).CRLFOrigins(names); !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	check()
	testkit.Git(t, dir, "config", "core.autocrlf", "input")
	want["new.txt"] = ThisClone
	check()
}

func TestTracksAFolderByWhatIsInIt(t *testing.T) {
	// "-" and "." sort before "/", so these stand between "a" and what is in it.
	dir := newRepository(t, testkit.Tree{"a-b": "", "a.md": "", "a/b/c": "", "ab": "", "cafe\u0301/d": "", "caff": ""})
	testkit.Git(t, dir, "add", ".")
	r := Open(dir)
	for name, want := range map[string]bool{
		"a": true, "a/b": true, "a/b/c": true, "a.md": true, "caf\u00e9": true, "caff": true,
		"a-": false, "a/c": false, "a/b/c/d": false, "caf": false, "z": false,
	} {
		if r.Tracks(name) != want {
			t.Errorf("%q: got %v", name, !want)
		}
	}
}
