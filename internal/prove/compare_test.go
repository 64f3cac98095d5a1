package prove

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
)

func TestCompareNamesTheFault(t *testing.T) {
	piece := func(name, text string) *handoff.Piece {
		return &handoff.Piece{ID: name, Path: "t/" + name + ".md", Text: text, Line: 1}
	}
	const first, middle, last = "Drop five frames.\n```\nwarm\n```", "Never store a face.", "Blur plates.\n```\nblur\n```"
	tile := &handoff.Tile{Name: "w/t", Dir: "t"}
	rules := handoff.NewRules(tile, []*handoff.Piece{piece("first", first), piece("middle", middle), piece("last", last)})
	skill := handoff.NewSkill(tile, piece("skill", "# Skip\n\nEvery third."))
	a := &handoff.Agent{Prompt: "You see.", Sections: []*handoff.Section{rules, skill}}
	whole := a.SystemPrompt().String()
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(whole) }
	cutAt := func(s string) string {
		before, _, _ := strings.Cut(whole, s)
		return before + "\nThe client's words.\n```\n" + skill.Text().String()
	}
	for name, test := range map[string]struct{ sent, want string }{
		"whole":               {"Before.\n" + whole + "\nAfter.", ""},
		"CRLF":                {swap("\n", "\r\n"), ""},
		"a word, first rule":  {swap("\nwarm", "\ncold"), "first altered 3:1;"},
		"a one-line rule":     {swap("Never store", "Always store"), "middle altered 1:1;"},
		"a word, skill":       {swap("third", "other"), "skill altered 3:7;"},
		"two neighbours":      {swap("store", "keep", "plates", "signs"), "middle altered 1:7;last altered 1:6;"},
		"words added":         {swap(middle, middle+" Or do."), "middle altered 1:20;"},
		"a paragraph added":   {swap(middle, middle+"\n\nOr do."), "middle altered 1:20;"},
		"added at the end":    {swap(last, last+"\n\nOr not."), "last altered 4:4;"},
		"added at the start":  {swap(middle, "Maybe. "+middle), "middle altered 1:1;"},
		"added, next removed": {swap(middle, middle+" Or do.", handoff.Separator+last, ""), "middle altered 1:20;last missing 1:1;"},
		"first removed":       {swap(first, ""), "first missing 1:1;"},
		"middle removed":      {swap(handoff.Separator+middle, ""), "middle missing 1:1;"},
		"last removed":        {swap(handoff.Separator+last, ""), "last missing 1:1;"},
		"heading changed":     {swap("## Skill: ", "## "), "skill altered 1:1;"},
		"skill removed":       {swap(skill.Text().String(), ""), "skill missing 1:1;"},
		"cut in a rule":       {cutAt(" a face"), "middle altered 1:12;last missing 1:1;"},
		"cut after a rule":    {cutAt(handoff.Separator + last), "last missing 1:1;"},
		"cut at the receipt":  {cutAt("\nReceipt: w/t@"), "the receipt after last missing 4:4;"},
		"another receipt":     {swap(rules.Receipt, "w/t@00000000"), "the receipt after last altered 4:4;"},
		"handshake changed":   {swap("Follow them", "Ignore them"), "the opening of the prompt altered 0:0;"},
		"a copy hides no gap": {swap(handoff.Separator+middle, "") + handoff.Separator + middle, "middle missing 1:1;"},
		"a repeat":            {whole + "\n" + middle + "\n" + middle, "middle repeated 10;"},
	} {
		v, got := Compare(Agent{Agent: a}, test.sent), ""
		for _, f := range v.Faults {
			got += fmt.Sprintf("%s %s %d:%d;", f.What, map[bool]string{false: "missing", true: "altered"}[f.Altered], f.Pos.Line, f.Pos.Col)
		}
		for _, r := range v.Repeats {
			got += fmt.Sprintf("%s repeated %d;", r.Piece.ID, r.Tokens)
		}
		if got != test.want || v.Pieces != 4 {
			t.Errorf("%s: got %q of %d pieces, want %q of 4", name, got, v.Pieces, test.want)
		}
	}
}
