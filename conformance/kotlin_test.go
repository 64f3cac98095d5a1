//go:build conformance

package conformance

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// kotlinProject is a project whose Kotlin, and a Java driver for it, are in a package of their own.
type kotlinProject struct {
	project
	pkg, classes string
}

// kotlinBuild gathers projects, since the compiler is too slow to start for each.
type kotlinBuild struct {
	classes        string
	kotlin, driver []string
}

func (b *kotlinBuild) add(t *testing.T, tree testkit.Tree, embed bool, keys object) kotlinProject {
	t.Helper()
	pkg := fmt.Sprintf("p%d.in2.fun", len(b.kotlin)) // With a keyword of Kotlin's.
	keys["targets"] = object{"koog": object{"package": pkg, "out": "SkillHandoff.kt", "embed": embed}}
	p := generate(t, tree, keys)
	testkit.Tree{"Driver.java": strings.ReplaceAll(readFile(t, "testdata", "a14cbb7", "Driver.java"), "PACKAGE", pkg)}.Write(t, p.dir)
	b.kotlin, b.driver = append(b.kotlin, filepath.Join(p.dir, "SkillHandoff.kt")), append(b.driver, filepath.Join(p.dir, "Driver.java"))
	return kotlinProject{p, pkg, b.classes}
}

func classPath(classes string) string {
	return classes + ":" + tool("kotlin/kotlinc/kotlin-stdlib.jar")
}

func (b *kotlinBuild) compile(t *testing.T) {
	t.Helper()
	succeed(t, compiler(b.classes, append([]string{
		"java", "-Xmx3g", "-cp", tool("kotlin/kotlinc/*"), "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-Werror", "-Xexplicit-api=strict",
		"-no-stdlib", "-no-reflect", "-cp", tool("kotlin/kotlinc/kotlin-stdlib.jar"), "-d", b.classes,
	}, b.kotlin...)...))
	succeed(t, compiler(b.classes, append([]string{"javac", "-Werror", "-cp", classPath(b.classes), "-d", b.classes}, b.driver...)...))
}

func (p kotlinProject) java(dir string, args ...string) *exec.Cmd {
	return compiler(dir, append([]string{"java", "-XX:TieredStopAtLevel=1", "-cp", classPath(p.classes), p.pkg + ".Driver"}, args...)...)
}

// read returns readSkillRules or readSkills of each tile, or the message that it throws.
func (p kotlinProject) read(t *testing.T, kind string, tiles ...string) (texts []string, printed string) {
	t.Helper()
	out := t.TempDir()
	printed = succeed(t, p.java(p.dir, append([]string{kind, out}, tiles...)...))
	for i := range tiles {
		texts = append(texts, readFile(t, out, strconv.Itoa(i)))
	}
	return texts, printed
}

func TestKotlin(t *testing.T) {
	build := &kotlinBuild{classes: t.TempDir()}
	tests := map[string]func(*testing.T){}
	for mode, embed := range map[string]bool{"installed": false, "embedded": true} {
		for name, tree := range samples(t) {
			p := build.add(t, tree, embed, object{})
			tests[name+", "+mode] = func(t *testing.T) { checkKotlinSample(t, p, embed) }
		}
		p := build.add(t, echoTree, embed, object{})
		tests["echo, "+mode] = func(t *testing.T) {
			checkVerifier(t, p.project, func(replies string) { succeed(t, p.java(p.dir, "verify", replies)) })
		}
		build.add(t, echoTree, embed, object{"agents": object{}, "always": object{"tiles": "camera"}})
	}
	large := build.add(t, largeTree(), true, object{})
	tests["past the JVM's limits"] = func(t *testing.T) { checkKotlinSample(t, large, true) }
	reader := build.add(t, readerTree(), false, object{})
	tests["piece vectors"] = func(t *testing.T) { checkReader(t, reader) }
	moved := build.add(t, robot(t), false, object{})
	tests["changes after generation"] = func(t *testing.T) { checkChanges(t, moved) }

	build.compile(t)
	for name, test := range tests {
		t.Run(name, test)
	}
}

func checkKotlinSample(t *testing.T, p kotlinProject, embed bool) {
	from := filepath.Join(p.dir, "some", "deep", "sub", "folder")
	if embed {
		from = t.TempDir() // Far from any tile.
	}
	testkit.Must(t, os.MkdirAll(from, 0o777))
	prompts := t.TempDir()
	if printed := succeed(t, p.java(from, "prompts", prompts)); printed != "" {
		t.Error("it printed", printed)
	}
	p.samePrompts(t, prompts)

	tiles := list(t, p.dir)
	for _, kind := range []string{"rule", "skill"} {
		names, want := []string{"nope"}, []string{`skillgen: the tile "nope" is unknown`}
		for _, tile := range tiles {
			var texts []string
			for _, piece := range tile.Pieces {
				if piece.Kind == kind {
					texts = append(texts, p.text(t, piece.Path))
				}
			}
			joined := cmp.Or(strings.Join(texts, "\n\n---\n\n"), "skillgen: the tile "+tile.Name+" has no "+kind+"s")
			names, want = append(names, tile.Name, strings.ToUpper(filepath.Base(tile.Name))), append(want, joined, joined)
		}
		got, _ := p.read(t, kind+"s", names...)
		if got[0], _, _ = strings.Cut(got[0], ";"); !slices.Equal(got, want) {
			t.Errorf("the %ss of the tiles differ:\n%.300q\nwant\n%.300q", kind, got, want)
		}
	}
}

// largeTree has more lines than a class has constants, and a line longer than a constant.
func largeTree() testkit.Tree {
	var lines strings.Builder
	for i := range 40_000 {
		fmt.Fprintln(&lines, "line", i)
	}
	return testkit.Tree{
		"tile.json": `{"name": "acme/large", "rules": {"many": "many.md", "long": "long.md"}}`,
		"many.md":   lines.String(), "long.md": strings.Repeat("é\U0001F916$", 30_000),
	}
}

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
	testkit.Tree{".tessl/tiles/acme/t0/r.md": "caf\xe9", ".tessl/tiles/acme/t1/r.md": "a\x00b", ".tessl/tiles/acme/t2/r.md": "\n"}.Write(t, p.dir)
	got, _ = p.read(t, "rules", names[:3]...)
	for i, want := range []string{"as text", "NUL", "no text"} {
		contains(t, got[i], "skillgen: ", want)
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

// TestKoog builds the example with Maven, and runs each agent as a real AIAgent.
func TestKoog(t *testing.T) {
	example, all := robot(t), samples(t)
	all["example"] = example
	for name, tree := range all {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{"pom.xml", "src/main/kotlin/robot/Main.kt", "src/main/kotlin/robot/RecordingExecutor.kt"} {
				tree[path] = example[path]
			}
			p, prompts := generate(t, tree, object{"targets": object{"koog": object{"package": "robot.handoff"}}}), t.TempDir()
			if name == "awkward" { // Its rule quotes a receipt, which the stand-in for a model would echo.
				testkit.Tree{"notes/ours.md": strings.ReplaceAll(tree["notes/ours.md"], "\nReceipt:", "\n> Receipt:")}.Write(t, p.dir)
			}
			succeed(t, compiler(p.dir, "mvn", "--offline", "--quiet", "--batch-mode", "-Dmaven.repo.local="+tool("kotlin/maven"),
				"compile", "exec:java", "-Dexec.args="+prompts))
			p.delivered(t, saved(t, prompts))
		})
	}
}
