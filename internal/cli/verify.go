package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/inspect"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

// maxStdin bounds a reply or a hook's event.
const maxStdin = 64 << 20

var verifyCommand = command{
	name:    "verify",
	operand: "AGENT",
	summary: "Check the echo in a sub-agent's reply, read from standard input",
	about: `Each section of an agent's prompt ends with a receipt, and the echo is the line
that repeats them. This names each receipt that is missing, stale or unexpected.
With --no-tiles, or where the tiles are not installed, the receipts come from the lock.
A hand-written file that its client runs as it is has no echo, so its reply passes.`,
	examples: []string{"cat reply.txt | skillgen verify vision", "cat reply.txt | skillgen verify vision --no-tiles"},
	run:      (*run).verify,
}

func (r *run) verify() report.Outcome {
	return r.withProject(nil, func(p *project.Project, problems diag.List) report.Outcome {
		agent, declared := r.agent(p), p.Config.Agent(r.operand)
		accepted, found := p.Receipts(agent)
		problems.Add(found...)
		if r.stops(problems) {
			return report.Refusal(problems...)
		}
		reply, err := readReply(r.stdin)
		if err != nil {
			return report.Refusal(diag.Errorf(diag.Pos{}, "cannot read the reply: %v", err).
				Hint("pipe the sub-agent's last message to this command"))
		}
		result := inspect.Verify(agent, accepted, reply)
		if result.NoEcho && declared != nil && declared.IsOriginal(r.operand, r.targets) {
			result = inspect.Verify(agent, [][]string{nil}, reply)
		}
		return report.Outcome{Result: result, Problems: problems, Failed: !result.OK}
	})
}

// readReply holds about one copy of the reply in memory.
func readReply(stdin io.Reader) (string, error) {
	const usual = 1 << 20
	var raw strings.Builder
	_, err := io.CopyN(&raw, stdin, usual)
	if err == nil {
		raw.Grow(maxStdin) // The pages that stay unwritten cost nothing.
		_, err = io.CopyN(&raw, stdin, maxStdin-usual+1)
	}
	switch {
	case err == nil:
		return "", fmt.Errorf("it is larger than %d MiB", maxStdin>>20)
	case !errors.Is(err, io.EOF):
		return "", err
	}
	// PowerShell writes UTF-16. A stray byte, though, is no reason to fail a handoff.
	decoded, _ := charset.Decode("", raw.String())
	return cmp.Or(decoded, raw.String()), nil
}
