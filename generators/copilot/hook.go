package copilot

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

const hooksPath = ".github/hooks/skillgen.json"

var hooks = code.Template("copilot/hooks.json.tmpl")

// Entries implements [generators.Merger]. The command always exits 0: one that
// cannot start skillgen may exit with 2, which VS Code takes for "block".
func (Generator) Entries() generators.Entries {
	const ending, firstEnding = " hook copilot; exit 0", " hook copilot"
	render := func(start bool) func(string) string {
		return func(command string) string {
			// The release that wrote firstEnding had no Stop entry.
			return hooks(map[string]any{"Command": command, "Start": start, "Stop": strings.HasSuffix(command, ending)})
		}
	}
	return generators.Entries{Endings: []string{ending, firstEnding}, Render: render(false), RenderAll: render(true)}
}

// hookFile returns the hook entries for the repository. delivers says that some agent
// is handed text as it starts.
func hookFile(plan *handoff.Plan, delivers bool) generators.File {
	file := generators.MergeFile(Generator{}, hooksPath, plan)
	if entries := (Generator{}).Entries(); delivers {
		file.Content = handoff.Text{entries.RenderAll(plan.Command + entries.Endings[0])}
	}
	return file
}

// hookEvent is what the CLI or VS Code sends to a hook.
type hookEvent struct {
	Name    string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Cwd     string `json:"cwd"`

	AgentID     string  `json:"agent_id"`
	AgentName   string  `json:"agent_name"`
	AgentType   string  `json:"agent_type"`
	Starting    string  `json:"agentName"` // The CLI does not name the event of a start.
	Retried     *bool   `json:"stop_hook_active"`
	LastMessage *string `json:"last_assistant_message"`
	Response    *string `json:"response"`

	// VS Code runs the hook for every tool, so the last two may have any shape.
	Tool         string          `json:"tool_name"`
	ToolUseID    string          `json:"tool_use_id"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse any             `json:"tool_response"`
}

type hookAnswer struct {
	Decision string `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Response string `json:"modifiedResponse,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
	// Specific is the only way to the parent in VS Code.
	Specific map[string]string `json:"hookSpecificOutput,omitempty"`
}

// HandleHook implements [generators.HookHandler]. Each client shows the whole
// report in one event only: the CLI when the agent stops, since it cuts a long
// tool result short, and VS Code when the tool returns.
func (Generator) HandleHook(input []byte, open generators.OpenSession) (any, error) {
	var event hookEvent
	if err := json.Unmarshal(input, &event); err != nil {
		return nil, err
	}
	session := open(event.Session, event.Cwd)
	switch {
	case event.Name == "SubagentStart", event.Name == "" && event.Starting != "" && event.Response == nil:
		return event.agentStarted(session), nil
	case event.Name == "PostToolUse":
		return event.toolReturned(session), nil
	case event.Name == "Stop":
		return event.parentStopped(session), nil
	}
	return event.agentStopped(session), nil
}

// agentStopped answers the CLI. A failure goes before the report, where the
// parent sees it even in a preview, and even from a background task.
func (e hookEvent) agentStopped(session generators.HookSession) any {
	report := cmp.Or(e.LastMessage, e.Response)
	if report == nil {
		return nil
	}
	agent := cmp.Or(e.AgentName, e.AgentType)
	retry, failure := session.CheckStop(generators.Stop{Agent: agent, Run: e.AgentID, Report: *report, Retried: e.Retried})
	switch {
	case retry != "":
		return hookAnswer{Decision: "block", Reason: retry}
	case failure != "":
		return hookAnswer{Response: failure + "\n\n" + *report}
	}
	return nil
}

// toolReturned answers VS Code. By now it is too late for another turn. VS Code
// does not wait for this hook, so the answer misses the parent's next request. If
// that request is its last, only the kept failure reaches it.
func (e hookEvent) toolReturned(session generators.HookSession) any {
	report, ok := e.ToolResponse.(string)
	if !ok || e.Tool != "runSubagent" {
		return nil
	}
	var input struct{ AgentName string }
	if json.Unmarshal(e.ToolInput, &input) != nil {
		return nil
	}
	failure := session.CheckReport(input.AgentName, report)
	if failure == "" {
		return nil
	}
	session.Keep(e.ToolUseID, failure)
	return hookAnswer{Specific: map[string]string{"hookEventName": e.Name, "additionalContext": failure}}
}

// parentStopped keeps a parent in VS Code from ending before it has been told.
func (e hookEvent) parentStopped(session generators.HookSession) any {
	failures := session.TakeKept()
	if len(failures) == 0 {
		return nil
	}
	reason := strings.Join(failures, "\n")
	return hookAnswer{Specific: map[string]string{"hookEventName": e.Name, "decision": "block", "reason": reason}}
}
