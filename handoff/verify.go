package handoff

import (
	"strings"

	"github.com/skillgen/skillgen/internal/echo"
)

const hashDigits = 8

// EchoError says how an echo differs from what the agent was given. It holds
// IDs and never hashes, so it can be shown to the agent.
type EchoError struct {
	NoEcho     bool     // No receipt follows a marker.
	Missing    []string // Not echoed, or named in skills_missing.
	Stale      []string // Echoed with another hash.
	Unexpected []string // Echoed, but not given to this agent.

	faults []string
}

func (e *EchoError) Error() string { return strings.Join(e.faults, "; ") }

// Verify checks that reply echoes exactly the given receipts. If it does not,
// the error is an [*EchoError]. With no receipts, every reply passes.
//
// The reply must give every receipt after a marker, which is "skills_echo",
// "skillsEcho" or "skills echo" in any letter case. Their order and dress do not
// matter, and neither does the report that follows. It fails if that echo also
// has a stale or foreign receipt, or if "skills_missing" names something.
func Verify(receipts []string, reply string) error {
	v := echo.Check(receipts, reply)
	if len(v.Faults) == 0 {
		return nil
	}
	return &EchoError{v.NoEcho, v.Missing, v.Stale, v.Unexpected, v.Faults}
}
