package output

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/seal"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line can still choose another.
	_ = flag.Set("rapid.checks", "2000")
	os.Exit(m.Run())
}

type failer interface{ Fatalf(string, ...any) }

// edit is the outcome of one run on a shared file.
type edit struct {
	file    string
	exists  bool
	state   State
	problem *diag.Problem
}

// then runs with content, which is "" to take skillgen's part out.
func (e edit) then(content string) edit {
	a := &Artifact{File: generators.File{Path: "shared", Kind: generators.Block}, Target: "t"}
	if content != "" {
		a.Content = handoff.Text{content}
	}
	c := &Change{Artifact: a, Existed: e.exists, Old: e.file}
	if problem := c.block(); problem != nil || c.State == "" {
		return edit{e.file, e.exists, "", problem}
	}
	return edit{c.New.String(), c.New != nil, c.State, nil}
}

func (e edit) block(body string) edit {
	return e.then("<!-- " + seal.Notice + " " + seal.Blank + " -->\n" + body + "\n")
}

// checkBlock adds a block to a file that has none, updates it and removes it.
func checkBlock(t failer, user, below, body string) {
	added := edit{file: user, exists: true}.block("One.")
	if added.state != Missing || !strings.HasPrefix(added.file, user) {
		t.Fatalf("adding to %q gives %+v", user, added)
	}
	if removed := added.then(""); removed != (edit{user, true, Stale, nil}) {
		t.Fatalf("adding to %q and removing gives %+v", user, removed)
	}
	if !strings.HasSuffix(added.file, "\n") {
		below = "\n" + below
	}
	added.file += below
	updated := added.block("Two. " + body)
	if updated.state != Outdated || !strings.HasPrefix(updated.file, user) || !strings.HasSuffix(updated.file, below) ||
		!strings.Contains(strings.ReplaceAll(updated.file, "\r\n", "\n"), body) {
		t.Fatalf("updating %q gives %+v", added.file, updated)
	}
	if again := updated.block("Two. " + body); again.state != "" || again.problem != nil {
		t.Fatalf("a second run on %q gives %+v", updated.file, again)
	}
	if back := updated.block("One."); back.file != added.file {
		t.Fatalf("updating %q and back gives %+v", added.file, back)
	}
	if strings.Trim(below, "\n") == "" {
		return
	}
	if removed := updated.then(""); removed.state != Stale || !strings.HasPrefix(removed.file, user) ||
		!strings.HasSuffix(removed.file, strings.TrimPrefix(below, "\n")) || strings.Contains(removed.file, seal.Notice) {
		t.Fatalf("removing from %q gives %+v", updated.file, removed)
	}
}

func TestBlockKeepsTheUsersBytes(t *testing.T) {
	words := func(more ...string) *rapid.Generator[string] {
		parts := append([]string{"\n", "\n", " ", "\t", "text", "```", "~~~", "<!--", "-->", "é", "\uFEFF", "<<<<<<< a", "see " + generators.BlockEnd, seal.Blank}, more...)
		return rapid.Map(rapid.SliceOf(rapid.SampledFrom(parts)), func(parts []string) string { return strings.Join(parts, "") })
	}
	user := words("\r\n", "\r\n", "\r", "\xe9")
	rapid.Check(t, func(t *rapid.T) { checkBlock(t, user.Draw(t, "above"), user.Draw(t, "below"), words().Draw(t, "body")) })
}

func TestBlockInANewFileGoesWithTheFile(t *testing.T) {
	if got := (edit{}).block("One.").then(""); got.exists || got.state != Stale {
		t.Errorf("got %+v", got)
	}
}

func conflicted(ours, theirs string) string {
	return "<<<<<<< a\n" + ours + "||||||| base\n=======\n" + theirs + ">>>>>>> b\n"
}

func TestConflictAroundTheMarkers(t *testing.T) {
	const above = "Heading\n=======\n"
	one, two := edit{}.block("One.").file, edit{}.block("Two.").file
	if got := (edit{file: above + conflicted(one, two), exists: true}).block("One."); got != (edit{above + one, true, Conflicted, nil}) {
		t.Errorf("got %+v", got)
	}
	for _, theirs := range []string{"Mine.\n" + two, two + "Mine.\n", generators.BlockBegin + "\nMine.\n" + generators.BlockEnd + "\n"} {
		if got := (edit{file: conflicted(one, theirs), exists: true}).block("One."); got.problem == nil {
			t.Errorf("the user's text is lost: %+v", got)
		}
	}
}

func FuzzBlock(f *testing.F) {
	const pair = generators.BlockBegin + "\n" + generators.BlockEnd + "\n"
	own := edit{file: "Mine.\r\n", exists: true}.block("Old.").file
	for _, seed := range []string{"", "a", "a\r\nb\n", "\uFEFF" + pair, pair + pair, generators.BlockEnd, "```\n" + pair + "```\n", "```\n", own, own + "Below.", conflicted(own, own)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		s, problem := findBlock("shared", file)
		got := edit{file: file, exists: true}.block("New.")
		switch {
		case problem != nil:
			if got.problem == nil && (got.state != Conflicted || !strings.Contains(file, "<<<<<<<")) {
				t.Errorf("%v, and yet %+v", problem, got)
			}
		case !s.found && !strings.Contains(file, seal.Notice):
			checkBlock(t, file, "Below.\n", "Body.")
		case s.found:
			if !strings.HasPrefix(got.file, file[:s.innerFrom]) || !strings.HasSuffix(got.file, file[s.innerTo:]) {
				t.Errorf("text outside the block changed: %+v", got)
			}
			held := file[s.innerFrom:s.innerTo]
			if got.state == Outdated && seal.Check("shared", held) == "" || got.state == Missing && strings.TrimSpace(held) != "" {
				t.Errorf("%q would be replaced unasked", held)
			}
			if again := got.block("New."); again.state != "" || again.problem != nil {
				t.Errorf("a second run gives %+v", again)
			}
		}
	})
}
