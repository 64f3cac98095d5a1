package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/words"
)

type proved struct {
	Results []proof  `json:"results"`
	NotRun  []notRun `json:"not_run"`

	faults diag.List
}

type notRun struct {
	Target string `json:"target"`
	Reason string `json:"reason"`
}

type proof struct {
	Agent   string   `json:"agent"`
	Target  string   `json:"target"`
	Proven  bool     `json:"proven"`
	Ran     bool     `json:"ran"`
	Pieces  int      `json:"pieces"`
	Missing []string `json:"missing"`
	Altered []string `json:"altered"`
	Repeats []string `json:"repeated"`
}

func (p *proved) skip(target, reason string) { p.NotRun = append(p.NotRun, notRun{target, reason}) }

// add records a verdict, and returns the warning for its repeats, if it has any.
func (p *proved) add(client prove.Client, a *handoff.Agent, v prove.Verdict) (warning *diag.Problem) {
	const remedy = "run `skillgen check`; if that passes, see the warnings of `skillgen`"
	who := fmt.Sprintf("%s: agent %q", client.Target, a.Name)
	next := proof{a.Name, client.Target, v.Faults == nil, v.NeverRan == "", v.Pieces, []string{}, []string{}, []string{}}
	if !next.Ran {
		p.faults.Errorf(a.Pos, "%s never ran: %s", who, v.NeverRan).WithCode(diag.Proof).Hint(remedy)
	}
	for _, fault := range v.Faults {
		ids, how := &next.Missing, "missing"
		if fault.Altered {
			ids, how = &next.Altered, "altered"
		}
		*ids = append(*ids, fault.What)
		p.faults.Errorf(fault.Pos, "%s: %s is %s", who, fault.What, how).WithCode(diag.Proof).Hint(remedy)
	}
	tokens := 0
	for _, repeat := range v.Repeats {
		next.Repeats, tokens = append(next.Repeats, repeat.Piece.ID), tokens+repeat.Tokens
	}
	p.Results = append(p.Results, next)
	if tokens == 0 {
		return nil
	}
	return diag.Warnf(v.Repeats[0].Piece.Pos(0), "%s also gets %s by another route, at about %d tokens a spawn", who, words.ShortList(next.Repeats), tokens).WithCode(diag.Repeated).
		Hint("look for a copy or an import in the instruction files that the client reads")
}

func (p *proved) failures() diag.List { return p.faults }

func (p *proved) print(r *run) {
	var agents, targets []string
	marks := map[[2]string]cell{}
	for _, next := range p.Results {
		if !slices.Contains(agents, next.Agent) {
			agents = append(agents, next.Agent)
		}
		targets = slices.Compact(append(targets, next.Target))
		mark := cell{text: "ok, " + words.Count(next.Pieces, "piece"), style: green}
		if !next.Proven {
			mark = cell{text: "FAILED", style: red}
		}
		marks[[2]string{next.Agent, next.Target}] = mark
	}
	if agents != nil && !r.quiet {
		rows := [][]cell{cells(faint, append([]string{"AGENT"}, targets...)...)}
		for _, agent := range agents {
			row := cells(plain, agent)
			for _, target := range targets {
				row = append(row, cmp.Or(marks[[2]string{agent, target}], cell{text: "-"}))
			}
			rows = append(rows, row)
		}
		r.stdout.table("", rows)
		for _, skipped := range p.NotRun {
			r.stdout.printf("not run: %s, because %s\n", skipped.Target, skipped.Reason)
		}
		_ = r.stdout.Flush() // The failures come after the table.
	}
	for _, fault := range p.faults {
		r.printProblem(fault)
	}
}
