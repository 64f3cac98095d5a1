package hook

import (
	"cmp"

	"github.com/skillgen/skillgen/handoff"
)

// copilot answers the Copilot CLI. No hook of its can stop a spawn for a
// missing skill, and none needs to, since every section is inlined.
func (h *handler) copilot() Answer {
	if h.Name != "PostToolUse" {
		answer, _ := h.subagentStop(cmp.Or(h.AgentName, h.AgentType), cmp.Or(h.LastMessage, h.Response))
		return answer
	}
	// Only a task that the parent waits for has the report as its result.
	name, mode := field[string](h.ToolInput, "agent_type"), field[string](h.ToolInput, "mode")
	report := field[*string](h.ToolResult, "text_result_for_llm")
	if report != nil && mode != "background" {
		if fault := handoff.Verify(h.receipts(name), *report); fault != nil {
			return Answer{Context: failure(name, fault)}
		}
	}
	return Answer{}
}
