package inspect

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/source"
)

// Explain returns a result even with errors, since it is what shows why an agent is
// too large. It is nil if there is no such agent. earlier are the problems of
// opening the project; it returns those that concern the agent with its own.
func Explain(p *project.Project, agent string, earlier diag.List) (*report.Explained, diag.List) {
	plan, found := p.Plan("") // All of it: a skill's folder depends on the others' names.
	all := slices.Concat(plan.Agents, plan.BuiltIn())
	i := slices.IndexFunc(all, func(a *handoff.Agent) bool { return a.Name == agent })
	if i < 0 {
		i = slices.IndexFunc(all, func(a *handoff.Agent) bool { return strings.EqualFold(a.Name, agent) })
	}
	if i < 0 {
		_, why := p.Plan(agent)
		return nil, slices.Concat(earlier, found, why)
	}
	a := all[i]
	if !found.Failed() { // Even an agent that no target has must be whole here.
		found.Add(bundle.CheckLacks(p.Catalog, &handoff.Plan{Agents: all[i : i+1]}, nil)...)
	}
	explained := &report.Explained{
		Agent:       a.Name,
		Tokens:      a.SystemPrompt().Tokens(),
		Budget:      p.Config.BudgetOf(a.Name).Tokens,
		TokensSaved: a.TokensSaved(),
		Pieces:      explainPieces(a, p.Catalog),
		Abilities:   []report.Abilities{},
		Targets:     []report.ExplainedTarget{},
	}
	if i < len(plan.Agents) { // The client decides what its own agent can do.
		explained.Abilities = explainAbilities(p, a, plan.Shares)
	}
	targets, more := p.Render(plan)
	explained.Inherited = explainShares(a, plan.Shares, targets)
	for _, target := range targets {
		if deliveries := deliveriesTo(a, target.Deliveries); deliveries != nil {
			explained.Targets = append(explained.Targets, report.ExplainedTarget{Target: target.Name, Deliveries: deliveries})
		}
	}
	return explained, slices.DeleteFunc(slices.Concat(earlier, found, more), func(problem *diag.Problem) bool {
		return problem.Warning && !slices.Contains(p.Config.Concerned(problem.Pos, plan.Agents), a)
	})
}

func explainPieces(a *handoff.Agent, catalog *source.Catalog) []report.ExplainedPiece {
	pieces := []report.ExplainedPiece{}
	for i, s := range slices.Concat(a.Sections, a.OnDemand) {
		for _, piece := range s.Pieces {
			next := report.ExplainedPiece{
				Kind: "index", ID: piece.ID, Path: piece.Path, Receipt: s.Receipt,
				Bytes: len(piece.Text), Tokens: handoff.Text{piece.Text}.Tokens(), Files: []string{},
			}
			if !s.Index {
				entries := catalog.Get(s.Tile.Name).Entries
				at := slices.IndexFunc(entries, func(e *source.Entry) bool { return e.Piece == piece })
				next.Kind, next.Files = source.Kind(s.Skill), otherFiles(entries[at])
				nameCopies(&next, entries[at].Tile)
			}
			if i >= len(a.Sections) { // The receipt that it echoes is that of the index.
				next.OnDemand, next.Receipt = true, a.Sections[len(a.Sections)-1].Receipt
			}
			pieces = append(pieces, next)
		}
	}
	return pieces
}

// nameCopies gives the paths of an installed piece in the bundle, if there is one. Unlike
// the originals, those are in every clone.
func nameCopies(piece *report.ExplainedPiece, t *source.Tile) {
	if t.Origin != source.Installed {
		return
	}
	piece.Path = t.Locate(piece.Path)
	for i, file := range piece.Files {
		piece.Files[i] = t.Locate(file)
	}
}

func deliveriesTo(a *handoff.Agent, all []generators.Delivery) (deliveries []report.Delivery) {
	for _, d := range all {
		if d.Agent.Name != a.Name {
			continue
		}
		for _, piece := range d.Section.Pieces {
			deliveries = append(deliveries, report.Delivery{ID: piece.ID, Route: d.Route, Path: d.Path, Why: d.Why})
		}
	}
	return deliveries
}
