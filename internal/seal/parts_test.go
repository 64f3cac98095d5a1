package seal

import (
	"maps"
	"strings"
	"testing"
)

func block(intro string, agents ...string) string {
	text := Notice + "\n" + Blank + "\n" + intro + "\n"
	for _, agent := range agents {
		name, _, _ := strings.Cut(agent, " ")
		text += "\n# " + name + "\n" + PartMark(name) + "\n\n" + agent + "\n"
	}
	return text + "\n" + PartMark("") + "\nThe end.\n"
}

func TestAPartDependsOnNothingElse(t *testing.T) {
	_, base := ApplyParts("p", block("Intro.", "a one", "b two"))
	_, edited := ApplyParts("p", block("Intro.", "a ONE", "b two", "c three"))
	if edited.Header != base.Header || edited.Parts["b"] != base.Parts["b"] || edited.Parts["a"] == base.Parts["a"] {
		t.Errorf("after a changes and c comes, %v are %v", base, edited)
	}
	_, edited = ApplyParts("p", block("Other.", "a one", "b two"))
	if edited.Header == base.Header || !maps.Equal(edited.Parts, base.Parts) {
		t.Errorf("after the common text changes, %v are %v", base, edited)
	}
}

func TestEveryAddedLineBreaksASeal(t *testing.T) {
	sealed, digests := ApplyParts("p", block("Intro.", "a one", "b two"))
	found := CheckParts("p", strings.ReplaceAll(sealed, "\n", "\r\n"))
	if found.Header != digests.Header || len(found.Parts) != 2 {
		t.Fatalf("the sealed text has %v, want %v", found, digests)
	}
	if CheckParts("elsewhere", sealed).Header != "" {
		t.Error("a copy passes")
	}
	for at := range len(sealed) + 1 {
		if edited := sealed[:at] + "Mine.\n" + sealed[at:]; CheckParts("p", edited).Header != "" {
			t.Errorf("this passes:\n%s", edited)
		}
	}
}

func TestABlockWithoutPartsIsSealedAsAFileIs(t *testing.T) {
	text := Notice + "\n" + Blank + "\nText.\n"
	parts, digest := Apply("p", []string{text})
	if sealed, digests := ApplyParts("p", text); sealed != strings.Join(parts, "") || digests.Header != digest {
		t.Errorf("got %q, want %q", sealed, parts)
	}
}
