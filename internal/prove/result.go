package prove

import (
	"fmt"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/toolset"
	"github.com/skillgen/skillgen/internal/words"
)

const proofRemedy = "run `skillgen check`; if that passes, see the warnings of `skillgen`"

// subject is an agent on one target. It turns a verdict into what is reported.
type subject struct {
	*handoff.Agent
	target string
}

func (s subject) String() string { return fmt.Sprintf("%s: agent %q", s.target, s.Name) }

func (s subject) proof(v Verdict) report.Proof {
	proof := report.Proof{
		Agent: s.Name, Target: s.target, Proven: v.Proven(), Ran: v.NeverRan == "", Pieces: v.Pieces, Inherited: v.Inherited,
		Missing: []string{}, Altered: []string{}, Repeats: v.repeatedIDs(), Files: []report.FileProof{},
	}
	lose := func(id string, altered bool) {
		if altered {
			proof.Altered = append(proof.Altered, id)
		} else {
			proof.Missing = append(proof.Missing, id)
		}
	}
	for _, fault := range v.Faults {
		lose(fault.What, fault.Altered)
	}
	for _, file := range v.Files {
		proof.Files = append(proof.Files, report.FileProof{
			Piece: file.Piece.ID, Path: file.Path, State: string(file.State), Read: file.State == Read,
		})
		if file.OnDemand && file.Failed() {
			lose(file.Piece.ID, file.State == Altered)
		}
	}
	for _, ability := range v.Abilities {
		proof.Abilities = append(proof.Abilities, report.AbilityProof{
			Ability: ability.Ability, Tool: ability.Tool, State: string(ability.State), Used: ability.State == Works,
		})
	}
	return proof
}

func (s subject) faults(v Verdict) (faults diag.List) {
	if v.NeverRan != "" {
		faults.Errorf(s.Pos, "%s never ran: %s", s, v.NeverRan).Hint(proofRemedy)
	}
	for _, fault := range v.Faults {
		state := Missing
		if fault.Altered {
			state = Altered
		}
		faults.Errorf(fault.Pos, "%s: %s is %s", s, fault.What, state).Hint(proofRemedy)
	}
	for _, file := range v.Files {
		if file.Failed() {
			faults.Errorf(file.Pos, "%s cannot read %s: %s", s, file.Path, file.Why).Hint("%s", file.Remedy)
		}
	}
	for _, ability := range v.Abilities {
		switch ability.State {
		case Missing:
			faults.Errorf(s.Pos, "%s has no tool for %s", s, toolset.Label(ability.Ability)).Hint(proofRemedy)
		case Gained:
			faults.Errorf(s.Pos, "%s has the tool %s, which it was not given", s, ability.Tool).Hint(proofRemedy)
		}
	}
	return faults.WithCode(diag.Proof)
}

// repeatWarning returns nil if no piece arrived twice.
func (s subject) repeatWarning(v Verdict) *diag.Problem {
	tokens := 0
	for _, repeat := range v.Repeats {
		tokens += repeat.Tokens
	}
	if tokens == 0 {
		return nil
	}
	const format = "%s also gets %s by another route, at about %d tokens per run"
	return diag.Warnf(v.Repeats[0].Piece.Pos(0), format, s, words.ShortList(v.repeatedIDs()), tokens).WithCode(diag.Repeated).
		Hint("look for a copy or an import in the instruction files that the client reads")
}

func (v Verdict) repeatedIDs() []string {
	ids := []string{}
	for _, repeat := range v.Repeats {
		ids = append(ids, repeat.Piece.ID)
	}
	return ids
}
