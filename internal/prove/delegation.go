package prove

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/mock"
)

// ParentTask is the prompt by which a [Delegation] knows the parent.
const ParentTask = "skillgen-proof-parent"

const (
	taskMark = "skillgen-proof-agent:"
	// perTurn stays below the clients' limits on sub-agents at once.
	perTurn = 4
)

// Delegation is a script for the mock: the parent delegates to each agent, and
// the first request of each is kept.
type Delegation struct {
	Client Client
	Agents []string
	// Progress, if set, is told of every request: an agent's first, or "".
	Progress func(agent string)

	Sent    map[string]*mock.Request // By agent.
	Results []string                 // What the parent got back from its calls.
	Next    int                      // How many agents the parent has called.
}

// Reply implements the script.
func (d *Delegation) Reply(r *mock.Request) mock.Reply {
	reply, arrived := mock.Reply{Text: "done"}, ""
	user := r.Text("user")
	if _, rest, ok := strings.Cut(user, taskMark); ok {
		if agent, _, _ := strings.Cut(rest, ";"); d.Sent[agent] == nil && slices.Contains(d.Agents, agent) {
			if d.Sent == nil {
				d.Sent = map[string]*mock.Request{}
			}
			d.Sent[agent], arrived = r, agent
		}
	} else if strings.Contains(user, ParentTask) && slices.Contains(r.Tools, d.Client.Delegate("", "").Tool) {
		d.Results = nil
		for _, m := range r.Messages {
			if m.Role == "tool" {
				d.Results = append(d.Results, m.Text)
			}
		}
		for ; d.Next < len(d.Agents) && len(reply.Calls) < perTurn; d.Next++ {
			reply.Calls = append(reply.Calls, d.Client.Delegate(d.Agents[d.Next], taskMark+d.Agents[d.Next]+";"))
		}
	}
	if d.Progress != nil {
		d.Progress(arrived)
	}
	return reply
}
