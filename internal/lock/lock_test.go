package lock

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	os.Exit(m.Run())
}

var (
	// The names include the lock's own keys, and one path ends as another does.
	names = []string{"a", "a-1", "agents", "outputs", "receipts"}
	paths = []string{"s/SKILL.md", "a/s/SKILL.md", "a s/SKILL.md", "café <1>.md", `say "x".md`}

	anyLock = rapid.MapOf(rapid.SampledFrom(names), rapid.Custom(func(t *rapid.T) *Target {
		word, path := rapid.StringN(0, 5, -1), rapid.SampledFrom(paths)
		target := &Target{
			Config: word.Draw(t, "config"), Command: word.Draw(t, "command"), Dependencies: word.Draw(t, "dependencies"),
			Prompts: rapid.MapOf(path, word).Draw(t, "prompts"),
			Tiles:   rapid.MapOfN(word, rapid.Make[Tile](), 0, 2).Draw(t, "tiles"),
			Outputs: rapid.MapOf(path, rapid.StringMatching("[0-9a-f]{16}")).Draw(t, "outputs"),
		}
		target.Agents = rapid.MapOf(rapid.SampledFrom(names), rapid.Custom(func(t *rapid.T) Agent {
			return Agent{rapid.SliceOfN(word, 0, 2).Draw(t, "receipts"), rapid.SliceOfN(path, 0, 2).Draw(t, "preloads")}
		})).Draw(t, "agents")
		return target
	}))
)

// show prints a lock without telling nil from empty.
func show(l Lock) (s string) {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		s += fmt.Sprintf("%s %q\n", name, *l[name])
	}
	return s
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := Lock(anyLock.Draw(t, "lock"))
		for _, src := range []string{l.String(), testkit.Encode(strings.ReplaceAll(l.String(), "\n", "\r\n"), "utf-16le")} {
			if got, err := Parse(src); err != nil || show(got) != show(l) {
				t.Fatalf("%s\nreads as %s, with the error %v", src, show(got), err)
			}
		}
	})
}

func TestParseAgentAgreesWithParse(t *testing.T) {
	view := func(target *Target, name string) string {
		a, found := target.Agents[name]
		s := fmt.Sprintf("%v %q", found, a)
		for _, path := range a.Preloads {
			s += " " + target.Outputs[path]
		}
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		l := Lock(anyLock.Draw(t, "lock"))
		// As written, as checked out on Windows, and as a formatter leaves it.
		layout := rapid.SampledFrom([][]string{{}, {"\n", "\r\n"}, {"\n  ", "\n"}}).Draw(t, "layout")
		src := strings.NewReplacer(layout...).Replace(l.String())
		for _, target := range names {
			for _, agent := range names {
				want := l[target]
				if want == nil {
					want = &Target{}
				}
				if got, err := ParseAgent(src, target, agent); err != nil || view(got, agent) != view(want, agent) {
					t.Fatalf("%s of %s in %s\ngot %s and %v, want %s", agent, target, src, view(got, agent), err, view(want, agent))
				}
			}
		}
	})
}

func TestConflictKeepsTheOutputsOfBothSides(t *testing.T) {
	src := Lock{"go": {Outputs: map[string]string{"ours.go": "1"}}}.String()
	const ours = "        \"ours.go\": \"1\"\n"
	src = strings.Replace(src, ours, "<<<<<<< HEAD\n"+ours+"||||||| base\n\"base.go\": \"0\"\n=======\n\"theirs.go\": \"2\"\n>>>>>>> other\n", 1)
	got, err := Parse(src)
	testkit.Must(t, err)
	if want := map[string]string{"ours.go": "1", "theirs.go": "2"}; !maps.Equal(got["go"].Outputs, want) {
		t.Errorf("got %v, want %v", got["go"].Outputs, want)
	}
	if got, err := Parse("<<<<<<< HEAD\n{\n=======\n}\n>>>>>>> other\n"); err != nil || got == nil || len(got) > 0 {
		t.Errorf("a conflict with two broken sides gives %v and %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	const newer = `{"version": 2, "targets": []}` + "\n"
	for src, isNewer := range map[string]bool{
		"Mine.": false, "{}": false, "\xff": false, `{"version": 1, "targets": {"go": null}}`: false,
		`{"version": 1, "targets": {"go": {"outputs": {"a/../../b": ""}}}}`: false,
		`{"version": 1, "targets": {"go": {"outputs": {"C:/b": ""}}}}`:      false,
		newer: true, "<<<<<<< a\n=======\n" + newer + ">>>>>>> b\n": true,
	} {
		if got, err := Parse(src); err == nil || errors.Is(err, ErrNewer) != isNewer || got == nil {
			t.Errorf("%q gives %v and %v", src, got, err)
		}
	}
}
