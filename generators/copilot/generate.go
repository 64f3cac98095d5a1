package copilot

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/toolset"
)

// options are the target's settings.
type options struct{ instructions, hooks bool }

func (g Generator) options(given generators.Options) options {
	given = g.Target().WithDefaults(given)
	return options{instructions: given.Bool("instructions"), hooks: given.Bool("hooks")}
}

// Generate implements [generators.Generator].
func (g Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	opts := g.options(given)
	var out generators.Output
	router := newRouter(agentfile.Sections(plan))
	agents := make([]preload.Agent, len(plan.Agents))
	preload.ForEach(plan.Agents, &out, func(i int, a *handoff.Agent) (own generators.Output) {
		fields := append(agentfile.Identity(a.Name, a.Description), toolsField(a)...)
		fields = schema.Apply(fields, a, &own.Problems)
		agent, file := router.route(preload.Agent{Agent: a, Path: ownPath(a), Fields: fields})
		agentfile.CheckOnDemand(a, "copilot", toolset.CanRead(readAccess(fields).abilities()), "let its `copilot` fields allow `read`", &own.Problems)
		router.check(agent, &own.Problems)
		checkSize(agent, file, &own.Problems)
		own.Files, own.Deliveries = []generators.File{file}, agent.Deliveries(router.why)
		agents[i] = agent
		return own
	})
	checkToolReferences(plan, &out.Problems)
	out.Files = append(out.Files, preload.Files(agents)...)
	out.Files = append(out.Files, coverOriginals(plan, &out.Problems)...)
	if opts.instructions {
		out.Files = append(out.Files, instructions(plan, &out.Problems)...)
	}
	if opts.hooks {
		delivers := byHook.Deliver(plan, &out)
		out.Files = append(out.Files, hookFile(plan, delivers))
	}
	return out
}
