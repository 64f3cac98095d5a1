package copilot

import (
	"cmp"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/courier"
	"github.com/skillgen/skillgen/generators/quote"
)

// byHook adds text as an agent starts. With twice its limit, the CLI never ran the agent.
var byHook = courier.Route{Target: "copilot", Dir: ".github/handoff", Limit: 100_000, BuiltIn: []string{"explore", "task", "code-review", "general-purpose"}}

// Carries says what the hook is to deliver. It is for skillgen's own commands.
func (Generator) Carries(options generators.Options) (on bool, builtIn []string) {
	return byHook.Carries(options)
}

// ProofHook gives a proof the entry that delivers. It is for skillgen's own commands.
func (Generator) ProofHook(program string) *generators.Setup {
	entry := `{"type": "command", "command": ` + quote.JSON(program+" hook copilot") + `}`
	return &generators.Setup{Files: map[string]string{hooksPath: `{"version": 1, "hooks": {"SubagentStart": [` + entry + `]}}`}}
}

// agentStarted answers both clients. Each reads only its own form.
func (e hookEvent) agentStarted(session generators.HookSession) any {
	text := courier.Text(session, cmp.Or(e.Starting, e.AgentType))
	if text == "" {
		return nil
	}
	return hookAnswer{Context: text, Specific: map[string]string{"hookEventName": "SubagentStart", "additionalContext": text}}
}
