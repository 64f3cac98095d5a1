package client

import "github.com/skillgen/skillgen/generators"

// Carrier is a generator whose hook can hand text to an agent as it starts. Its plan has
// those agents as Hooked.
type Carrier interface {
	// Carries reports whether an output has the hook on, and which of the client's own
	// agents it names.
	Carries(options generators.Options) (on bool, builtIn []string)
	// ProofHook returns what gives a proof that hook and no other. program is how a
	// shell calls skillgen.
	ProofHook(program string) *generators.Setup
}

// HookTexts is a [generators.HookSession] that also has the text for such an agent.
type HookTexts interface {
	// Text is "" for an agent that is to get none, and if its file is not as generated.
	Text(agent string) string
}
