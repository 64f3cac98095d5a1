//go:build conformance

package conformance

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/testkit"
)

const (
	rightEcho = "SKILLS_ECHO: RECEIPTS" // The mock puts in those that the agent was sent.
	wrongEcho = "SKILLS_ECHO: acme/safety, acme/vision\nTwo faces."
	hookTask  = "conformance-subtask"
	failed    = "skillgen: handoff failed"
	// missedSection is what a failure says of wrongEcho.
	missedSection = "missing acme/vision"
)

// longReport is more than a client shows its parent in a tool's result.
var longReport = strings.Repeat("One more face was found.\n", 1200)

// hookCase is one delegation through a real client, and what its hooks must do.
type hookCase struct {
	agent      string // "vision" unless set.
	background bool
	replies    []string // The sub-agent's, in turn; the last is repeated.
	env        []string // For the client and its hooks.
	onSpawn    func()   // Called as the parent delegates.

	turns    int    // How many the sub-agent must get.
	told     string // What the one failure that reaches the parent names; "" for none.
	getsOnce string // A text that the sub-agent is sent whole, and its parent is not.
}

// hookSession is the model in a hookCase.
type hookSession struct {
	hookCase
	delegate func(agent, task string) mock.Call
	// thinking is how long the parent takes over a result. VS Code does not wait for
	// the hook that reads it, and no real model answers at once.
	thinking time.Duration
	// mayRepeat allows for the parent being told of one failure by two events.
	mayRepeat bool

	requests []*mock.Request // The sub-agent's.
	parent   string          // All that the parent was sent in its last request.
}

func (s *hookSession) reply(r *mock.Request) mock.Reply {
	if strings.Contains(r.Text("user"), hookTask) {
		s.requests = append(s.requests, r)
		text := s.replies[min(len(s.requests), len(s.replies))-1]
		var receipts []string
		for _, match := range receiptLine.FindAllStringSubmatch(r.Text(), -1) {
			receipts = append(receipts, match[1])
		}
		return mock.Reply{Text: strings.ReplaceAll(text, "RECEIPTS", strings.Join(receipts, ", "))}
	}
	delegated := s.parent != ""
	s.parent = r.Text()
	if delegated {
		time.Sleep(s.thinking)
		return mock.Reply{Text: "done"}
	}
	if s.onSpawn != nil {
		s.onSpawn()
	}
	return mock.Reply{Calls: []mock.Call{s.delegate(cmp.Or(s.agent, "vision"), hookTask)}}
}

func (s *hookSession) check(t *testing.T) {
	t.Helper()
	if len(s.requests) != s.turns {
		t.Fatalf("the sub-agent had %d turns, want %d; the parent got:\n%s", len(s.requests), s.turns, s.parent[max(0, len(s.parent)-1500):])
	}
	if s.getsOnce != "" {
		if n := strings.Count(s.requests[0].Text(), s.getsOnce); n != 1 || strings.Contains(s.parent, s.getsOnce) {
			t.Errorf("the sub-agent got its text %d times, and the parent %d times", n, strings.Count(s.parent, s.getsOnce))
		}
	}
	if s.turns == 2 {
		contains(t, s.requests[1].Text(), "whole report again")
	}
	_, told, _ := strings.Cut(s.parent, failed)
	contains(t, told, s.told)
	got, want := strings.Count(s.parent, failed), min(len(s.told), 1)
	if s.mayRepeat {
		got = min(got, 1)
	}
	if got != want {
		t.Errorf("the parent was told of %d failures, want %d: %.500s", got, want, told)
	}
}

// inClient runs the case through a target's command-line client.
func (c hookCase) inClient(t *testing.T, target, dir string) {
	t.Helper()
	run := client(target, dir)
	run.Hooks = true
	launch := run.Client.Launch
	run.Client.Launch = func(session generators.Session) generators.Launch {
		l := launch(session)
		l.Env = append(l.Env, c.env...)
		return l
	}
	s := &hookSession{hookCase: c, delegate: func(agent, task string) mock.Call {
		call := run.Client.Delegate(agent, task)
		switch {
		case c.background && target == "copilot":
			call.Input["mode"] = "background"
		case c.background:
			call.Input["run_in_background"] = true
		}
		return call
	}}
	_, err := run.Converse(t.Context(), s.reply)
	testkit.Must(t, err)
	s.check(t)
}

// inEditor runs the case in a new chat.
func (c hookCase) inEditor(t *testing.T, e *editor) {
	t.Helper()
	s := &hookSession{hookCase: c, delegate: runSubagent, thinking: 2 * time.Second, mayRepeat: true}
	e.chat(t, s.reply)
	s.check(t)
}
