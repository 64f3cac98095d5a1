package diff

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// window is the most lines a side that are searched for the smallest diff, which
// takes quadratic time. A longer text is cut up first, so its diff may be larger
// than it need be.
const window = 200

// line stands for a line that both texts have. No other can stay.
type line struct {
	id    int32 // Equal lines have the same.
	index int32 // In its text.
}

// matcher collects the changes between the lines that stay, from first to last.
type matcher struct {
	changes      []change
	nextA, nextB int // The lines after the last pair that stays.
}

func findChanges(a, b []string) []change {
	head, tail := commonEnds(a, b, func(x, y string) bool { return x == y })
	a, b = a[:len(a)-tail], b[:len(b)-tail]
	sharedA, sharedB, ids := sharedLines(a, b, head)
	m := &matcher{nextA: head, nextB: head}
	if max(len(sharedA), len(sharedB)) > window {
		m.matchAroundAnchors(sharedA, sharedB, ids)
	} else {
		m.matchWindows(sharedA, sharedB)
	}
	m.keep(len(a), len(b))
	return m.changes
}

// commonEnds counts the equal items at the start of a and b, and then at the end.
func commonEnds[T any](a, b []T, equal func(x, y T) bool) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && equal(a[head], b[head]) {
		head++
	}
	for head+tail < shorter && equal(a[len(a)-1-tail], b[len(b)-1-tail]) {
		tail++
	}
	return head, tail
}

// sharedLines numbers the lines from start on, with IDs below ids.
func sharedLines(a, b []string, start int) (sharedA, sharedB []line, ids int) {
	sharedA, sharedB = make([]line, 0, len(a)-start), make([]line, 0, len(b)-start)
	idOf := make(map[string]int32, min(len(a)-start, 1<<16))
	for i := start; i < len(a); i++ {
		id, known := idOf[a[i]]
		if !known {
			id = int32(len(idOf))
			idOf[a[i]] = id
		}
		sharedA = append(sharedA, line{id, int32(i)})
	}
	inB := make([]bool, len(idOf))
	for i := start; i < len(b); i++ {
		if id, known := idOf[b[i]]; known {
			inB[id] = true
			sharedB = append(sharedB, line{id, int32(i)})
		}
	}
	return slices.DeleteFunc(sharedA, func(l line) bool { return !inB[l.id] }), sharedB, len(idOf)
}

// keep records that line i of the old text stays, as line j of the new one.
func (m *matcher) keep(i, j int) {
	if i > m.nextA || j > m.nextB {
		m.changes = append(m.changes, change{span{m.nextA, i}, span{m.nextB, j}})
	}
	m.nextA, m.nextB = i+1, j+1
}

func (m *matcher) keepAll(a, b []line) {
	for i := range a {
		m.keep(int(a[i].index), int(b[i].index))
	}
}

// matchAroundAnchors keeps the longest run of lines that each text has just once
// and in the same order, as patience diff does, and then matches the gaps.
func (m *matcher) matchAroundAnchors(a, b []line, ids int) {
	countA, countB, placeInB := make([]int32, ids), make([]int32, ids), make([]int, ids)
	for _, l := range a {
		countA[l.id]++
	}
	for j, l := range b {
		countB[l.id]++
		placeInB[l.id] = j
	}
	var candidates []anchor
	for i, l := range a {
		if countA[l.id] == 1 && countB[l.id] == 1 {
			candidates = append(candidates, anchor{i, placeInB[l.id]})
		}
	}
	i, j := 0, 0
	for _, next := range longestAscending(candidates) {
		m.matchWindows(a[i:next.a], b[j:next.b])
		m.keep(int(a[next.a].index), int(b[next.b].index))
		i, j = next.a+1, next.b+1
	}
	m.matchWindows(a[i:], b[j:])
}

// anchor is the place of one line among the shared lines of each text.
type anchor struct{ a, b int }

// longestAscending returns the most anchors, in order, whose b ascends too.
func longestAscending(anchors []anchor) []anchor {
	var ends []int // For each length, the anchor that ends the best run of it.
	previous := make([]int, len(anchors))
	for i, next := range anchors {
		n := sort.Search(len(ends), func(k int) bool { return anchors[ends[k]].b > next.b })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = i
	}
	run := make([]anchor, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = anchors[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}

// matchWindows cuts both sides into as many windows, and matches each pair.
func (m *matcher) matchWindows(a, b []line) {
	head, tail := commonEnds(a, b, func(x, y line) bool { return x.id == y.id })
	m.keepAll(a[:head], b[:head])
	restA, restB := a[head:len(a)-tail], b[head:len(b)-tail]
	for n := (max(len(restA), len(restB)) + window - 1) / window; n > 0; n-- {
		i, j := len(restA)/n, len(restB)/n
		if i > 0 && j > 0 {
			m.matchExactly(restA[:i], restB[:j])
		}
		restA, restB = restA[i:], restB[j:]
	}
	m.keepAll(a[len(a)-tail:], b[len(b)-tail:])
}

// matchExactly gives go-diff each line as one rune.
func (m *matcher) matchExactly(a, b []line) {
	runeOf := map[int32]rune{}
	encode := func(lines []line) []rune {
		runes := make([]rune, len(lines))
		for i, l := range lines {
			if runeOf[l.id] == 0 {
				runeOf[l.id] = rune(len(runeOf) + 1)
			}
			runes[i] = runeOf[l.id]
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // A timeout would make the output vary.
	for _, d := range differ.DiffMainRunes(encode(a), encode(b), false) {
		n := utf8.RuneCountInString(d.Text)
		switch d.Type {
		case diffmatchpatch.DiffEqual:
			m.keepAll(a[:n], b[:n])
			a, b = a[n:], b[n:]
		case diffmatchpatch.DiffDelete:
			a = a[n:]
		case diffmatchpatch.DiffInsert:
			b = b[n:]
		}
	}
}
