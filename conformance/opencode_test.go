//go:build conformance

package conformance

import (
	"fmt"
	"net/http"
	"testing"
)

// runOpenCode has OpenCode delegate to each agent and returns the texts of
// each agent's first request.
func runOpenCode(t *testing.T, dir string, agents []string) map[string][]string {
	t.Helper()
	m := newRecorder(t, agents, func(_ *recorder, w http.ResponseWriter, whose turn) {
		delta, finish := object{"content": "done"}, "stop"
		if whose == parentFirst {
			var calls []object
			for i, agent := range agents {
				calls = append(calls, object{
					"index": i, "id": fmt.Sprint("task_", i), "type": "function",
					"function": object{
						"name":      "task",
						"arguments": toJSON(object{"subagent_type": agent, "description": agent, "prompt": task(agent)}),
					},
				})
			}
			delta, finish = object{"tool_calls": calls}, "tool_calls"
		}
		sendEvent(w, object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
	})

	env := []string{
		"OPENCODE_DISABLE_MODELS_FETCH=true",
		"OPENCODE_DISABLE_AUTOUPDATE=true",
		// OpenCode installs its plugin package at start; offline, that fails at once.
		"npm_config_offline=true",
		"OPENCODE_CONFIG_CONTENT=" + toJSON(object{
			"model": "mock/mock",
			"provider": object{"mock": object{
				"npm":     "@ai-sdk/openai-compatible", // built into the binary
				"options": object{"baseURL": m.url + "/v1", "apiKey": "made-up"},
				"models":  object{"mock": object{}},
			}},
		}),
	}
	// Giving a title avoids the request for one that would come first.
	return m.run(t, dir, t.TempDir(), env,
		tool("node/node_modules/opencode-linux-x64/bin/opencode"),
		"run", "--title", "conformance", parentPrompt)
}

func TestOpenCode(t *testing.T) {
	eachSample(t, object{"opencode": nil}, func(t *testing.T, p project) {
		p.delivered(t, joined(runOpenCode(t, p.dir, p.agents())))
	})
}
