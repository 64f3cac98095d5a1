//go:build conformance

package conformance

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

// client returns a target's pinned client, ready to run in dir itself. Unlike
// `skillgen prove`, it makes no copy and disarms nothing.
func client(target, dir string) prove.Run {
	clients := prove.Clients(platforms.All)
	c := clients[slices.IndexFunc(clients, func(c prove.Client) bool { return c.Target == target })]
	return prove.Run{Client: c, Program: pinned(c.Program), Dir: dir, Timeout: clientPatience}
}

// withArgs gives a client further arguments.
func withArgs(run prove.Run, args ...string) prove.Run {
	launch := run.Client.Launch
	run.Client.Launch = func(s generators.Session) generators.Launch {
		started := launch(s)
		started.Args = append(started.Args, args...)
		return started
	}
	return run
}

// spawned has a target's client delegate to each of the agents in dir. It is for
// a test in which an agent may not run.
func spawned(t *testing.T, target, dir string, agents ...string) []*prove.Spawn {
	t.Helper()
	spawns := prove.Spawns(agents...)
	testkit.Must(t, client(target, dir).Delegate(t.Context(), spawns))
	return spawns
}

// sent has a target's client delegate to each of the agents in dir, and returns
// the first request of each.
func sent(t *testing.T, target, dir string, agents ...string) requests {
	t.Helper()
	return firstRequests(t, spawned(t, target, dir, agents...))
}

// firstRequests requires that every agent ran.
func firstRequests(t *testing.T, spawns []*prove.Spawn) requests {
	t.Helper()
	first := requests{}
	for _, spawn := range spawns {
		if spawn.Sent == nil {
			t.Fatalf("%s never ran: %s", spawn.Agent, spawn.WhyNot())
		}
		first[spawn.Agent] = spawn.Sent
	}
	return first
}

// requests are the agents' first requests, by name.
type requests map[string]*mock.Request

func (r requests) text(agent string) string { return r[agent].Text() }

func toJSON(v any) string {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(b)
}
