package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/source"
)

var explainCommand = command{
	name:     "explain",
	operand:  "AGENT",
	summary:  "Show how each piece travels to an agent, why, and its size",
	about:    "Tokens are estimated at four bytes each. A full bar is the budget or, without one, the whole prompt.",
	examples: []string{"skillgen explain vision", "skillgen explain vision --target claude"},
	run:      func(r *run) outcome { return r.withProject(nil, r.explain) },
}

type explained struct {
	Agent   string            `json:"agent"`
	Tokens  int               `json:"tokens"`
	Budget  int               `json:"budget"`
	Pieces  []explainedPiece  `json:"pieces"`
	Targets []explainedTarget `json:"targets"`
}

type explainedPiece struct {
	Kind    string `json:"kind"`
	ID      string `json:"id"`
	Path    string `json:"path"`
	Receipt string `json:"receipt"`
	Bytes   int    `json:"bytes"`
	Tokens  int    `json:"tokens"`
}

type explainedTarget struct {
	Target     string     `json:"target"`
	Deliveries []delivery `json:"deliveries"`
}

type delivery struct {
	ID    string           `json:"id"`
	Route generators.Route `json:"route"`
	Path  string           `json:"path"`
	Why   string           `json:"why"`
}

// explain answers even after errors, since it is what shows why an agent is too large.
func (r *run) explain(p *project.Project, problems diag.List) outcome {
	plan, found := p.Plan("") // All of it: a skill's folder depends on the others' names.
	i := slices.IndexFunc(plan.Agents, func(a *handoff.Agent) bool { return strings.EqualFold(a.Name, r.operand) })
	if i < 0 {
		_, why := p.Plan(r.operand)
		return refuse(slices.Concat(problems, found, why)...)
	}
	all, more := p.Render(plan)
	a := plan.Agents[i]
	e := &explained{a.Name, a.SystemPrompt().Tokens(), p.Config.BudgetOf(a.Name).Tokens, []explainedPiece{}, []explainedTarget{}}
	own := map[string]bool{}
	for _, s := range a.Sections {
		for _, piece := range s.Pieces {
			own[piece.Path] = true
			e.Pieces = append(e.Pieces, explainedPiece{source.Kind(s.Skill), piece.ID, piece.Path, s.Receipt, len(piece.Text), handoff.Text{piece.Text}.Tokens()})
		}
	}
	for _, rendered := range all {
		target := explainedTarget{Target: rendered.Name}
		for _, d := range rendered.Deliveries {
			for _, piece := range d.Section.Pieces {
				if d.Agent == a {
					target.Deliveries = append(target.Deliveries, delivery{piece.ID, d.Route, d.Path, d.Why})
				}
			}
		}
		if target.Deliveries != nil {
			e.Targets = append(e.Targets, target)
		}
	}
	problems = slices.DeleteFunc(slices.Concat(problems, found, more), func(problem *diag.Problem) bool {
		return problem.Warning && problem.Pos != a.Pos && !own[problem.Pos.File] // It is about another agent.
	})
	return outcome{result: e, problems: problems}
}

func (e *explained) print(r *run) {
	out, limit := r.stdout, "no budget"
	if e.Budget > 0 {
		limit = fmt.Sprintf("%d%% of its budget of %d", 100*e.Tokens/e.Budget, e.Budget)
	}
	out.printf("%s: about %d tokens, %s\n\n", out.paint(bold, e.Agent), e.Tokens, limit)

	rows, rest := [][]cell{cells(faint, "PIECE", "KIND", "TOKENS")}, e.Tokens
	add := func(name, kind string, tokens int) {
		rows = append(rows, []cell{{text: name}, {text: kind}, number(tokens), bar(tokens, cmp.Or(e.Budget, e.Tokens))})
	}
	for _, piece := range e.Pieces {
		add(piece.ID, piece.Kind, piece.Tokens)
		rest -= piece.Tokens
	}
	add("prompt, handshake and headings", "", rest)
	add("total", "", e.Tokens)
	out.table("  ", rows)

	for _, target := range e.Targets {
		out.printf("\n%s\n", out.paint(bold, target.Target))
		rows = nil
		for _, d := range target.Deliveries {
			rows = append(rows, []cell{{text: d.ID}, {text: string(d.Route)}, {text: d.Path}, {text: d.Why, style: faint}})
		}
		out.table("  ", rows)
	}
}

func number(n int) cell { return cell{text: strconv.Itoa(n), right: true} }

// bar draws n as a share of full. Whatever is there gets at least one block.
func bar(n, full int) cell {
	const width = 24
	filled, st := min((n*width+full-1)/full, width), cyan
	if n > full {
		st = red
	}
	return cell{text: strings.Repeat("█", max(filled, 0)) + strings.Repeat("░", width-max(filled, 0)), style: st}
}
