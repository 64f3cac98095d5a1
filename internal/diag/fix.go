package diag

import (
	"runtime"
	"sync"
	"weak"
)

// Fix is the one right answer to a finding about a user's files, or else the reason
// why there is none.
type Fix struct {
	// Summary says what it does, as in "put `description` in quotes".
	Summary string
	// Edits are all in one file, and do not overlap. Their text has LF line ends.
	Edits []Edit
	// From is a file or folder that moves to To, after the edits. Both may be "".
	From, To string
	// Refusal says why the answer that comes to mind is not for a program to give.
	// If it is set, no other field is.
	Refusal string
}

// fixes maps a weak.Pointer[Problem] to a func() *Fix. See details for why.
var fixes sync.Map

// Attach gives a problem a fix, unless either is nil, and returns the problem.
// A copy of the problem has no fix.
func Attach(p *Problem, fix *Fix) *Problem {
	if p == nil || fix == nil {
		return p
	}
	return AttachLater(p, func() *Fix { return fix })
}

// AttachLater is Attach for a fix that takes work to find, since most commands need none.
// find may return nil, and must not refer to the problem.
func AttachLater(p *Problem, find func() *Fix) *Problem {
	var key any = weak.Make(p)
	fixes.Store(key, sync.OnceValue(find))
	runtime.AddCleanup(p, fixes.Delete, key)
	return p
}

// FixOf returns the fix that a problem has been given, or nil.
func FixOf(p *Problem) *Fix {
	if find, found := fixes.Load(weak.Make(p)); found {
		return find.(func() *Fix)()
	}
	return nil
}
