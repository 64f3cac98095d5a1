//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// TestKoog builds the example with Gradle, and runs its fat jar in an empty
// folder. The samples are compiled into that jar too, since a build is slow.
func TestKoog(t *testing.T) {
	parallel(t)
	example := testkit.Read(t, filepath.Join("..", "examples", "koog"))
	const generated = "app/src/main/kotlin/desk/SkillHandoff.kt"
	gradle, dir := startGradle(t), besideDist(t, example)
	testkit.Must(t, os.Remove(filepath.Join(dir, generated)))
	trees, projects := samples(t), map[string]project{}
	for name, tree := range trees {
		projects[name] = addToApp(t, dir, name, tree)
	}

	gradle.passes(t, dir, "shadowJar")
	if readFile(t, dir, generated) != example[generated] {
		t.Error("the build does not generate the Kotlin that is committed")
	}
	jar := filepath.Join(t.TempDir(), "desk.jar")
	testkit.Must(t, os.Rename(filepath.Join(dir, "app/build/libs/desk.jar"), jar))
	java := func(t *testing.T, args ...string) string {
		t.Helper()
		return succeed(t, compiler(t.TempDir(), append([]string{"java", "-XX:TieredStopAtLevel=1"}, args...)...))
	}

	t.Run("the run that the manual shows", func(t *testing.T) {
		shown := regexp.MustCompile("(?s)\\$ java -jar [^\n]*\n(.*?)```").FindStringSubmatch(readFile(t, "..", "docs", "koog.md"))
		printed := regexp.MustCompile(`(?m)^kotlin-logging: .*\n`).ReplaceAllString(java(t, "-jar", jar), "")
		if printed != shown[1] {
			t.Errorf("it prints:\n%s", printed)
		}
	})
	for name, p := range projects {
		t.Run(name, func(t *testing.T) {
			prompts := t.TempDir()
			java(t, "-cp", jar, name+".ProbeKt", prompts)
			p.samePrompts(t, prompts)
			if name == "corpus" {
				ask(t, corpusFiles(t, trees[name]), func(folder string) { java(t, "-cp", jar, "corpus.Api", "bytes", folder) })
			}
		})
	}
	t.Run("a clone with a bundle and no tiles", func(t *testing.T) {
		dir := besideDist(t, example)
		testkit.Tree{"skillgen.yaml": example["skillgen.yaml"] + "bundle: .skillgen/tiles\n"}.Write(t, dir)
		skillgen(t, dir, 0)
		testkit.Must(t, os.RemoveAll(filepath.Join(dir, ".tessl")))

		contains(t, gradle.passes(t, dir, "build"), "> Task :skillgenCheck\n", "> Task :skillgen\n", "> Task :app:compileKotlin\n")
		allUpToDate(t, gradle.passes(t, dir, "build"))

		drifted := strings.Replace(readFile(t, dir, "skillgen.yaml"), "invoices and refunds", "receipts", 1)
		testkit.Tree{"skillgen.yaml": drifted}.Write(t, dir)
		contains(t, gradle.fails(t, dir, ":app:build"), "skillgenCheck FAILED", generated, "questions about receipts", "`gradle skillgen`")
	})
}

// besideDist writes the example where its build finds the Maven repository, as in a clone.
func besideDist(t *testing.T, example testkit.Tree) string {
	t.Helper()
	clone := t.TempDir()
	testkit.Must(t, os.Symlink(packages(t), filepath.Join(clone, "dist")))
	return example.Write(t, filepath.Join(clone, "examples", "koog"))
}

// addToApp generates a sample, and copies its Kotlin and two drivers into the example, in the package pkg.
func addToApp(t *testing.T, example, pkg string, tree testkit.Tree) project {
	t.Helper()
	p := generate(t, tree, object{"targets": object{"koog": object{"package": pkg, "out": "kotlin/SkillHandoff.kt", "embed": true, "files": true}}})
	kotlin := testkit.Read(t, filepath.Join(p.dir, "kotlin")).Write(t, filepath.Join(example, "app/src/main/kotlin", pkg))
	writeDriver(t, kotlin, "kotlin/Probe.kt", pkg)
	writeDriver(t, filepath.Join(example, "app/src/main/java", pkg), "kotlin/Api.java", pkg)
	return p
}
