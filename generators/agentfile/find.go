package agentfile

import (
	"strconv"

	"github.com/skillgen/skillgen/handoff"
)

// Finder returns the range of the first trap in a text, or nil. A trap is
// something that a client would alter.
type Finder func(text string) []int

// Finding is a trap in something that an agent is sent.
type Finding struct {
	Pos   handoff.Pos
	Owner string // What holds it, in words.
	Trap  string
}

// InPrompt looks at the agent's own prompt.
func (find Finder) InPrompt(a *handoff.Agent) []Finding {
	return find.in(a.Prompt, a.Pos, "the prompt of agent "+strconv.Quote(a.Name))
}

// InSection returns the first trap of each piece in a section of the agent.
func (find Finder) InSection(a *handoff.Agent, s *handoff.Section) (found []Finding) {
	if s.Index {
		return find.inIndex(a)
	}
	for i, piece := range s.Pieces {
		if at := find(piece.Text); at != nil {
			found = append(found, Finding{piece.Pos(at[0]), piece.ID, piece.Text[at[0]:at[1]]})
			continue
		}
		found = append(found, find.in(s.Leads[i], handoff.Pos{File: piece.Path}, "the path or condition of "+piece.ID)...)
	}
	return found
}

// InPlan looks at every prompt, and once at each section.
func (find Finder) InPlan(plan *handoff.Plan) (found []Finding) {
	seen := map[*handoff.Section]bool{}
	for _, a := range plan.Agents {
		found = append(found, find.InPrompt(a)...)
		for _, s := range a.Sections {
			if !seen[s] {
				seen[s] = true
				found = append(found, find.InSection(a, s)...)
			}
		}
	}
	return found
}

// inIndex blames the skills that the index lists, since it has no file itself.
func (find Finder) inIndex(a *handoff.Agent) (found []Finding) {
	for _, s := range a.OnDemand {
		entry := handoff.NewIndex([]*handoff.Section{s}).Pieces[0].Text
		found = append(found, find.in(entry, handoff.Pos{File: s.Pieces[0].Path}, "the description, path or condition of "+s.ID)...)
	}
	return found
}

func (find Finder) in(text string, pos handoff.Pos, owner string) []Finding {
	at := find(text)
	if at == nil {
		return nil
	}
	return []Finding{{pos, owner, text[at[0]:at[1]]}}
}
