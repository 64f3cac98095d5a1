package handoff_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/testkit"
)

const rulesHash, skillHash = "ab12cd34", "0123abcd"

var receipts = []string{testkit.EchoRules + "@" + rulesHash, testkit.EchoSkill + "@" + skillHash}

func faults(reply string) string {
	if err := handoff.Verify(receipts, reply); err != nil {
		return err.Error()
	}
	return ""
}

func TestVerifyVectors(t *testing.T) {
	for _, v := range testkit.Echoes(rulesHash, skillHash) {
		if got := faults(v.Reply); got != v.Faults {
			t.Errorf("%s: got %q, want %q", v.Name, got, v.Faults)
		}
	}
}

func TestEchoErrorSortsTheFaults(t *testing.T) {
	e, _ := errors.AsType[*handoff.EchoError](handoff.Verify(receipts, "skills_echo acme/camera@00000000 a/b@11111111"))
	got := fmt.Sprint(e.NoEcho, e.Missing, e.Stale, e.Unexpected)
	if want := "false [acme/camera/frame_skip] [acme/camera] [a/b]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestVerifyWithoutReceiptsPassesAnything(t *testing.T) {
	testkit.Must(t, handoff.Verify(nil, "SKILLS_ECHO: a/b@12345678"))
}

// A model that loops can send this. In quadratic time the test would not end.
func TestVerifyAfterManyMarkers(t *testing.T) {
	if got := faults(strings.Repeat("skills_echo", 400_000) + ": " + strings.Join(receipts, " ")); got != "" {
		t.Error(got)
	}
}

var (
	nextMarker  = regexp.MustCompile(`skills_echo([a-z0-9._/-]*skills_echo)?`)
	nextReceipt = regexp.MustCompile(`^[^\pL\pN]*([a-z0-9][a-z0-9._/-]*@[0-9a-f]{8})([^a-z0-9]|$)`)
)

// slowRun is the rule for an echo, written a second way.
func slowRun(reply string) (last []string) {
	rest := strings.NewReplacer(`\n`, " ", `\r`, " ", `\t`, " ", `\`, "").Replace(strings.ToLower(reply))
	for strings.Contains(rest, "skills_echo") {
		rest = rest[nextMarker.FindStringIndex(rest)[1]:]
		var run []string
		for m := nextReceipt.FindStringSubmatchIndex(rest); m != nil; m = nextReceipt.FindStringSubmatchIndex(rest) {
			run, rest = append(run, rest[m[2]:m[3]]), rest[m[3]:]
		}
		if run != nil {
			last = run
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(last)))
}

func FuzzVerify(f *testing.F) {
	for _, v := range testkit.Echoes(rulesHash, skillHash) {
		f.Add(v.Reply)
	}
	f.Add("skills_echo.askills_echo-skills_echo: a@12345678")
	f.Fuzz(func(t *testing.T, reply string) {
		run := slowRun(reply)
		if got := faults(reply); (got == "") != slices.Equal(run, slices.Sorted(slices.Values(receipts))) || strings.Contains(got, "@") {
			t.Errorf("the echo is %q, and the faults are %q", run, got)
		}
		// An ID that is echoed with two hashes is stale whichever is expected.
		if err := handoff.Verify(run, reply); err != nil && !strings.Contains(err.Error(), "stale ") {
			t.Errorf("the reply fails against its own echo %q: %v", run, err)
		}
		if got := faults(reply + "\nDone.\nSKILLS_ECHO: " + strings.Join(receipts, ", ")); got != "" {
			t.Errorf("a right echo after the reply fails: %s", got)
		}
	})
}
