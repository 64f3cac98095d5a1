package claude

import (
	"encoding/json"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/courier"
	"github.com/skillgen/skillgen/generators/quote"
)

// byHook puts text before the task, in the call that starts an agent. A hook at the
// agent's own start could add only 10,000 characters.
var byHook = courier.Route{Target: "claude", Dir: ".claude/handoff", Limit: 1_000_000, BuiltIn: []string{"Explore", "Plan", generalPurpose}}

// generalPurpose is the agent of a call that names none.
const generalPurpose = "general-purpose"

// Carries says what the hook is to deliver. It is for skillgen's own commands.
func (Generator) Carries(options generators.Options) (on bool, builtIn []string) {
	return byHook.Carries(options)
}

// ProofHook gives a proof the entry that delivers. It is for skillgen's own commands.
func (Generator) ProofHook(program string) *generators.Setup {
	entry := `{"matcher": "Agent", "hooks": [{"type": "command", "command": ` + quote.JSON(program+" hook claude") + `}]}`
	return &generators.Setup{Args: []string{"--settings", `{"disableSkillShellExecution": true, "hooks": {"PreToolUse": [` + entry + `]}}`}}
}

// withText returns the input of a call of the Agent tool with text before its task, or nil.
func withText(call json.RawMessage, text string) map[string]any {
	var input map[string]any
	if text == "" || json.Unmarshal(call, &input) != nil {
		return nil
	}
	task, isText := input["prompt"].(string)
	if !isText {
		return nil
	}
	input["prompt"] = text + "\n\n# Task\n\n" + task
	return input
}
