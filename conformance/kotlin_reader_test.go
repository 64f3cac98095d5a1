//go:build conformance

package conformance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func readerTree() testkit.Tree {
	tree, listed := testkit.Tree{}, object{}
	for i := range testkit.Pieces() {
		name := fmt.Sprint("acme/t", i)
		listed[name] = object{"version": "1"}
		tree[".tessl/tiles/"+name+"/tile.json"] = `{"rules": {"r": {"rules": "r.md"}}}`
		tree[".tessl/tiles/"+name+"/r.md"] = "Replaced after compiling."
	}
	tree["tessl.json"] = toJSON(object{"dependencies": listed})
	return tree
}

func checkReader(t *testing.T, p kotlinProject) {
	var names []string
	for i, vector := range testkit.Pieces() {
		names = append(names, fmt.Sprint("acme/t", i))
		testkit.Tree{".tessl/tiles/" + names[i] + "/r.md": testkit.Encode(vector.File, vector.Encoding)}.Write(t, p.dir)
	}
	got, _ := p.read(t, "rules", names...)
	for i, vector := range testkit.Pieces() {
		if got[i] != vector.Text {
			t.Errorf("%s: got %q, want %q", vector.Name, got[i], vector.Text)
		}
	}

	const conflict = "<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> main\n"
	edits := []struct{ text, want string }{
		{"caf\xe9", "as text"},
		{"a\x00b", "NUL"},
		{"\n", "no text"},
		{"```\n```\n" + conflict, "merge conflict"},
		{"Like this:\n```\n" + conflict + "```", "Like this"},
		{"../shared/safety.md", "symbolic link"},
	}
	for i, edit := range edits {
		testkit.Tree{".tessl/tiles/" + names[i] + "/r.md": edit.text}.Write(t, p.dir)
	}
	got, _ = p.read(t, "rules", names[:len(edits)]...)
	for i, edit := range edits {
		contains(t, got[i], edit.want)
	}
}

func checkChanges(t *testing.T, p kotlinProject) {
	same := func(cmd func(prompts string) *exec.Cmd) {
		t.Helper()
		prompts := t.TempDir()
		if printed := succeed(t, cmd(prompts)); strings.Contains(printed, "skillgen:") {
			t.Error("it printed", printed)
		}
		p.samePrompts(t, prompts)
	}
	const tile = ".tessl/plugins/acme/lighting"
	// A tile that moved to the other install folder, an edited rule, and a manifest in another layout.
	testkit.Must(t, os.Rename(filepath.Join(p.dir, ".tessl/tiles/acme/lighting"), filepath.Join(p.dir, tile)))
	for i, path := range p.pieces["lighting"] {
		p.pieces["lighting"][i] = strings.Replace(path, ".tessl/tiles", ".tessl/plugins", 1)
	}
	manifest := readFile(t, p.dir, tile, "tile.json")
	testkit.Tree{
		tile + "/rules/rate-limit.md": "A new limit.",
		tile + "/tile.json":           testkit.Encode("// \"note\"\r\n"+strings.ReplaceAll(manifest, "  ", "\t"), "utf-16le"),
	}.Write(t, p.dir)
	same(func(prompts string) *exec.Cmd { return p.java(p.dir, "prompts", prompts) })

	for _, setting := range []string{"SKILLGEN_ROOT=", "JAVA_TOOL_OPTIONS=-Dskillgen.root="} {
		same(func(prompts string) *exec.Cmd {
			cmd := p.java(t.TempDir(), "prompts", prompts)
			cmd.Env = append(cmd.Env, "SKILLGEN_ROOT="+t.TempDir(), setting+p.dir)
			return cmd
		})
	}
	lost, _ := p.java(t.TempDir(), "prompts", t.TempDir()).CombinedOutput()
	contains(t, string(lost), "HandoffException", "no skillgen.lock")

	testkit.Tree{tile + "/tile.json": strings.Replace(manifest, "2.1.0", "2.2.0", 1)}.Write(t, p.dir)
	testkit.Must(t, os.Remove(filepath.Join(p.dir, ".tessl/plugins/acme/vision/rules/privacy.md")))
	got, printed := p.read(t, "rules", "lighting", "lighting", "vision")
	if strings.Count(printed, "run skillgen") != 1 || got[0] != "A new limit." {
		t.Errorf("want the rule and one warning, got %q and %q", got[0], printed)
	}
	contains(t, got[2], "privacy.md", "tessl install acme/vision", "embed: true")
}
