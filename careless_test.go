package skillgen_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen"
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

// fixed is an outside generator that always gives the same output.
type fixed generators.Output

func (fixed) Target() generators.Target { return generators.Target{Name: "fixed"} }

func (f fixed) Generate(*handoff.Plan, generators.Options) generators.Output {
	return generators.Output(f)
}

func writes(path string, kind generators.Kind, content ...string) fixed {
	return fixed{Files: []generators.File{{Path: path, Kind: kind, Content: content}}}
}

func fixedProject(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	config := "targets: [fixed]\nagents:\n  reviewer: {description: Reviews., prompt: Review.}\n"
	if err := os.WriteFile(filepath.Join(dir, "skillgen.yaml"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

var header = generators.Header("<!-- ", " -->")

func TestCarelessGeneratorGetsAnError(t *testing.T) {
	for want, generator := range map[string]fixed{
		"a.md has no header":        writes("a.md", generators.Whole, "Text.\n"),
		"b.md has no header":        writes("b.md", generators.Block, "Text.\n"),
		"b.md has no last line end": writes("b.md", generators.Block, header, "Text."),
		"a.md is empty":             writes("a.md", generators.Whole),
		`"" is empty`:               writes("", generators.Whole, header),
		`"/a.md" is absolute`:       writes("/a.md", generators.Whole, header),
		"leaves the project":        writes("a/../../a.md", generators.Raw, "Text.\n"),
		"is that of the lock file":  writes("skillgen.lock", generators.Whole, header),
		"a Delivery lacks":          {Deliveries: []generators.Delivery{{Path: "a.md"}}},
	} {
		t.Run(want, func(t *testing.T) {
			dir := fixedProject(t)
			_, err := skillgen.Generate(dir, generator)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error is %v", err)
			}
			if entries, _ := os.ReadDir(dir); len(entries) != 1 {
				t.Errorf("the folder holds %v", entries)
			}
		})
	}
}

func TestUncleanPathIsCleaned(t *testing.T) {
	dir, generator := fixedProject(t), writes("./out//a.md", generators.Whole, header)
	done, err := skillgen.Generate(dir, generator)
	if err != nil || done.Created[0] != "out/a.md" {
		t.Fatalf("created %v, with the error %v", done.Created, err)
	}
	if _, err := skillgen.Check(dir, generator); err != nil {
		t.Error(err)
	}
}

func TestBareProblem(t *testing.T) {
	var generator fixed
	bare := generator.Problems.Errorf(handoff.Pos{}, "it cannot be done")
	_, err := skillgen.Generate(fixedProject(t), generator)
	if !errors.Is(err, bare) || err.Error() != "it cannot be done" {
		t.Errorf("the error is %q", err)
	}
	if bare.Code != "generator" {
		t.Errorf("the code is %q", bare.Code)
	}
}
