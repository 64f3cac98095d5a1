//go:build conformance

package conformance

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

var buildPackages = sync.OnceValues(func() (string, error) {
	dist := filepath.Join(os.Getenv("HOME"), "dist")
	cmd := compiler("..", "go", "run", "./packaging", "-host", "-gradle", dist)
	cmd.Env = append(cmd.Env, "PATH="+tool("gradle/conda/bin")+":"+os.Getenv("COMPILERS"), "GRADLE_USER_HOME="+tool("gradle/home"))
	if printed, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, printed)
	}
	return dist, nil
})

// packages returns a folder whose Maven repository has the program and the plugin.
func packages(t *testing.T) string {
	t.Helper()
	dist, err := buildPackages()
	testkit.Must(t, err)
	return dist
}

// gradleDaemon runs builds as a developer does: in one daemon that remembers the
// files, with the configuration cache. Its PATH has no skillgen and no Go.
type gradleDaemon struct{ bin, registry string }

func startGradle(t *testing.T) gradleDaemon {
	t.Helper()
	g := gradleDaemon{t.TempDir(), t.TempDir()}
	programs := succeed(t, compiler("", "bash", "-c", "type -P java git echo ls sed tr uname xargs"))
	for program := range strings.Lines(programs) {
		program = strings.TrimSpace(program)
		testkit.Must(t, os.Symlink(program, filepath.Join(g.bin, filepath.Base(program))))
	}
	t.Cleanup(func() { succeed(t, g.command(g.bin, "--stop")) })
	return g
}

func (g gradleDaemon) command(dir string, args ...string) *exec.Cmd {
	cmd := compiler(dir, tool("gradle/conda/bin/gradle"), "--offline", "--daemon", "--configuration-cache", "--gradle-user-home", tool("gradle/home"),
		"-Dorg.gradle.daemon.registry.base="+g.registry, "-Dorg.gradle.daemon.idletimeout=600000")
	cmd.Args, cmd.Env = append(cmd.Args, args...), append(cmd.Env, "PATH="+g.bin)
	return cmd
}

func (g gradleDaemon) passes(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return succeed(t, g.command(dir, args...))
}

func (g gradleDaemon) fails(t *testing.T, dir string, args ...string) string {
	t.Helper()
	printed, err := g.command(dir, args...).CombinedOutput()
	if err == nil {
		t.Fatalf("gradle %q passes:\n%.6000s", args, printed)
	}
	return string(printed)
}

// allUpToDate requires that a build configured nothing, and ran no task.
func allUpToDate(t *testing.T, printed string) {
	t.Helper()
	contains(t, printed, "Reusing configuration cache", ":skillgenCheck UP-TO-DATE", ":skillgen UP-TO-DATE")
	for _, ran := range regexp.MustCompile(`(?m)^> Task \S+$`).FindAllString(printed, -1) {
		t.Errorf("this is not up to date: %s", ran)
	}
}

// pluginProject has each kind of input. Its sources jar reads the generated Kotlin
// with no compiler, and skillgen waits for tasks of the user's.
func pluginProject(t *testing.T) testkit.Tree {
	t.Helper()
	repositories := fmt.Sprintf(" { repositories { maven { url = '%s/maven' } } }\n", packages(t))
	return testkit.Tree{
		"settings.gradle": "pluginManagement" + repositories + "dependencyResolutionManagement" + repositories + "rootProject.name = 'app'\n",
		"build.gradle": `plugins { id 'java'; id 'io.github.skillgen.skillgen' version '0.0.0' }
java.withSourcesJar()
sourceSets.main.java.srcDir 'src/main/kotlin'
tasks.register('compileTiles')
tasks.register('installTiles') { dependsOn 'compileTiles' }
tasks.named('skillgen') { dependsOn 'installTiles' }
skillgen {
    strict = project.hasProperty('strict')
    if (project.hasProperty('directory')) directory = file(project.directory)
    if (project.hasProperty('program')) program = file(project.program)
}
`,
		"skillgen.yaml": "adopt: .claude/agents\nagents:\n  desk: {description: Helps., rules: [./rules], tiles: [acme/cards]}\n" +
			"targets: {copilot: {}, codex: {}, koog: {embed: true, agents: [desk]}}\nbundle: .skillgen/tiles\n",
		"tessl.json":                             `{"dependencies": {"acme/cards": {"version": "1.0.0"}}}`,
		".tessl/tiles/acme/cards/tile.json":      `{"name": "acme/cards", "version": "1.0.0", "rules": {"cards": {"rules": "cards.md"}}}`,
		".tessl/tiles/acme/cards/cards.md":       "Hide card numbers.\n",
		"rules/tone.md":                          "Be brief.\n",
		".claude/agents/scribe.md":               "---\nname: scribe\ndescription: Writes.\n---\nWrite.\n",
		".claude/rules/style.md":                 "Use plain words.\n",
		".github/copilot-instructions.md":        "The user's own text.\n",
		"src/main/java/Main.java":                "class Main {}\n",
		"src/main/kotlin/handoff/HandWritten.kt": "package handoff\n",
	}
}

func TestGradlePlugin(t *testing.T) {
	parallel(t)
	const kotlin = "src/main/kotlin/handoff/SkillHandoff.kt"
	gradle, dir := startGradle(t), pluginProject(t).Write(t, t.TempDir())
	add := func(path, text string) {
		old, _ := os.ReadFile(filepath.Join(dir, path)) // It may be new.
		testkit.Tree{path: string(old) + text}.Write(t, dir)
	}
	remove := func(path string) { testkit.Must(t, os.Remove(filepath.Join(dir, path))) }

	contains(t, gradle.passes(t, dir, "assemble", "--warning-mode=fail"), "created  "+kotlin)
	gradle.passes(t, dir, "build")
	allUpToDate(t, gradle.passes(t, dir, "build"))

	// Each edit comes to tasks that are up to date, and must wake both.
	for _, c := range []struct {
		name string
		edit func()
	}{
		{"a local rule", func() { add("rules/tone.md", "Be kind.\n") }},
		{"a new file in a folder of rules", func() { add("rules/new.md", "Sign each reply.\n") }},
		{"what git ignores", func() { add(".gitignore", "new.md\n") }},
		{"a tile", func() { add(".tessl/tiles/acme/cards/cards.md", "And their dates.\n") }},
		{"an inherited file", func() { add(".claude/rules/style.md", "Use short ones.\n") }},
		{"the lock", func() { remove("skillgen.lock") }},
		{"the bundle", func() { remove(".skillgen/tiles/acme/cards/cards.md") }},
		{"an agent's file", func() { remove(".github/agents/desk.agent.md") }},
	} {
		c.edit()
		printed, _ := gradle.command(dir, "skillgenCheck", "skillgen", "--continue").CombinedOutput() // The outcomes say more than the status.
		if !bytes.Contains(printed, []byte(":skillgenCheck FAILED")) || !bytes.Contains(printed, []byte("> Task :skillgen\n")) {
			t.Errorf("after an edit to %s:\n%.6000s", c.name, printed)
		}
		skillgen(t, dir, 0, "check")
		gradle.passes(t, dir, "skillgenCheck") // Gradle never takes a task that failed last time to be up to date.
	}

	t.Run("the next task gets the new source", func(t *testing.T) {
		gradle.passes(t, dir, "assemble")
		add("rules/tone.md", "Say thanks.\n")
		gradle.passes(t, dir, "assemble")
		unpacked := t.TempDir()
		succeed(t, compiler(unpacked, "jar", "xf", filepath.Join(dir, "build/libs/app-sources.jar")))
		contains(t, readFile(t, unpacked, "handoff/SkillHandoff.kt"), "Say thanks.")
	})
	t.Run("a hand edit stays until --force", func(t *testing.T) {
		add(kotlin, "// Mine.\n")
		contains(t, gradle.fails(t, dir, "assemble"), "edited by hand", "--force")
		contains(t, readFile(t, dir, kotlin), "// Mine.")
		contains(t, gradle.passes(t, dir, "skillgen", "--force"), "changed  "+kotlin)
	})
	t.Run("cleaning removes only the generated Kotlin", func(t *testing.T) {
		gradle.passes(t, dir, "cleanSkillgen")
		contains(t, gradle.passes(t, dir, "clean", "assemble"), "> Task :skillgen\ncreated  "+kotlin+"\n\n")
		contains(t, readFile(t, dir, ".github/copilot-instructions.md"), "The user's own text.")
	})
	t.Run("a platform with no program", func(t *testing.T) {
		contains(t, gradle.fails(t, dir, "skillgen", "-Dos.arch=riscv64"), "there is no program for Linux on riscv64")
		contains(t, gradle.passes(t, dir, "skillgenCheck", "-Dos.arch=riscv64", "-Pprogram="+pinned("skillgen")), "up to date")
	})
	t.Run("a folder with no configuration", func(t *testing.T) {
		contains(t, gradle.fails(t, dir, "skillgen", "-Pdirectory=src"), "there is no skillgen.yaml in "+filepath.Join(dir, "src"))
	})
	t.Run("a warning", func(t *testing.T) {
		add("rules/tone.md", "See [more](new.md), which git ignores.\n")
		contains(t, gradle.passes(t, dir, "skillgen"), "[file-left-out]")
		contains(t, gradle.fails(t, dir, "skillgen", "-Pstrict"), "ended with status 2")
	})
}
