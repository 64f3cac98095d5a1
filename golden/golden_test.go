// Package golden pins what skillgen makes of whole projects.
//
// A case is a folder. In it, input/ is the project, want/ has the files that a
// run adds or changes, and output.txt has what it prints and its exit status.
// After a change that is meant, run `go test ./golden -update` and read the diff.
package golden

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/diff"
	"github.com/skillgen/skillgen/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite each case's want/ and output.txt")

func TestGolden(t *testing.T) {
	t.Setenv("SKILLGEN_NO_TILES", "")
	inputs, err := filepath.Glob(filepath.Join("*", "input"))
	if err != nil || len(inputs) == 0 {
		t.Fatal("no cases", err)
	}
	for _, input := range inputs {
		t.Run(filepath.Dir(input), func(t *testing.T) { runCase(t, filepath.Dir(input)) })
	}
}

func runCase(t *testing.T, name string) {
	input := testkit.Read(t, filepath.Join(name, "input"))
	dir := input.Write(t, t.TempDir())
	var printed strings.Builder
	status := cli.Main([]string{"-C", dir}, nil, &printed, &printed)

	got := testkit.Tree{"output.txt": fmt.Sprintf("%sexit status %d\n", &printed, status)}
	after := testkit.Read(t, dir)
	for path, content := range after {
		if before, ok := input[path]; !ok || content != before {
			got["want/"+path] = content
		}
	}
	for path := range input {
		if _, ok := after[path]; !ok {
			t.Errorf("%s was removed", path)
		}
	}
	if *update {
		testkit.Must(t, os.RemoveAll(filepath.Join(name, "want")))
		got.Write(t, name)
	}
	want := testkit.Read(t, name)
	maps.DeleteFunc(want, func(path, _ string) bool { return strings.HasPrefix(path, "input/") })
	compare(t, want, got)

	if status == 0 {
		printed.Reset()
		if cli.Main([]string{"-C", dir, "check"}, nil, &printed, &printed) != 0 {
			t.Errorf("check fails right after generate:\n%s", &printed)
		}
	}
}

func compare(t *testing.T, want, got testkit.Tree) {
	t.Helper()
	all := maps.Clone(want)
	maps.Copy(all, got)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		var a, b diff.File
		a.Text, a.Exists = want[path]
		b.Text, b.Exists = got[path]
		if a != b {
			t.Errorf("differs from the golden:\n%s", diff.Unified(".", path, a, b))
		}
	}
}
