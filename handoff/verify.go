package handoff

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

const (
	echoMarker = "skills_echo"
	hashDigits = 8
)

// EchoError says how an echo differs from what the agent was given. It holds
// IDs and never hashes, so it can be shown to the agent.
type EchoError struct {
	NoEcho     bool     // The reply has no run of receipts at all.
	Missing    []string // Not echoed.
	Stale      []string // Echoed with another hash.
	Unexpected []string // Echoed, but not given to this agent.

	faults []string
}

func (e *EchoError) Error() string { return strings.Join(e.faults, "; ") }

func (e *EchoError) add(list *[]string, kind, id string) {
	*list, e.faults = append(*list, id), append(e.faults, kind+" "+id)
}

// Verify checks that reply echoes exactly the given receipts. If it does not,
// the error is an [*EchoError]. With no receipts, every reply passes.
//
// The echo is the last run of receipts that follows "skills_echo", in any
// letter case, with only punctuation and white space between them. So order,
// repeats, JSON and Markdown do not matter.
func Verify(receipts []string, reply string) error {
	if len(receipts) == 0 {
		return nil
	}
	echoed := lastRun(reply)
	e := &EchoError{NoEcho: len(echoed) == 0}
	if e.NoEcho {
		e.faults = []string{"no echo of receipts"}
	}
	hashes := map[string][]string{}
	for _, r := range echoed {
		hashes[r.id] = append(hashes[r.id], r.hash)
	}
	for _, receipt := range receipts {
		id, hash, _ := strings.Cut(receipt, "@")
		// Punctuation that opens an ID cannot be told from Markdown around it.
		key := strings.TrimLeft(id, "._/-")
		switch {
		case hashes[key] == nil:
			e.add(&e.Missing, "missing", id)
		case slices.ContainsFunc(hashes[key], func(h string) bool { return h != hash }):
			e.add(&e.Stale, "stale", id)
		}
		delete(hashes, key)
	}
	for _, id := range slices.Sorted(maps.Keys(hashes)) {
		e.add(&e.Unexpected, "unexpected", id)
	}
	if e.faults == nil {
		return nil
	}
	return e
}

type receipt struct{ id, hash string }

func lastRun(reply string) (last []receipt) {
	// JSON and Markdown escape with backslashes: \n, \/ and \_.
	rest := strings.NewReplacer(`\n`, " ", `\r`, " ", `\t`, " ", `\`, "").Replace(strings.ToLower(reply))
	for {
		var found bool
		if _, rest, found = strings.Cut(rest, echoMarker); !found {
			return last
		}
		// Of several markers in one word the last counts. Trying each would take quadratic time.
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, inID))]
		if i := strings.LastIndex(word, echoMarker); i >= 0 {
			rest = rest[i+len(echoMarker):]
		}
		var run []receipt
		for r, after, ok := cutReceipt(rest); ok; r, after, ok = cutReceipt(rest) {
			run, rest = append(run, r), after
		}
		if run != nil {
			last = run
		}
	}
}

// cutReceipt takes a receipt from the start of s, after any punctuation.
func cutReceipt(s string) (r receipt, rest string, ok bool) {
	s = strings.TrimLeftFunc(s, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsNumber(c) })
	rest = strings.TrimLeftFunc(s, inID)
	r.id = s[:len(s)-len(rest)]
	s, ok = strings.CutPrefix(rest, "@")
	rest = strings.TrimLeftFunc(s, isAlnum)
	r.hash = s[:len(s)-len(rest)]
	return r, rest, ok && len(r.hash) == hashDigits && strings.Trim(r.hash, "0123456789abcdef") == ""
}

func inID(c rune) bool { return isAlnum(c) || strings.ContainsRune("._/-", c) }
