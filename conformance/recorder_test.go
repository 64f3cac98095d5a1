//go:build conformance

package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/prove"
)

// parentPrompt starts every run. The mock is scripted, so the words are idle.
const parentPrompt = "Delegate to every agent."

// task is what the parent asks of an agent. The brackets keep one agent's
// marker from being a prefix of another's.
func task(agent string) string { return "conformance-task[" + agent + "]" }

// A recorder is a model server, for any protocol, that keeps each sub-agent's
// first request. It serves the clients that `skillgen prove` does not drive.
type recorder struct {
	url    string
	agents []string
	all    chan struct{} // closed once every agent has been heard

	mu        sync.Mutex
	delegated bool
	first     map[string][]string
	results   []string // the parent's tool results, which say why a delegation failed
}

// turn says who made a request, and when.
type turn int

const (
	subAgent    turn = iota
	parentFirst      // The one in which to delegate.
	parentLater
)

// newRecorder serves reply, telling it whose turn it is.
func newRecorder(t *testing.T, agents []string, reply func(m *recorder, w http.ResponseWriter, whose turn)) *recorder {
	m := &recorder{agents: agents, all: make(chan struct{}), first: map[string][]string{}}
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req object
		if json.NewDecoder(r.Body).Decode(&req) != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		reply(m, w, m.record(req))
	}))
	t.Cleanup(srv.Close)
	m.url = srv.URL
	return m
}

// record notes req and says whose turn it is.
func (m *recorder) record(req object) turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	// A parent holds markers only in tool-call arguments, which are not texts.
	texts := stringsAt(req, "instructions", "content", "text", "encrypted_content")
	joined := strings.Join(texts, "\n")
	for _, agent := range m.agents {
		if !strings.Contains(joined, task(agent)) {
			continue
		}
		if m.first[agent] == nil {
			m.first[agent] = texts
			if len(m.first) == len(m.agents) {
				close(m.all)
			}
		}
		return subAgent
	}
	m.results = stringsAt(req, "output", "error")
	if m.delegated {
		return parentLater
	}
	m.delegated = true
	return parentFirst
}

// stringsAt returns the strings that v holds, at any depth, under one of keys.
func stringsAt(v any, keys ...string) (found []string) {
	switch v := v.(type) {
	case []any:
		for _, e := range v {
			found = append(found, stringsAt(e, keys...)...)
		}
	case object:
		for _, k := range slices.Sorted(maps.Keys(v)) {
			if s, ok := v[k].(string); ok && slices.Contains(keys, k) {
				found = append(found, s)
			}
			found = append(found, stringsAt(v[k], keys...)...)
		}
	}
	return found
}

// run runs a client with nothing of the caller's environment, and fails the
// test for each agent that made no request.
func (m *recorder) run(t *testing.T, dir, home string, env []string, argv ...string) map[string][]string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := prove.Command(ctx, dir, home, argv[0], argv[1:]...)
	cmd.Env = append(append(cmd.Env, env...), "TMPDIR="+t.TempDir())
	out, err := cmd.CombinedOutput()

	m.mu.Lock()
	defer m.mu.Unlock()
	missing := slices.DeleteFunc(slices.Clone(m.agents), func(a string) bool { return m.first[a] != nil })
	if err != nil || len(missing) > 0 {
		t.Errorf("%s: exit error %v; no request from %q\ntool results: %q\n%s", argv[0], err, missing, m.results, out)
	}
	return maps.Clone(m.first)
}

// sendEvent writes one server-sent event.
func sendEvent(w http.ResponseWriter, event object) {
	fmt.Fprintf(w, "data: %s\n\n", toJSON(event))
}

func toJSON(v any) string {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(b)
}

// joined gives what each agent was sent as one text.
func joined(sent map[string][]string) func(agent string) string {
	return func(agent string) string { return strings.Join(sent[agent], "\n") }
}
