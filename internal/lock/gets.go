package lock

import (
	"strconv"
	"strings"
)

// Kind says how an agent gets a piece.
type Kind string

// The kinds.
const (
	Rule     Kind = "rule"
	Skill    Kind = "skill"
	OnDemand Kind = "on-demand"
)

// Piece is a rule or a skill as an agent gets it.
type Piece struct {
	Kind   Kind
	Name   string // The end of its ID.
	Digest string
	Tokens int // What it adds to the prompt.
}

// Gets is a list of pieces. It is one line of the lock, so that the lock stays short.
type Gets string

// NewGets returns the list of the pieces.
func NewGets(pieces []Piece) Gets {
	items := make([]string, len(pieces))
	for i, p := range pieces {
		items[i] = string(p.Kind) + " " + p.Name + " " + p.Digest + " " + strconv.Itoa(p.Tokens)
	}
	return Gets(strings.Join(items, ", "))
}

// Pieces is the reverse of [NewGets]. It passes over an item of another form.
func (g Gets) Pieces() (pieces []Piece) {
	for item := range strings.SplitSeq(string(g), ", ") {
		if words := strings.Fields(item); len(words) == 4 {
			tokens, _ := strconv.Atoi(words[3])
			pieces = append(pieces, Piece{Kind(words[0]), words[1], words[2], tokens})
		}
	}
	return pieces
}
