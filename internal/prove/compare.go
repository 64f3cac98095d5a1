package prove

import (
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/text"
)

// Fault is something that did not arrive as planned.
type Fault struct {
	What    string      // A piece's ID, or words for another part of the prompt.
	Altered bool        // Some of it arrived. Otherwise it is missing.
	Pos     handoff.Pos // The piece's first line that differs.
}

// Repeat is a piece that also arrived by another route.
type Repeat struct {
	Piece  *handoff.Piece
	Tokens int // What the further copies cost at each spawn.
}

// Compare holds all that an agent was sent against the plan.
//
// A piece counts only in its place, after its own section's heading. So a copy
// that comes by another route cannot hide a broken handoff.
func Compare(a *handoff.Agent, sent string) Verdict {
	sent = text.LF(sent) // The files may be checked out with CRLF.
	planned := a.SystemPrompt().String()
	var v Verdict
	for _, s := range a.Sections {
		v.Pieces += len(s.Pieces)
		if !strings.Contains(sent, s.Text().String()) {
			v.Faults = append(v.Faults, sectionFaults(s, sent)...)
			continue
		}
		for _, piece := range s.Pieces {
			if extra := strings.Count(sent, piece.Text) - strings.Count(planned, piece.Text); extra > 0 {
				v.Repeats = append(v.Repeats, Repeat{piece, extra * handoff.Text{piece.Text}.Tokens()})
			}
		}
	}
	if preamble := a.Preamble(); !strings.Contains(sent, preamble) {
		first, _, _ := strings.Cut(preamble, "\n")
		v.Faults = append(v.Faults, Fault{"the prompt's opening, with the handshake,", strings.Contains(sent, first), a.Pos})
	}
	return v
}

func sectionFaults(s *handoff.Section, sent string) (faults []Fault) {
	heading, _, _ := strings.Cut(s.Leads[0], "\n")
	region := ""
	if at := strings.LastIndex(sent, heading+"\n"); at >= 0 {
		region = sent[at:]
	}
	if end := strings.Index(region, "Receipt: "+s.ID+"@"); end >= 0 && !strings.Contains(s.Body().String(), "Receipt: "+s.ID+"@") {
		region = region[:end]
	}
	for i, piece := range s.Pieces {
		follows := "\n\n"
		if strings.Contains(region+follows, s.Leads[i]+piece.Text+follows) {
			continue
		}
		fault, at := Fault{What: piece.ID, Altered: i == 0 && region != ""}, 0
		for line := range strings.Lines(piece.Text) {
			if !strings.Contains(region, line) {
				break
			}
			at, fault.Altered = at+len(line), true
		}
		// A changed first line must not pass for a missing piece.
		fault.Altered = fault.Altered || strings.Contains(region, piece.Text[strings.LastIndex(piece.Text, "\n")+1:])
		fault.Pos = piece.Pos(at)
		faults = append(faults, fault)
	}
	if faults == nil {
		last := s.Pieces[len(s.Pieces)-1]
		faults = []Fault{{"the end of " + last.ID + ", with its receipt,", true, last.Pos(len(last.Text))}}
	}
	return faults
}
