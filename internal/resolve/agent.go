package resolve

import (
	"cmp"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/toolset"
	"github.com/skillgen/skillgen/internal/words"
)

// agent gives a declared agent its sections. It returns nil for one that was
// made for a tile which turns out to have no piece.
func (r *resolver) agent(a *config.Agent, p picked, everyone choice, alwaysFailed bool) *handoff.Agent {
	agent := a.Agent
	own := r.choose(p, everyone)
	agent.Sections, agent.OnDemand = r.deliver(own)
	if agent.Description == "" && len(p.whole) == 1 {
		t := p.whole[0]
		if r.Config.PerTile && t.Rules == nil && t.Skills == nil {
			return nil
		}
		agent.Description, r.describedBy[a.Name] = t.Describe(), &t.Tile
	}
	explained := a.Broken || p.failed() || alwaysFailed
	if len(own.entries) == 0 && a.Prompt == "" && a.Original == nil && !explained {
		r.problems.Errorf(a.Pos, "agent %q gets no rule and no skill", a.Name).
			Hint("give it `tiles`, `skills`, `rules` or a `prompt`; `skillgen list` shows what there is")
	}
	if a.Original != nil && a.Original.Home != "" {
		r.checkAdopted(a, p, own)
		r.hookInPlace(a, p, own)
	}
	r.checkCanRead(&agent)
	r.checkBudget(&agent, cmp.Or(a.Budget, r.Config.Budget))
	return &agent
}

// checkCanRead refuses skills on demand for an agent that could never open one.
func (r *resolver) checkCanRead(a *handoff.Agent) {
	if len(a.OnDemand) == 0 || toolset.CanRead(a.Tools) {
		return
	}
	r.problems.Errorf(a.Pos, "agent %q has skills on demand, but no tool to read them with", a.Name).
		WithCode(diag.Config).Hint("add `read` to its `tools`, or name those skills singly under its `skills`")
}

func (r *resolver) checkBudget(a *handoff.Agent, budget config.Budget) {
	if budget.Tokens == 0 {
		return
	}
	if tokens := a.SystemPrompt().Tokens(); tokens > budget.Tokens {
		var largest []string
		for _, s := range slices.SortedStableFunc(slices.Values(a.Sections), func(x, y *handoff.Section) int { return y.Text().Len() - x.Text().Len() }) {
			largest = append(largest, s.ID)
		}
		r.problems.Errorf(budget.Pos, "agent %q needs about %d tokens, over its budget of %d", a.Name, tokens, budget.Tokens).WithCode(diag.Budget).
			Hint("raise the budget, move skills to `on_demand`, or exclude pieces; the largest first: %s", words.ShortList(largest))
	}
}
