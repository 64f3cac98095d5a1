//go:build conformance

package conformance

import (
	"maps"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/testkit"
)

// editorWindow is the mock model's context in tokens, unless the settings have the key windowKey.
const (
	editorWindow = 2_000_000
	windowKey    = "conformance.maxInputTokens"
)

// editorProfile returns the files of a new user who has only the mock for a model.
func editorProfile(t *testing.T, modelURL string, overrides object) testkit.Tree {
	t.Helper()
	settings := object{
		"chat.agent.maxRequests":      10_000,
		"chat.disableAIFeatures":      false,
		"extensions.autoCheckUpdates": false,
		"extensions.autoUpdate":       false,
		"git.enabled":                 false,
		"telemetry.telemetryLevel":    "off",
		"update.mode":                 "none",
		"workbench.enableExperiments": false,
		"workbench.reduceMotion":      "on",
		"workbench.startupEditor":     "none",
		windowKey:                     editorWindow,
	}
	maps.Copy(settings, overrides)
	model := object{
		"id":              "mock",
		"name":            "Mock",
		"url":             modelURL + "/v1/chat/completions",
		"toolCalling":     true,
		"vision":          false,
		"maxInputTokens":  settings[windowKey],
		"maxOutputTokens": 4096,
	}
	profile := testkit.Tree{
		"data/User/settings.json":           toJSON(settings),
		"data/User/chatLanguageModels.json": toJSON([]object{{"name": "Mock", "vendor": "customendpoint", "models": []object{model}}}),
	}
	for name, content := range testkit.Read(t, "testdata/vscode-extension") {
		profile["extensions/conformance.driver-1.0.0/"+name] = content
	}
	return profile
}

// runSubagent is the call with which the editor's parent agent delegates.
func runSubagent(agent, prompt string) mock.Call {
	return mock.Call{Tool: "runSubagent", Input: object{"agentName": agent, "description": "Test", "prompt": prompt}}
}

// chatLog is what the editor sent during one chat.
type chatLog struct {
	sent   map[string]*mock.Request // Each sub-agent's first request. One that did not run has none.
	parent *mock.Request            // The parent's last request, which has the results.
}

// spawn delegates once to each agent, in one chat.
func (e *editor) spawn(t *testing.T, agents ...string) chatLog {
	t.Helper()
	s := chatLog{sent: map[string]*mock.Request{}}
	waiting := agents
	e.chat(t, func(r *mock.Request) mock.Reply {
		asked := r.Text("user")
		for _, agent := range agents {
			if strings.Contains(asked, "spawn<<"+agent+">>") {
				if s.sent[agent] == nil {
					s.sent[agent] = r
				}
				return mock.Reply{Text: "done"}
			}
		}
		s.parent = r
		if len(waiting) == 0 {
			return mock.Reply{Text: "done"}
		}
		agent := waiting[0]
		waiting = waiting[1:]
		return mock.Reply{Calls: []mock.Call{runSubagent(agent, "spawn<<"+agent+">>")}}
	})
	if len(waiting) > 0 || s.parent == nil {
		t.Fatalf("the parent stopped before it delegated to %q", waiting)
	}
	return s
}

// text gives what each agent was sent, as [project.delivered] takes it.
func (s chatLog) text(t *testing.T) func(agent string) string {
	return func(agent string) string {
		if s.sent[agent] == nil {
			t.Fatalf("%s never ran: %.2000s", agent, s.parent.Text("tool"))
		}
		return s.sent[agent].Text()
	}
}
