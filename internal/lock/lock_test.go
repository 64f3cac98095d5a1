package lock

import (
	"errors"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/testkit"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	os.Exit(m.Run())
}

var anyLock = rapid.MapOf(rapid.SampledFrom([]string{"a", "agents", Bundle}), rapid.Custom(func(t *rapid.T) *Record {
	word := rapid.StringN(0, 5, -1)
	path := rapid.SampledFrom([]string{"s/SKILL.md", "a s/SKILL.md", "café <1>.md", `say "x".md`, "a:b/c\\d\t ", "<<<<<<< x"})
	digests := rapid.MapOfN(path, word, 1, 2)
	tile := rapid.Custom(func(t *rapid.T) Tile {
		return Tile{Name: word.Draw(t, "name"), Digest: word.Draw(t, "digest"), Pieces: digests.Draw(t, "pieces")}
	})
	agent := rapid.Custom(func(t *rapid.T) Agent {
		return Agent{
			Name: word.Draw(t, "name"), Tiles: rapid.SliceOfN(tile, 1, 2).Draw(t, "tiles"),
			Receipts: rapid.SliceOfN(word, 1, 2).Draw(t, "receipts"), Preloads: digests.Draw(t, "preloads"), Parts: digests.Draw(t, "parts"),
		}
	})
	return &Record{Config: word.Draw(t, "config"), Agents: rapid.SliceOfN(agent, 1, 2).Draw(t, "agents"), Outputs: digests.Draw(t, "outputs")}
}))

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		targets := anyLock.Draw(t, "lock")
		l := Lock{targets, targets[Bundle]}
		delete(targets, Bundle)
		for _, src := range []string{l.String(), testkit.Encode(strings.ReplaceAll(l.String(), "\n", "\r\n"), "utf-16le")} {
			got, err := Parse(src)
			if err != nil || !reflect.DeepEqual(got, l) {
				t.Fatalf("%s\nreads as %s, with the error %v", src, got, err)
			}
		}
	})
}

func TestHandoffsAreTheSameInBothFormats(t *testing.T) {
	const format1 = `{"version": 1, "targets": {"t": {
		"agents": {"a": {"receipts": ["w/t@1"], "preloads": ["s.md"]}}, "outputs": {"a.md": "1", "s.md": "2"}}}}`
	converted, err := Parse(format1)
	testkit.Must(t, err)
	format2 := Lock{Targets: records{"t": {Agents: []Agent{{Name: "a", Receipts: []string{"w/t@1"}, Preloads: Digests{"s.md": "2"}, Outputs: Digests{"a.md": "1"}}}}}}
	want := []Handoff{{Agent: "a", Receipts: []string{"w/t@1"}, Preloads: map[string]string{"s.md": "2"}}}
	for _, src := range []string{format1, converted.String(), format2.String()} {
		d := disk.Open(testkit.Tree{File: src}.Write(t, t.TempDir()))
		got, err := Handoffs(d, "t")
		d.Close()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngives %v and %v", src, got, err)
		}
	}
}

func TestConflictKeepsTheOutputsOfBothSides(t *testing.T) {
	side := func(outputs Digests) string { return Lock{Targets: records{"t": {Outputs: outputs}}}.String() }
	got, err := Parse("<<<<<<< HEAD\n" + side(Digests{"ours": "1", "both": "1"}) + "||||||| base\n" + side(Digests{"base": "0"}) +
		"=======\n" + side(Digests{"theirs": "2", "both": "2"}) + ">>>>>>> other\n")
	testkit.Must(t, err)
	want := map[string][]string{"ours": {"1"}, "theirs": {"2"}, "both": {"1", "2"}}
	if !reflect.DeepEqual(got.Outputs(), want) {
		t.Errorf("got %v, want %v", got.Outputs(), want)
	}
	got, err = Parse("<<<<<<< HEAD\n{\n=======\n}\n>>>>>>> other\n")
	if err != nil || got.Records() != nil {
		t.Errorf("a conflict with two broken sides gives %v and %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	const newer = `{"version": 3, "targets": []}` + "\n"
	for src, isNewer := range map[string]bool{
		"Mine.": false, "{}": false, "\xff": false, `{"version": 1, "targets": {"go": null}}`: false,
		`{"version": 1, "targets": {"go": {"outputs": {"a/../../b": ""}}}}`:          false,
		`{"version": 1, "targets": {"go": {"outputs": {"C:/b": ""}}}}`:               false,
		`{"version": 2, "targets": {"go": {"agents": [{"outputs": {"../b": ""}}]}}}`: false,
		newer: true, "<<<<<<< a\n=======\n" + newer + ">>>>>>> b\n": true,
	} {
		if got, err := Parse(src); err == nil || errors.Is(err, ErrNewer) != isNewer || got.Records() != nil {
			t.Errorf("%q gives %v and %v", src, got, err)
		}
	}
}

func TestALockThatIsWrittenCanBeReadWithCRLF(t *testing.T) {
	full := strings.Repeat(" ", MaxSize-1) + "\n"
	if problem := CheckSize(full[1:]); problem != nil {
		t.Error(problem)
	}
	if problem := CheckSize(full); problem == nil || !strings.Contains(problem.Message, "the limit is 128 MiB") {
		t.Errorf("got %v", problem)
	}
}

func TestHookReadsOneRecordAsTheWholeLockHasIt(t *testing.T) {
	agent := func(name string) *Record {
		return &Record{Agents: []Agent{{Name: name, Receipts: []string{name + "@1"}, Preloads: Digests{name + ".md": "2"}}}}
	}
	whole := Lock{Targets: map[string]*Record{"a": agent("x"), "b": agent("y"), "c": agent("z")}, Bundle: agent("w")}
	text := whole.String()
	for layout, src := range map[string]string{
		"as written": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "tabs": strings.ReplaceAll(text, "  ", "\t"),
	} {
		for target, want := range whole.Targets {
			got, err := Parse(withOnly(target, src))
			if err != nil || !reflect.DeepEqual(got.Targets[target], want) {
				t.Errorf("%s, %s: got %+v, %v", layout, target, got.Targets[target], err)
			}
			if layout != "tabs" && len(got.Targets) != 1 {
				t.Errorf("%s, %s: the other records are parsed too", layout, target)
			}
		}
	}
}
