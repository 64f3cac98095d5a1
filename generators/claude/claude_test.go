package claude

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

func skill(id, text string) *handoff.Section {
	return handoff.NewSkill(&handoff.Tile{Name: "acme/t", Dir: "t"}, &handoff.Piece{ID: id, Path: "t/SKILL.md", Text: text})
}

func TestWhatIsInlined(t *testing.T) {
	for text, inlined := range map[string]bool{
		"Use $ARGUMENTS.": true, "$$ then ${CLAUDE_SESSION_ID}": true, `Costs \$1`: true, "awk '{print $0}'": true,
		"Run !`date`.": true, "```!\ndate\n```": true,
		strings.Repeat("x", 1_000_000): true, strings.Repeat("x\n", 400_000): true, // The second, once it has CRLF.
		strings.Repeat("x", 900_000): false, "$HOME, ${name} and a last $": false, "Stop! `x`": false,
	} {
		if why := unfaithful(skill("acme/t/s", text)); (why != "") != inlined {
			t.Errorf("%.40q: got %q, want inlined = %v", text, why, inlined)
		}
	}
}

func TestFolders(t *testing.T) {
	long := strings.Repeat("long-", 20)
	ids := []string{"a/x/fade", "a/x/lint", "a/y/lint", "b/y/lint", "a/z/x-lint", "a/x/my_skill", "a/x/my.skill", "a/x/" + long + "1", "a/x/" + long + "2", "a/x/--"}
	var sections []*handoff.Section
	for _, id := range ids {
		sections = append(sections, skill(id, "Text."))
	}
	got := folders(sections)
	if want := []string{"handoff-fade", "handoff-a-x-lint", "handoff-a-y-lint", "handoff-b-y-lint"}; !slices.Equal(got[:4], want) {
		t.Errorf("got %q, want %q", got[:4], want)
	}
	for i, name := range got {
		if !regexp.MustCompile(`^handoff(-[a-z0-9]+)+$`).MatchString(name) || len(name) > 64 || slices.Index(got, name) != i {
			t.Errorf("%s: the folder %q is invalid or taken", ids[i], name)
		}
	}
}

func TestAskUserLint(t *testing.T) {
	for text, relies := range map[string]bool{
		"Ask with AskUserQuestion.": true, "If you are not sure, use the `AskUserQuestion` tool.": true,
		"Do not use `AskUserQuestion`.": false, "AskUserQuestion is unavailable here.": false,
	} {
		var problems generators.Problems
		if lint(skill("acme/t/s", text), &problems); (problems != nil) != relies {
			t.Errorf("%q: got %v, want a warning = %v", text, problems, relies)
		}
	}
}
