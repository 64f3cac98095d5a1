package diff

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func file(text string) File { return File{Exists: true, Text: text} }

func numbered(n int) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintln("line", i)
	}
	return all
}

// changedLines counts the lines that a diff removes and adds.
func changedLines(a, b []string) (n int) {
	for _, c := range findChanges(a, b) {
		n += c.a.to - c.a.from + c.b.to - c.b.from
	}
	return n
}

func TestHunks(t *testing.T) {
	before := strings.Join(numbered(20), "")
	after := strings.NewReplacer("line 1\n", "", "line 19\n", "end").Replace(before)
	const want = "--- a/a b\t\n+++ b/a b\t\n" +
		"@@ -1,5 +1,4 @@\n line 0\n-line 1\n line 2\n line 3\n line 4\n" +
		"@@ -17,4 +16,4 @@\n line 16\n line 17\n line 18\n-line 19\n+end\n\\ No newline at end of file\n"
	if got := Unified(".", "a b", file(before), file(after)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSmallEditsOfALongTextStaySmall(t *testing.T) {
	before := numbered(50_000)
	for i := 0; i < len(before); i += 3 {
		before[i] = "\n"
	}
	after := slices.Concat(before[1:100], []string{"new\n", "\n"}, before[100:30_000], before[30_010:], before[30_001:30_002])
	if got := changedLines(before, after); got != 1+2+10+1 {
		t.Errorf("%d lines change, want 14", got)
	}
}

// A search for the smallest diff of these would take hours.
func TestLongTextsWithNothingInOrder(t *testing.T) {
	before := numbered(300_000)
	after := slices.Clone(before)
	slices.Reverse(after)
	if got := changedLines(before, after); got != 2*(len(before)-1) {
		t.Errorf("%d lines change, want all but one", got)
	}
}

func TestGitAppliesEveryDiff(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this needs git")
	}
	random := rand.New(rand.NewPCG(1, 2))
	anyFile := func(kinds int) File {
		var text strings.Builder
		for range random.IntN([]int{2, 30, 5 * window}[random.IntN(3)]) {
			fmt.Fprintf(&text, "%d%s", random.IntN(kinds), []string{"\n", "\n", "\r\n", " "}[random.IntN(4)])
		}
		text.WriteString([]string{"", "", "", "", "\x00", "\xff"}[random.IntN(6)])
		if random.IntN(8) == 0 {
			return File{}
		}
		return file(text.String())
	}
	before, after := testkit.Tree{}, testkit.Tree{}
	var diffs strings.Builder
	for i := range 300 {
		name := fmt.Sprint([]string{"f", "a b", "café"}[i%3], i)
		kinds := []int{2, 20, 2000}[random.IntN(3)]
		a, b := anyFile(kinds), anyFile(kinds)
		if a.Exists {
			before[name] = a.Text
		}
		if b.Exists {
			after[name] = b.Text
		}
		if a != b {
			diffs.WriteString(Unified(".", name, a, b))
		}
	}
	cmd := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	cmd.Dir, cmd.Stdin = before.Write(t, t.TempDir()), strings.NewReader(diffs.String())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if !maps.Equal(testkit.Read(t, cmd.Dir), after) {
		t.Error("the patched files are not the new ones")
	}
}

func TestReadableLeavesOutOnlyBinaryData(t *testing.T) {
	binary := Readable(Unified(".", "a.png", file("\x00a"), file("\x00b")))
	if !strings.HasSuffix(binary, "\nBinary files differ\n") || strings.Contains(binary, "literal") {
		t.Errorf("got %q", binary)
	}
	if text := Unified(".", "a.md", file(binaryPatch), file(binaryPatch+"More.\n")); Readable(text) != text {
		t.Errorf("%q is cut", text)
	}
}
