//go:build conformance

package compat

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/testkit"
)

const (
	module  = "github.com/skillgen/skillgen"
	apidiff = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5"
)

// breaks returns the incompatible changes from one API to another. Each is a
// file of testdata, or the module.
func breaks(t *testing.T, from, to string) string {
	t.Helper()
	var errs strings.Builder
	cmd := exec.Command("go", "run", apidiff, "-m", "-incompatible", from, to)
	cmd.Stderr = &errs
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("apidiff: %v\n%s", err, &errs)
	}
	return string(out)
}

func TestReleasedAPIsStand(t *testing.T) {
	releases, err := filepath.Glob(filepath.Join("testdata", "*.api"))
	testkit.Must(t, err)
	if len(releases) == 0 {
		t.Fatal("no released API to compare with")
	}
	for _, release := range releases {
		if found := breaks(t, release, module); found != "" {
			t.Errorf("incompatible with %s:\n%s", release, found)
		}
	}
}

// apidiff does not follow an alias into an internal package, so this uses all
// that Pos and Problems offered in a14cbb7.
func TestAliasedTypesStand(t *testing.T) {
	var problems generators.Problems
	pos := handoff.Pos{File: "a.md", Line: 2, Col: 3}
	warning := problems.Warnf(pos, "a %s", "warning").Hint("a %s", "remedy")
	if problems.Failed() || !warning.Warning || warning.Message != "a warning" || warning.Remedy != "a remedy" {
		t.Errorf("the warning is %+v", warning)
	}
	problems.Add(problems.Errorf(warning.Pos, "an error"))
	if got := problems[2].Error(); !problems.Failed() || got != pos.String()+": an error" {
		t.Errorf("the error is %q", got)
	}
}
