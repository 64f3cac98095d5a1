package handoff_test

import (
	"errors"
	"fmt"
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
