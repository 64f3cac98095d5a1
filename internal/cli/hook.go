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
}

// answerHook answers even after a problem with the command line, which a hook
// entry of another release could have.
func (r *run) answerHook(problem *diag.Problem) {
	var answer hook.Answer
	if problem == nil {
		event, err := io.ReadAll(io.LimitReader(r.stdin, maxStdin))
		if err == nil {
			answer, err = hook.Handle(r.operand, event, r.dir)
		}
		if err != nil && !r.quiet {
			problem = diag.Warnf(diag.Pos{}, "the handoff was not checked: %v", err).WithCode(diag.NotChecked)
		}
	}
	if problem != nil {
		r.printProblem(problem)
	}
	r.printJSON(answer)
	_, _ = r.stderr.Flush(), r.stdout.Flush() // A client that has hung up needs no answer.
}
