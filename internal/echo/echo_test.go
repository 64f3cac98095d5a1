package echo_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/echo"
	"github.com/skillgen/skillgen/internal/testkit"
)

const rulesHash, skillHash = "ab12cd34", "0123abcd"

var (
	receipts = []string{testkit.EchoRules + "@" + rulesHash, testkit.EchoSkill + "@" + skillHash}
	right    = "SKILLS_ECHO: " + strings.Join(receipts, ", ")
)

func TestVectors(t *testing.T) {
	for _, v := range testkit.Echoes(rulesHash, skillHash) {
		got := echo.Check(receipts, v.Reply)
		if faults := strings.Join(got.Faults, "; "); faults != v.Faults {
			t.Errorf("%s: got the faults %q, want %q", v.Name, faults, v.Faults)
		}
		for kind, ids := range map[string][]string{"missing": got.Missing, "stale": got.Stale, "unexpected": got.Unexpected} {
			if !slices.Equal(ids, v.IDs(kind)) {
				t.Errorf("%s: got %s %q, want %q", v.Name, kind, ids, v.IDs(kind))
			}
		}
		if stripped := echo.Strip(receipts, v.Reply); stripped != v.Stripped {
			t.Errorf("%s: stripped to %q, want %q", v.Name, stripped, v.Stripped)
		}
	}
}

func TestIDsThatHoldTheRulesWords(t *testing.T) {
	for _, id := range []string{"skills_echo/a", "a/skillsecho", "a/skills_missing/b", "1.a/b", "_/odd", "and/rules"} {
		own := []string{id + "@12345678", "z/z@12345678"}
		list := strings.Join(own, ", ")
		if v := echo.Check(own, "SKILLS_ECHO: "+list); v.Faults != nil {
			t.Errorf("%s: %q", id, v.Faults)
		}
		if v := echo.Check(own, list); !v.NoEcho {
			t.Errorf("%s serves as a marker", id)
		}
		if got := echo.Strip(own, "SKILLS_ECHO: "+list+"\nDone."); got != "Done." {
			t.Errorf("%s: stripped to %q", id, got)
		}
	}
}

// In quadratic time this test would not end.
func TestLoopingReplies(t *testing.T) {
	for _, reply := range testkit.LoopingReplies(receipts[0]) {
		reply += "\n\nDone.\n\n" + right
		if v := echo.Check(receipts, reply); v.Faults != nil {
			t.Errorf("%.40q: %.200q", reply, v.Faults)
		}
		if strings.HasSuffix(echo.Strip(receipts, reply), right) {
			t.Errorf("%.40q keeps its echo", reply)
		}
	}
}

func TestMemoryStaysNearTheInput(t *testing.T) {
	reply := right + strings.Repeat("\nA Line of the Report, with a \\n in it.", 100_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	echo.Check(receipts, reply)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(len(reply))*3/2 {
		t.Errorf("allocated %d bytes for a reply of %d", used, len(reply))
	}
}

func TestAVerdictIsBounded(t *testing.T) {
	var reply strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&reply, ", a/%d@12345678", i)
	}
	if n := len(echo.Check(receipts, right+reply.String()).Unexpected); n == 0 || n > 1000 {
		t.Errorf("%d unexpected IDs", n)
	}
}

var (
	releasedMarker  = regexp.MustCompile(`skills_echo([a-z0-9._/-]*skills_echo)?`)
	releasedReceipt = regexp.MustCompile(`^[^\pL\pN]*([a-z0-9][a-z0-9._/-]*@[0-9a-f]{8})([^a-z0-9]|$)`)
)

// passedBefore is the rule of the release a14cbb7: the last run of receipts after the marker.
func passedBefore(reply string) bool {
	var last []string
	rest := strings.NewReplacer(`\n`, " ", `\r`, " ", `\t`, " ").Replace(strings.ToLower(reply))
	for strings.Contains(rest, "skills_echo") {
		rest = rest[releasedMarker.FindStringIndex(rest)[1]:]
		var run []string
		for m := releasedReceipt.FindStringSubmatchIndex(rest); m != nil; m = releasedReceipt.FindStringSubmatchIndex(rest) {
			run = append(run, rest[m[2]:m[3]])
			rest = rest[m[3]:]
		}
		if run != nil {
			last = run
		}
	}
	slices.Sort(last)
	return slices.Equal(slices.Compact(last), slices.Sorted(slices.Values(receipts)))
}

func FuzzEcho(f *testing.F) {
	for _, v := range testkit.Echoes(rulesHash, skillHash) {
		f.Add(v.Reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		v := echo.Check(receipts, reply)
		if strings.Contains(strings.Join(v.Faults, ""), "@") {
			t.Errorf("the faults %q show a hash", v.Faults)
		}
		if stripped := echo.Strip(receipts, reply); json.Valid([]byte(reply)) && !json.Valid([]byte(stripped)) {
			t.Errorf("no longer JSON: %q", stripped)
		}
		if strings.Contains(strings.ToLower(reply), "missing") {
			return
		}
		if passedBefore(reply) && len(v.Missing) > 0 {
			t.Errorf("it passed before, and now has the faults %q", v.Faults)
		}
		for _, whole := range []string{right + "\n\nDone.\n" + reply, reply + "\n\nDone.\n" + right} {
			if v := echo.Check(receipts, whole); v.Faults != nil {
				t.Errorf("%q fails: %q", whole, v.Faults)
			}
		}
	})
}
