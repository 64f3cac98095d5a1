package claude

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
)

// options are the target's settings.
type options struct {
	python, typescript string // The paths of the SDK modules, or "".
	inline, hooks      bool
}

func (g Generator) options(given generators.Options) options {
	given = g.Target().WithDefaults(given)
	return options{
		python:     given.String("python"),
		typescript: given.String("typescript"),
		inline:     given.Bool("inline"),
		hooks:      given.Bool("hooks"),
	}
}

// Generate implements [generators.Generator].
func (g Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	opts := g.options(given)
	var out generators.Output
	sections := agentfile.Sections(plan)
	for _, s := range sections {
		lint(s, &out.Problems)
	}
	router := newRouter(sections, opts.inline)
	agents := make([]preload.Agent, len(plan.Agents))
	definitions := make([]definition, len(plan.Agents))
	preload.ForEach(plan.Agents, &out, func(i int, a *handoff.Agent) (own generators.Output) {
		fields := agentFields(a, &own.Problems)
		agent, file := router.route(preload.Agent{Agent: a, Path: agentPath(a.Name), Fields: frontMatter(plan, a, fields)})
		checkSize(a, file, opts, &own.Problems)
		own.Files, own.Deliveries = []generators.File{file}, agent.Deliveries(router.why)
		agents[i] = agent
		definitions[i] = newDefinition(agent, fields)
		return own
	})
	out.Files = append(preload.Files(agents), out.Files...)
	out.Files = append(out.Files, sdkModules(definitions, opts)...)
	if opts.hooks {
		byHook.Deliver(plan, &out)
		out.Files = append(out.Files, hookFile(plan))
	}
	return out
}

// frontMatter hides the file from Copilot, which reads this folder too, if the
// agent has a file there. Claude Code ignores the two keys that do so.
func frontMatter(plan *handoff.Plan, a *handoff.Agent, fields []handoff.Field) []handoff.Field {
	front := append(agentfile.Identity(a.Name, agentfile.Describe(plan, a)), fields...)
	if !slices.Contains(plan.Platforms[a.Name], "copilot") {
		return front
	}
	for _, hiding := range preload.Hidden() {
		if agentfile.Value(front, hiding.Key) == nil {
			front = append(front, hiding)
		}
	}
	return front
}

func checkSize(a *handoff.Agent, file generators.File, opts options, problems *generators.Problems) {
	if agentfile.Fits(file.Content, maxAgentFile) {
		return
	}
	remedy := "move large skills to its `on_demand`, or split the agent; `skillgen explain` shows the sizes"
	if opts.inline {
		remedy = "turn `inline` off, or " + remedy
	}
	problems.Errorf(a.Pos, "agent %q: %s would have %d bytes with CRLF line ends, and Claude Code drops a file of over %d bytes",
		a.Name, file.Path, agentfile.SizeWithCRLF(file.Content), maxAgentFile).WithCode(codeSize).Hint("%s", remedy)
}
