package preload

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
)

func skill(id, text string) *handoff.Section {
	return handoff.NewSkill(&handoff.Tile{Name: "acme/t", Dir: "t"}, &handoff.Piece{ID: id, Path: "t/SKILL.md", Text: text})
}

func TestNames(t *testing.T) {
	long := strings.Repeat("long-", 20)
	ids := []string{"a/x/fade", "a/x/lint", "a/y/lint", "b/y/lint", "a/z/x-lint", "a/x/my_skill", "a/x/my.skill", "a/x/" + long + "1", "a/x/" + long + "2", "a/x/--"}
	var sections []*handoff.Section
	for _, id := range ids {
		sections = append(sections, skill(id, "Text."))
	}
	got := names("handoff-", sections)
	if want := []string{"handoff-fade", "handoff-a-x-lint", "handoff-a-y-lint", "handoff-b-y-lint"}; !slices.Equal(got[:4], want) {
		t.Errorf("got %q, want %q", got[:4], want)
	}
	for i, name := range got {
		if !regexp.MustCompile(`^handoff(-[a-z0-9]+)+$`).MatchString(name) || len(name) > 64 || slices.Index(got, name) != i {
			t.Errorf("%s: the folder %q is invalid or taken", ids[i], name)
		}
	}
}

func TestPackKeepsOrderWithinTheLimit(t *testing.T) {
	var sections []*handoff.Section
	for i, size := range []int{400_000, 400_000, MaxText, 400_000, 10} {
		sections = append(sections, skill(fmt.Sprint("a/x/s", i), strings.Repeat("x", size)))
	}
	packs := Library{Dir: "skills", Prefix: "handoff-"}.Pack(strings.Repeat("agent", 25), sections)
	if len(packs) != 2 || !slices.Equal(packs[0].Sections, sections[:2]) || !slices.Equal(packs[1].Sections, sections[3:]) {
		t.Fatalf("got %d packs, want the first two sections and then the last two", len(packs))
	}
	if packs[0].Name == packs[1].Name || len(packs[0].Name) > maxName {
		t.Errorf("the names %q and %q clash or are too long", packs[0].Name, packs[1].Name)
	}
}
