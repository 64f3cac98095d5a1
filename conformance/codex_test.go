//go:build conformance

package conformance

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/testkit"
)

// The model is left at its default because it decides which delegation tools
// Codex offers. Project agents load only in a trusted project.
const codexConfig = `model_provider = "mock"

[model_providers.mock]
name = "mock"
base_url = %q
env_key = "MOCK_KEY"

[agents]
max_concurrent_threads_per_session = %d

[projects.%q]
trust_level = "trusted"
`

// runCodex has Codex delegate to each agent and returns the texts of each
// agent's first request.
func runCodex(t *testing.T, dir string, agents []string) map[string][]string {
	t.Helper()
	m := newRecorder(t, agents, func(m *recorder, w http.ResponseWriter, whose turn) {
		items := []object{{
			"type": "message", "role": "assistant",
			"content": []object{{"type": "output_text", "text": "done"}},
		}}
		switch whose {
		case parentFirst:
			items = nil
			for i, agent := range agents {
				id := fmt.Sprint("task_", i)
				items = append(items, object{
					"type": "function_call", "call_id": id,
					"namespace": "collaboration", "name": "spawn_agent",
					"arguments": toJSON(object{"agent_type": agent, "task_name": id, "message": task(agent), "fork_turns": "none"}),
				})
			}
		case parentLater:
			// Spawning does not wait, and Codex exits with the parent's turn.
			select {
			case <-m.all:
			case <-time.After(20 * time.Second):
			}
		}
		for _, item := range items {
			sendEvent(w, object{"type": "response.output_item.done", "item": item})
		}
		sendEvent(w, object{"type": "response.completed", "response": object{"id": "response"}})
	})

	home := t.TempDir()
	testkit.Tree{".codex/config.toml": fmt.Sprintf(codexConfig, m.url+"/v1", len(agents)+1, dir)}.Write(t, home)
	return m.run(t, dir, home, []string{"MOCK_KEY=made-up"},
		tool("node/node_modules/@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"),
		"exec", parentPrompt)
}

func TestCodex(t *testing.T) {
	eachSample(t, object{"codex": nil}, func(t *testing.T, p project) {
		p.delivered(t, joined(runCodex(t, p.dir, p.agents())))
	})
}
