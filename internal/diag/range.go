package diag

import (
	"runtime"
	"sync"
	"weak"
)

// Range is the text of a file from Start up to End, which is not part of it.
type Range struct{ Start, End Pos }

// Edit puts Text in place of a range.
type Edit struct {
	Range
	Text string
}

// Detail is the text that a problem is about, and the edits that carry out its
// remedy. They apply together, and do not overlap.
type Detail struct {
	Range
	Edits []Edit
}

// details maps a weak.Pointer[Problem] to its Detail. That is no field of Problem,
// because outside platforms may write a Problem as a literal with no keys.
var details sync.Map

// WithRange says that the problem reaches from its place up to end, and that the
// edits fix it. A copy of the problem has neither.
func (p *Problem) WithRange(end Pos, edits ...Edit) *Problem {
	var key any = weak.Make(p)
	details.Store(key, Detail{Range{p.Pos, end}, edits})
	runtime.AddCleanup(p, details.Delete, key)
	return p
}

// Detail returns what WithRange has set, unless the problem has moved since.
func (p *Problem) Detail() (Detail, bool) {
	if stored, ok := details.Load(weak.Make(p)); ok && stored.(Detail).Start == p.Pos {
		return stored.(Detail), true
	}
	return Detail{}, false
}
