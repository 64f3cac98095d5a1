package cli

import (
	"io"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/hook"
)

var hookCommand = command{
	name:    "hook",
	operand: "claude|copilot",
	summary: "Answer a client's hook event (the generated hooks call this)",
	about: `It reads the event from standard input, and of the project only the lock and the
generated files. It answers in JSON and always exits 0, since a client takes 2
for "block". Turn it on with "hooks: true" under the target.`,
	examples: []string{"skillgen hook claude < event.json"},
	run: func(r *run) outcome {
		event, _ := io.ReadAll(io.LimitReader(r.stdin, maxStdin)) // A broken event is reported below.
		answer, err := hook.Handle(r.operand, event, r.dir)
		if err != nil {
			r.printProblem(diag.Warnf(diag.Pos{}, "the handoff was not checked: %v", err))
		}
		r.printJSON(answer)
		r.format = formatText // The client expects the answer alone.
		return outcome{}
	},
}
