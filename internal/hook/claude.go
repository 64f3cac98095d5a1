package hook

import (
	"cmp"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/words"
)

// claude answers Claude Code. What a SubagentStop hook says never reaches the
// parent, so a failure waits as a verdict for the parent's next event.
func (h *handler) claude() Answer {
	switch h.Name {
	case "PreToolUse":
		name := words.Slug(field[string](h.ToolInput, "subagent_type")) // The client takes "Face Finder" for face-finder.
		if faults := h.damaged(name); faults != nil {
			reason := failure(name, "it was not started, because "+strings.Join(faults, ", and "))
			return Answer{Specific: &specific{Event: h.Name, Decision: "deny", Reason: reason}}
		}
	case "SubagentStop":
		if h.AgentName != "" { // The Copilot CLI runs these hooks too, and has its own.
			break
		}
		answer, fault := h.subagentStop(h.AgentType, cmp.Or(h.LastMessage, new("")))
		if fault != nil {
			h.put(verdicts, h.AgentID, failure(h.AgentType, fault))
		}
		return answer
	case "PostToolUse":
		return h.foregroundReport()
	case "UserPromptSubmit": // A background agent's report comes back as a prompt.
		failures := h.take(verdicts, anyAgent)
		// An agent that has ended with its retry still open had no turn left for it.
		for _, notice := range strings.Split(h.Prompt, "<task-id>")[1:] {
			if id, _, _ := strings.Cut(notice, "</task-id>"); id != anyAgent {
				failures = append(failures, h.take(retries, id)...)
			}
		}
		if failures != nil {
			return Answer{Specific: &specific{Event: h.Name, Context: strings.Join(failures, "\n")}}
		}
	case "Stop":
		if failures := h.take(verdicts, anyAgent); failures != nil {
			return block(strings.Join(failures, "\n"))
		}
	}
	return Answer{}
}

// foregroundReport checks the report itself, so it also catches an agent that
// ran out of turns, and needs no stored verdict.
func (h *handler) foregroundReport() Answer {
	content := field[*[]struct{ Text string }](h.ToolResponse, "content")
	if content == nil { // The agent was only launched.
		return Answer{}
	}
	var report strings.Builder
	for _, part := range *content {
		report.WriteString(part.Text + "\n")
	}
	name := cmp.Or(field[string](h.ToolResponse, "agentType"), field[string](h.ToolInput, "subagent_type"))
	fault := handoff.Verify(h.receipts(name), report.String())
	if fault == nil {
		return Answer{}
	}
	h.take(verdicts, field[string](h.ToolResponse, "agentId"))
	return block(failure(name, fault))
}
