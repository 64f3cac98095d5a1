package claude

import (
	"cmp"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/internal/courier"
	"github.com/skillgen/skillgen/handoff"
)

const settingsPath = ".claude/settings.json"

var settings = code.Template("claude/settings.json.tmpl")

// Entries implements [generators.Merger]. The command always exits 0, so that a
// machine without skillgen is not blocked: Copilot runs these hooks too, and
// denies a call whose hook fails. Windows PowerShell could not parse "|| true".
func (Generator) Entries() generators.Entries {
	return generators.Entries{
		Endings: []string{" hook claude; exit 0", " hook claude"},
		Render:  func(command string) string { return settings(command) },
	}
}

// hookFile returns the hook entries for the project's settings.
func hookFile(plan *handoff.Plan) generators.File {
	return generators.MergeFile(Generator{}, settingsPath, plan)
}

// hookEvent is what Claude Code sends to a hook. Copilot's clients send much the same.
type hookEvent struct {
	Name           string `json:"hook_event_name"`
	Session        string `json:"session_id"`
	Cwd            string `json:"cwd"`
	PermissionMode string `json:"permission_mode"`
	Prompt         string `json:"prompt"`

	AgentID         string          `json:"agent_id"`
	AgentType       string          `json:"agent_type"`
	CopilotAgent    string          `json:"agent_name"`
	Retried         *bool           `json:"stop_hook_active"`
	LastMessage     *string         `json:"last_assistant_message"`
	BackgroundTasks json.RawMessage `json:"background_tasks"`

	// The last two may have any shape, since VS Code runs the hooks for every tool.
	Tool         string          `json:"tool_name"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
}

// agentResult is the response of the Agent tool.
type agentResult struct {
	AgentID   string
	AgentType string
	Content   []struct{ Text string } // Nil if the agent was only launched.
	Handback  any                     // Set in auto mode, where Content is only a note.
}

type hookAnswer struct {
	Decision string      `json:"decision,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	Specific eventAnswer `json:"hookSpecificOutput,omitzero"`
}

type eventAnswer struct {
	Event    string         `json:"hookEventName"`
	Decision string         `json:"permissionDecision,omitempty"`
	Reason   string         `json:"permissionDecisionReason,omitempty"`
	Context  string         `json:"additionalContext,omitempty"`
	Input    map[string]any `json:"updatedInput,omitempty"`
}

// HandleHook implements [generators.HookHandler]. What a SubagentStop hook says
// never reaches the parent, so a failure is kept for the parent's next event.
func (Generator) HandleHook(input []byte, open generators.OpenSession) (any, error) {
	var event hookEvent
	if err := json.Unmarshal(input, &event); err != nil {
		return nil, err
	}
	// The agents come from where the client started, which it may have left since.
	session := open(event.Session, os.Getenv("CLAUDE_PROJECT_DIR"), event.Cwd)
	switch event.Name {
	case "PreToolUse":
		return event.beforeSpawn(session), nil
	case "SubagentStop":
		return event.agentStopped(session), nil
	case "PostToolUse":
		return event.foregroundReport(session), nil
	case "UserPromptSubmit":
		return event.backgroundReports(session), nil
	case "Stop":
		return blockFor(strings.Join(session.TakeKept(), "\n")), nil
	}
	return nil, nil
}

func (e hookEvent) beforeSpawn(session generators.HookSession) any {
	agent := e.requestedAgent(session)
	if failure := session.CheckSpawn(agent); failure != "" {
		return hookAnswer{Specific: eventAnswer{Event: e.Name, Decision: "deny", Reason: failure}}
	}
	if input := withText(e.ToolInput, courier.Text(session, agent)); input != nil {
		return hookAnswer{Specific: eventAnswer{Event: e.Name, Input: input}}
	}
	return nil
}

var nameSeparators = regexp.MustCompile(`[\s\p{Z}\p{Pd}_]+`)

// requestedAgent returns the agent that a call of the Agent tool will run. Where
// no name is exact, the client takes "Face Finder" for face-finder.
func (e hookEvent) requestedAgent(session generators.HookSession) string {
	var input struct {
		Name         string `json:"subagent_type"`
		CopilotAgent string `json:"agent_type"` // That client has hooks of its own.
	}
	if json.Unmarshal(e.ToolInput, &input) != nil || input.Name == "" && (e.Tool != "Agent" || input.CopilotAgent != "") {
		return ""
	}
	input.Name = cmp.Or(input.Name, generalPurpose)
	agents := session.Agents()
	if slices.Contains(agents, input.Name) {
		return input.Name
	}
	if slices.Contains(byHook.BuiltIn, input.Name) {
		return ""
	}
	fold := func(name string) string { return nameSeparators.ReplaceAllString(strings.ToLower(name), "") }
	wanted := fold(input.Name)
	for _, agent := range agents {
		if fold(agent) == wanted {
			return agent
		}
	}
	return ""
}

func (e hookEvent) agentStopped(session generators.HookSession) any {
	report, ok := e.report()
	if !ok || e.CopilotAgent != "" { // Copilot's agents have hooks of their own.
		return nil
	}
	stop := generators.Stop{Agent: e.AgentType, Run: e.AgentID, Report: report, Retried: e.Retried}
	retry, failure := session.CheckStop(stop)
	if failure != "" {
		session.Keep(e.AgentID, failure)
	}
	return blockFor(retry)
}

// report returns the report of an agent that has stopped, if the event shows it.
// VS Code never sends one. Claude Code, which alone lists background tasks,
// leaves out an empty one.
func (e hookEvent) report() (report string, ok bool) {
	if e.LastMessage != nil {
		return *e.LastMessage, true
	}
	return "", e.BackgroundTasks != nil && e.PermissionMode != "auto"
}

// foregroundReport checks the report itself where the event has it. That needs
// nothing kept, and also catches an agent that ran out of turns.
func (e hookEvent) foregroundReport(session generators.HookSession) any {
	var result agentResult
	if json.Unmarshal(e.ToolResponse, &result) != nil || result.Content == nil {
		return nil
	}
	kept := session.End(result.AgentID)
	if result.Handback != nil {
		return blockFor(kept)
	}
	var report strings.Builder
	for _, part := range result.Content {
		report.WriteString(part.Text + "\n")
	}
	agent := cmp.Or(result.AgentType, e.requestedAgent(session))
	return blockFor(session.CheckReport(agent, report.String()))
}

var taskID = regexp.MustCompile(`<task-id>([^<]+)</task-id>`)

// backgroundReports answers a prompt, which is how those reports come back.
func (e hookEvent) backgroundReports(session generators.HookSession) any {
	failures := session.TakeKept()
	for _, match := range taskID.FindAllStringSubmatch(e.Prompt, -1) {
		if failure := session.End(match[1]); failure != "" {
			failures = append(failures, failure)
		}
	}
	if len(failures) == 0 {
		return nil
	}
	return hookAnswer{Specific: eventAnswer{Event: e.Name, Context: strings.Join(failures, "\n")}}
}

// blockFor lets the client go on if there is no reason.
func blockFor(reason string) any {
	if reason == "" {
		return nil
	}
	return hookAnswer{Decision: "block", Reason: reason}
}
