package prove

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/testkit"
)

func TestCopyWritesOnlyInItsFolder(t *testing.T) {
	root, err := disk.Locate(testkit.Tree{
		".git/HEAD": "", "RULES.md": "@../repo/notes.md", "notes.md": "Notes.",
	}.Write(t, filepath.Join(t.TempDir(), "repo")))
	testkit.Must(t, err)
	d := disk.Open(root)
	defer d.Close()
	above := t.TempDir()
	_, err = Copy(d, Client{Client: generators.Client{Instructions: []string{"RULES.md"}}}, filepath.Join(above, "copy"))
	testkit.Must(t, err)
	if got := slices.Sorted(maps.Keys(testkit.Read(t, above))); !slices.Equal(got, []string{"copy/RULES.md"}) {
		t.Errorf("it wrote %v", got)
	}
}
