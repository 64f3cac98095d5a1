//go:build conformance

package conformance

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// runGemini has Gemini CLI delegate to each agent and returns the texts of
// each agent's first request.
func runGemini(t *testing.T, dir string, agents []string) map[string][]string {
	t.Helper()
	call := func(name string, args object) object {
		return object{"functionCall": object{"name": name, "args": args}}
	}
	m := newRecorder(t, agents, func(_ *recorder, w http.ResponseWriter, whose turn) {
		parts := []object{{"text": "done"}}
		switch whose {
		case subAgent: // a sub-agent can end only through this tool
			parts = []object{call("complete_task", object{"result": "done"})}
		case parentFirst:
			parts = nil
			for _, agent := range agents {
				parts = append(parts, call("invoke_agent", object{"agent_name": agent, "prompt": task(agent)}))
			}
		}
		sendEvent(w, object{"candidates": []object{{
			"content": object{"role": "model", "parts": parts}, "finishReason": "STOP",
		}}})
	})

	// A project agent loads only once the user has trusted the folder and
	// acknowledged the file's hash. These files record both answers.
	hashes := object{}
	for _, agent := range agents {
		hashes[agent] = fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(t, dir, ".gemini/agents", agent+".md"))))
	}
	home := t.TempDir()
	testkit.Tree{".gemini/acknowledgments/agents.json": toJSON(object{dir: hashes})}.Write(t, home)
	testkit.Tree{".gemini/trustedFolders.json": toJSON(object{dir: "TRUST_FOLDER"})}.Write(t, home)
	testkit.Tree{".gemini/settings.json": toJSON(object{
		"security": object{"auth": object{"selectedType": "gemini-api-key"}},
		"privacy":  object{"usageStatisticsEnabled": false},
	})}.Write(t, home)

	env := []string{
		"GEMINI_API_KEY=made-up",
		"GOOGLE_GEMINI_BASE_URL=" + m.url,
		"GEMINI_CLI_NO_RELAUNCH=true", // one process, so that a timeout ends it
	}
	// Naming a model avoids the routing request that would come first.
	return m.run(t, dir, home, env,
		pinned("node"),
		tool("node/node_modules/@google/gemini-cli/bundle/gemini.js"),
		"--model", "gemini-2.5-pro", "--prompt", parentPrompt)
}

// The CLI cannot be sent ${word}. So skillgen must refuse exactly the pieces
// that have it, and every other must arrive.
func TestGemini(t *testing.T) {
	variable := regexp.MustCompile(`\$\{(\w+)\}`)
	for name, tree := range samples(t) {
		t.Run(name, func(t *testing.T) {
			p := generate(t, tree, object{"targets": "go"})
			var refused []string
			for _, paths := range p.pieces {
				for _, path := range paths {
					if variable.MatchString(p.text(t, path)) && !slices.Contains(refused, path) {
						refused = append(refused, path)
					}
				}
			}
			_, errs := skillgen(t, layOut(t, tree, object{"targets": "gemini"}), 2*min(len(refused), 1))
			if contains(t, errs, refused...); strings.Count(errs, "template variable") != len(refused) {
				t.Errorf("want only %q refused:\n%s", refused, errs)
			}
			t.Logf("refused, and then reworded: %q", refused)
			for _, path := range refused {
				tree[path] = variable.ReplaceAllString(tree[path], "$${ $1 }")
			}
			p = generate(t, tree, object{"targets": "gemini"})
			p.delivered(t, joined(runGemini(t, p.dir, p.agents())))
		})
	}
}
