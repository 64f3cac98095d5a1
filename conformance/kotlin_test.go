//go:build conformance

package conformance

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// kotlinProject is a project whose Kotlin, and the Java drivers for it, are in a package of their own.
type kotlinProject struct {
	project
	pkg, classes string
}

// kotlinBuild gathers projects, since the compiler is too slow to start for each.
type kotlinBuild struct {
	classes      string
	projects     int
	kotlin, java []string
}

// add generates a project, whose one output has the given options.
func (b *kotlinBuild) add(t *testing.T, tree testkit.Tree, options, keys object) kotlinProject {
	t.Helper()
	keys["targets"] = b.nextTarget(options)
	return b.include(t, generate(t, tree, keys))
}

// nextPackage has a keyword of Kotlin's in it.
func (b *kotlinBuild) nextPackage() string { return fmt.Sprintf("p%d.in2.fun", b.projects) }

func (b *kotlinBuild) nextTarget(options object) object {
	all := object{"package": b.nextPackage(), "out": "SkillHandoff.kt"}
	maps.Copy(all, options)
	return object{"koog": all}
}

// include takes a project that was generated for the next target.
func (b *kotlinBuild) include(t *testing.T, p project) kotlinProject {
	t.Helper()
	pkg := b.nextPackage()
	b.projects++
	sources, err := filepath.Glob(filepath.Join(p.dir, "SkillHandoff*.kt"))
	testkit.Must(t, err)
	b.kotlin = append(b.kotlin, sources...)
	b.java = append(b.java, writeDriver(t, t.TempDir(), "a14cbb7/Driver.java", pkg), writeDriver(t, t.TempDir(), "kotlin/Api.java", pkg))
	return kotlinProject{p, pkg, b.classes}
}

// writeDriver puts a program of testdata into dir, in a package, and returns its path.
func writeDriver(t *testing.T, dir, name, pkg string) string {
	t.Helper()
	if filepath.Ext(name) == ".kt" {
		pkg = strings.ReplaceAll(pkg, ".fun", ".`fun`")
	}
	testkit.Tree{filepath.Base(name): strings.ReplaceAll(readFile(t, "testdata", name), "PACKAGE", pkg)}.Write(t, dir)
	return filepath.Join(dir, filepath.Base(name))
}

func classPath(classes string) string {
	return classes + ":" + tool("kotlin/kotlinc/kotlin-stdlib.jar")
}

// kotlinc compiles sources into the folder out, as a module that depends on classes.
func kotlinc(classes, out string, sources ...string) *exec.Cmd {
	return compiler(out, append([]string{
		"java", "-Xmx3g", "-XX:TieredStopAtLevel=1", "-cp", tool("kotlin/kotlinc/*"), "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-Werror", "-Xexplicit-api=strict",
		"-no-stdlib", "-no-reflect", "-cp", classPath(classes), "-d", out,
	}, sources...)...)
}

func (b *kotlinBuild) compile(t *testing.T) {
	t.Helper()
	succeed(t, kotlinc(b.classes, b.classes, b.kotlin...))
	if len(b.java) > 0 {
		succeed(t, compiler(b.classes, append([]string{"javac", "-Werror", "-cp", classPath(b.classes), "-d", b.classes}, b.java...)...))
	}
}

// run returns the command that runs a class of the project's package in dir.
func (p kotlinProject) run(dir, class string, args ...string) *exec.Cmd {
	return compiler(dir, append([]string{"java", "-XX:TieredStopAtLevel=1", "-cp", classPath(p.classes), p.pkg + "." + class}, args...)...)
}

func (p kotlinProject) java(dir string, args ...string) *exec.Cmd {
	return p.run(dir, "Driver", args...)
}

// ask puts calls to a command of Api.java, which runs in dir.
func (p kotlinProject) ask(t *testing.T, dir, command string, calls ...call) {
	t.Helper()
	ask(t, calls, func(folder string) { succeed(t, p.run(dir, "Api", command, folder)) })
}

// fileDriver gives Api.java the commands that [checkPaths] needs.
func (p kotlinProject) fileDriver(t *testing.T) driver {
	return func(command, folder string) {
		succeed(t, p.run(p.dir, "Api", map[string]string{"read": "bytes", "refusal": "text"}[command], folder))
	}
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
	parallel(t)
	build := &kotlinBuild{classes: t.TempDir()}
	tests := map[string]func(*testing.T){}
	for mode, embed := range map[string]bool{"installed": false, "embedded": true} {
		for name, tree := range samples(t) {
			p := build.add(t, tree, object{"embed": embed, "files": embed}, object{})
			tests[name+", "+mode] = func(t *testing.T) { checkKotlinSample(t, p, embed) }
			if name == "corpus" {
				tests["files of the corpus, "+mode] = func(t *testing.T) { p.ask(t, p.dir, "bytes", corpusFiles(t, tree)...) }
			}
		}
		p := build.add(t, echoTree, object{"embed": embed}, object{})
		tests["echo, "+mode] = func(t *testing.T) {
			checkVerifier(t, p.project, func(replies string) { succeed(t, p.java(p.dir, "verify", replies)) })
			checkEchoAPI(t, p.project, func(command, folder string) { succeed(t, p.run(p.dir, "Api", command, folder)) })
		}
	}
	build.add(t, echoTree, object{"embed": true}, object{"agents": object{}, "always": object{"tiles": "camera"}})
	large := build.add(t, largeTree(), object{"embed": true, "files": true}, object{})
	tests["past the JVM's limits"] = func(t *testing.T) { checkLarge(t, large) }
	reader := build.add(t, readerTree(), object{}, object{})
	tests["piece vectors"] = func(t *testing.T) { checkReader(t, reader) }
	moved := build.add(t, robot(t), object{}, object{})
	build.kotlin = append(build.kotlin, writeDriver(t, t.TempDir(), "a14cbb7/Driver.kt", moved.pkg))
	tests["changes after generation"] = func(t *testing.T) {
		contains(t, succeed(t, moved.run(moved.dir, "DriverKt", "vision")), "ok")
		checkChanges(t, moved)
	}
	onDisk := build.add(t, pathsTree, object{}, object{})
	tests["paths as a skill gives them, installed"] = func(t *testing.T) { checkPaths(t, onDisk.fileDriver(t)) }
	hidden := build.add(t, pathsTree, object{"embed": true, "files": true, "internal": true}, object{})
	tests["paths as a skill gives them, embedded"] = func(t *testing.T) { checkPaths(t, hidden.fileDriver(t)) }
	tests["internal"] = func(t *testing.T) { checkInternal(t, hidden, onDisk) }
	copies := build.add(t, copiesTree(), object{}, object{"bundle": "copies"})
	tests["copies that do not match the lock"] = func(t *testing.T) { checkCopies(t, copies) }
	maps.Copy(tests, addFileTests(t, build))

	build.compile(t)
	for name, test := range tests {
		t.Run(name, test)
	}
}

// checkInternal requires that another module sees the API of open, and none of that of hidden.
func checkInternal(t *testing.T, hidden, open kotlinProject) {
	uses := []string{"SubAgent.ONE", `HandoffException("")`, `readSkillRules("")`, `readSkills("")`}
	sources := testkit.Tree{}
	for name, p := range map[string]kotlinProject{"Hidden": hidden, "Open": open} {
		for i, use := range uses {
			sources[name+".kt"] += fmt.Sprintf("private val v%d: Any = %s.%s\n", i, strings.ReplaceAll(p.pkg, ".fun", ".`fun`"), use)
		}
	}
	out, _ := kotlinc(hidden.classes, sources.Write(t, t.TempDir()), "Hidden.kt", "Open.kt").CombinedOutput()
	for i := range uses {
		if !regexp.MustCompile(fmt.Sprintf(`Hidden.kt:%d:.*internal`, i+1)).Match(out) || strings.Contains(string(out), "Open.kt") {
			t.Errorf("%s must be refused in Hidden.kt alone:\n%s", uses[i], out)
		}
	}
}

var conditionLine = regexp.MustCompile(`(?m)^Condition for the next (rule|skill): .*\n\n`)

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
		got[0], _, _ = strings.Cut(got[0], ";")
		for i := range got {
			got[i] = conditionLine.ReplaceAllString(got[i], "")
		}
		if !slices.Equal(got, want) {
			t.Errorf("the %ss of the tiles differ:\n%.300q\nwant\n%.300q", kind, got, want)
		}
	}
}
