package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
)

// Hook is a target's means to reach the agents whose files skillgen does not write.
type Hook struct {
	On      bool
	BuiltIn []string // The client's own agents that are to get `always`.
	Pos     diag.Pos
	// Loses reports whether the client fails to preload the skill that is listed at pos.
	Loses func(pos diag.Pos) bool
}

// additions returns what an agent that is adopted in place lacks of its choice, because
// its client does not give it.
func (r *resolver) additions(a *config.Agent, p picked, own choice) choice {
	var preloaded []*source.Entry
	for _, m := range p.listed {
		if !r.Hooks[a.Original.Home].On || !r.isLost(a, m) {
			preloaded = append(preloaded, m.entries...)
		}
	}
	own.entries = slices.DeleteFunc(slices.Clone(own.entries), func(e *source.Entry) bool {
		return slices.Contains(preloaded, e) || !e.Skill && r.GetsUnasked(&a.Agent, e.Piece.Path)
	})
	return own
}

// isLost reports whether an agent's client fails to preload a skill that it lists. For a
// bundled one the lock says so, since only a checkout with the tile shows that.
func (r *resolver) isLost(a *config.Agent, listed match) bool {
	if listed.tile.Bundled() {
		return r.Catalog.WasHanded(a.Original.Home, a.Name, listed.entries[0])
	}
	return r.Hooks[a.Original.Home].Loses(listed.name.Pos)
}

// hookInPlace plans what the hook hands to an agent that is adopted in place. Whether the
// plan has the agent does not depend on which tiles are installed, so it may get nothing.
func (r *resolver) hookInPlace(a *config.Agent, p picked, own choice) {
	home := a.Original.Home
	mayLack := a.Entry.Prompt != "" || a.Listed != nil || selects(a.Entry.Selection) || selects(r.Config.Always)
	if !r.Hooks[home].On || !mayLack || a.Targets != nil && !slices.Contains(a.Targets, home) {
		return
	}
	hooked := &handoff.Agent{Name: a.Name, Prompt: a.Entry.Prompt, Echo: a.Echo, Pos: a.Pos, Original: a.Original}
	hooked.Sections, hooked.OnDemand = r.deliver(r.additions(a, p, own))
	r.hooked[home] = append(r.hooked[home], hooked)
}

func selects(s config.Selection) bool {
	return len(s.Tiles)+len(s.Rules)+len(s.Skills)+len(s.OnDemand) > 0
}

// hookBuiltIn gives `always` to the clients' own agents.
func (r *resolver) hookBuiltIn(plan *Resolved) {
	for _, target := range slices.Sorted(maps.Keys(r.Hooks)) {
		hook := r.Hooks[target]
		refuse := func(format string, args ...any) *diag.Problem {
			return r.problems.Errorf(hook.Pos, "target %s: %s", target, fmt.Sprintf(format, args...)).WithCode(diag.Config)
		}
		for _, name := range hook.BuiltIn {
			i := slices.IndexFunc(plan.Agents, func(a *handoff.Agent) bool { return strings.EqualFold(a.Name, name) })
			switch {
			case !hook.On:
				refuse("only a hook reaches the agents under `built_in`").Hint("set `hooks: true` there")
			case !selects(r.Config.Always):
				refuse("the agents under `built_in` get `always`, which is empty").Hint("add a rule or a skill to `always`")
			case i >= 0:
				refuse("the project has an agent %q of its own", plan.Agents[i].Name).Hint("rename that agent, or take %s out of `built_in`", name)
			default:
				agent := &handoff.Agent{Name: name, Sections: plan.Always, OnDemand: plan.alwaysOnDemand, Echo: handoff.EchoLine, Pos: hook.Pos}
				r.hooked[target] = append(r.hooked[target], agent)
			}
		}
	}
}

// For returns the plan with only a target's agents, and with those that its hook reaches.
func (p *Resolved) For(target string) *handoff.Plan {
	narrow := p.Plan.For(target)
	narrow.Hooked = p.hooked[target]
	return narrow
}

// BuiltIn returns the clients' own agents that get `always`, target by target.
func (p *Resolved) BuiltIn() (agents []*handoff.Agent) {
	for _, target := range slices.Sorted(maps.Keys(p.hooked)) {
		agents = append(agents, p.hooked[target]...)
	}
	return slices.DeleteFunc(agents, func(a *handoff.Agent) bool { return a.Original != nil })
}
