// Package prove runs a platform's real client against a mock model, has the
// parent delegate to every agent, and compares what each is sent with the plan.
//
// That shows what a model would be sent. It cannot show that a model obeys.
package prove

import (
	"context"

	"github.com/skillgen/skillgen/handoff"
)

// Verdict is what became of one agent's handoff.
type Verdict struct {
	Pieces   int
	Faults   []Fault
	Repeats  []Repeat
	NeverRan string // What the parent was told, if the agent made no request.
}

// Prove returns a verdict for each agent. It fails as [Run.Delegate] does.
func (r Run) Prove(ctx context.Context, agents []*handoff.Agent) ([]Verdict, error) {
	spawns := make([]*Spawn, len(agents))
	for i, a := range agents {
		spawns[i] = &Spawn{Agent: a.Name}
	}
	if err := r.Delegate(ctx, spawns); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(agents))
	for i, spawn := range spawns {
		verdicts[i] = Compare(agents[i], spawn.Text())
		if spawn.Sent == nil {
			verdicts[i].NeverRan = spawn.WhyNot()
		}
	}
	return verdicts, nil
}
