package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/words"
)

// maxStdin bounds a reply or a hook's event.
const maxStdin = 64 << 20

var verifyCommand = command{
	name:    "verify",
	operand: "AGENT",
	summary: "Check the echo in a sub-agent's reply, read from standard input",
	about: `It names each section whose receipt is missing, stale or unexpected.
With --no-tiles the receipts come from the lock.`,
	examples: []string{"skillgen verify vision < reply.txt", "skillgen verify vision --no-tiles < reply.txt"},
	run:      (*run).verify,
}

func (r *run) verify() outcome {
	return r.withProject(nil, func(p *project.Project, problems diag.List) outcome {
		var (
			receipts []string
			found    diag.List
			a        *handoff.Agent
		)
		if r.noTiles {
			receipts, found = p.LockedReceipts(r.operand)
		} else if a, found = r.agent(p); a != nil {
			receipts = a.Receipts()
		}
		problems.Add(found...)
		if r.stops(problems) {
			return refuse(problems...)
		}
		raw, err := io.ReadAll(io.LimitReader(r.stdin, maxStdin+1))
		if len(raw) > maxStdin {
			err = errors.New("it is larger than 64 MiB")
		}
		if err != nil {
			return refuse(diag.Errorf(diag.Pos{}, "cannot read the reply: %v", err).Hint("pipe the sub-agent's last message to this command"))
		}
		// PowerShell writes UTF-16. A stray byte, though, is no reason to fail a handoff.
		reply, problem := charset.Decode("", string(raw))
		if problem != nil {
			reply = string(raw)
		}
		fault, failed := errors.AsType[*handoff.EchoError](handoff.Verify(receipts, reply))
		if !failed {
			fault = &handoff.EchoError{}
		}
		return outcome{failed: failed, problems: problems, result: &verified{
			strings.ToLower(r.operand), !failed, len(receipts), fault.NoEcho, list(fault.Missing), list(fault.Stale), list(fault.Unexpected), fault,
		}}
	})
}

// list makes nil an empty list, which JSON gives as [] and not as null.
func list[T any](items []T) []T { return append([]T{}, items...) }

type verified struct {
	Agent      string   `json:"agent"`
	OK         bool     `json:"ok"`
	Expected   int      `json:"expected"`
	NoEcho     bool     `json:"no_echo"`
	Missing    []string `json:"missing"`
	Stale      []string `json:"stale"`
	Unexpected []string `json:"unexpected"`

	fault error
}

func (v *verified) print(r *run) {
	switch {
	case !v.OK:
		r.printProblem(v.failures()[0])
	case r.quiet:
	case v.Expected == 0:
		r.stdout.printf("%s: nothing to verify, since its echo is off\n", v.Agent)
	default:
		r.stdout.printf("%s: %s verified\n", v.Agent, words.Count(v.Expected, "receipt"))
	}
}

func (v *verified) failures() (problems diag.List) {
	if !v.OK {
		problems.Errorf(diag.Pos{}, "handoff failed for agent %q: %v", v.Agent, v.fault).WithCode(diag.Echo).
			Hint("do not use this reply; `skillgen check` shows whether the agent's files are current")
	}
	return problems
}
