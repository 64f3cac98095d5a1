// Package courier writes the text that a platform's hook hands to an agent as it starts,
// and fetches it for that hook.
package courier

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/diag"
)

// Route is one platform's way to hand text over by hook.
type Route struct {
	Target  string
	Dir     string   // Of the files. The client must load nothing from it.
	Limit   int      // The most bytes that are known to arrive whole.
	BuiltIn []string // The client's own agents that the hook can reach.
}

// Place returns where the files are.
func (r Route) Place() generators.Place { return generators.Place{Pattern: r.path("*")} }

// path has an ending that formatters leave alone.
func (r Route) path(agent string) string { return r.Dir + "/" + agent + ".txt" }

// Option returns the key `built_in`.
func (r Route) Option() generators.Option {
	return generators.Option{
		Name: "built_in", Default: []string(nil), Choices: r.BuiltIn,
		Help: "The client's own agents to which the hook hands `always`: " + strings.Join(r.BuiltIn, ", ") + ".",
	}
}

// Carries is that of [client.Carrier].
func (Route) Carries(options generators.Options) (on bool, builtIn []string) {
	return options.Bool("hooks"), options.List("built_in")
}

// Deliver adds a file for each of the plan's hooked agents that has text, and reports
// whether there is one.
func (r Route) Deliver(plan *handoff.Plan, out *generators.Output) (delivers bool) {
	for _, a := range plan.Hooked {
		text := a.SystemPrompt()
		switch size := text.Len(); {
		case size == 0:
		case size > r.Limit:
			out.Problems.Add(r.tooLarge(a, size))
		default:
			content := slices.Concat(handoff.Text{generators.Header("# ", ""), "\n"}, text, handoff.Text{"\n"})
			out.Files, delivers = append(out.Files, generators.File{Path: r.path(a.Name), Content: content}), true
			out.Deliver(a, generators.Hooked, r.path(a.Name), "skillgen does not write this agent's file")
		}
	}
	return delivers
}

func (r Route) tooLarge(a *handoff.Agent, size int) *diag.Problem {
	if a.Original == nil {
		return diag.Errorf(a.Pos, "the built-in agent %q would get %d bytes, and a hook on %s carries %d", a.Name, size, r.Target, r.Limit).
			WithCode(diag.Limit).Hint("move skills of `always` to its `on_demand`, or take the agent out of `built_in`")
	}
	return diag.Warnf(a.Pos, "agent %q: what is added to it does not reach %s: the text has %d bytes, and a hook there carries %d", a.Name, r.Target, size, r.Limit).
		WithCode(diag.OriginalOnly).Hint("move skills to its `on_demand`; or move the file to a folder such as agents/ and list that under `adopt`")
}

// Text returns what the hook is to hand an agent, or "".
func Text(session generators.HookSession, agent string) string {
	if texts, ok := session.(client.HookTexts); ok {
		return texts.Text(agent)
	}
	return ""
}
