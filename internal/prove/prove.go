// Package prove runs a platform's real client against a mock model, has the
// parent delegate to every agent, and compares what each is sent with the plan.
//
// That shows what a model would be sent. It cannot show that a model obeys.
package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/words"
)

// perRun stays below the clients' limits on sub-agents in a session.
const perRun = 40

// Run is one client's proof.
type Run struct {
	Client   Client
	Program  string
	Dir      string        // A folder made by [Copy].
	Timeout  time.Duration // How long the client may go without a request.
	Progress func(agent string)
}

// Verdict is what became of one agent's handoff.
type Verdict struct {
	Pieces   int
	Faults   []Fault
	Repeats  []Repeat
	NeverRan string // What the parent was told, if the agent made no request.
}

// Prove returns a verdict for each agent. It fails if the client does not get
// as far as calling all of them, for then nothing is known.
func (r Run) Prove(ctx context.Context, agents []*handoff.Agent) ([]Verdict, error) {
	var verdicts []Verdict
	for batch := range slices.Chunk(agents, perRun) {
		d := &Delegation{Client: r.Client}
		for _, a := range batch {
			d.Agents = append(d.Agents, a.Name)
		}
		if err := r.Drive(ctx, d); err != nil {
			return nil, err
		}
		for _, a := range batch {
			if sent := d.Sent[a.Name]; sent != nil {
				verdicts = append(verdicts, Compare(a, sent.Text("system", "developer", "user")))
				continue
			}
			verdict := Compare(a, "")
			verdict.NeverRan = "the client gave no reason"
			if i := slices.IndexFunc(d.Results, func(result string) bool { return mentions(result, a.Name) }); i >= 0 {
				verdict.NeverRan = fmt.Sprintf("%.200s", words.OneLine(d.Results[i]))
			}
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts, nil
}

// mentions skips the list of agents with which a client's error may end.
func mentions(result, agent string) bool {
	first, _, _ := strings.Cut(result, ". ")
	return slices.Contains(strings.FieldsFunc(first, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }), agent)
}

var errHung = errors.New("hung")

// Drive runs the client once, with d as the model.
func (r Run) Drive(ctx context.Context, d *Delegation) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(r.Timeout, func() { cancel(errHung) })
	defer watchdog.Stop()
	d.Progress = func(agent string) {
		if watchdog.Reset(r.Timeout); agent != "" && r.Progress != nil {
			r.Progress(agent)
		}
	}
	home, err := os.MkdirTemp("", "skillgen-home-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	server, err := mock.Start(d.Reply)
	if err != nil {
		return err
	}
	cmd := Command(ctx, r.Dir, home, r.Program, append([]string{"-p", ParentTask}, r.Client.Args...)...)
	cmd.Env = append(cmd.Env, r.Client.Env(server.URL, home)...)
	output, err := cmd.CombinedOutput()
	server.Close()

	said := cmp.Or(strings.ToValidUTF8(words.OneLine(string(output[max(len(output)-400, 0):])), ""), "it printed nothing")
	switch {
	case errors.Is(context.Cause(ctx), errHung):
		return fmt.Errorf("it hung: no request for %v", r.Timeout)
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return fmt.Errorf("%w: %s", err, said)
	case d.Next < len(d.Agents):
		return fmt.Errorf("it ended after calling %d of %s: %s", d.Next, words.Count(len(d.Agents), "agent"), said)
	}
	return nil
}
