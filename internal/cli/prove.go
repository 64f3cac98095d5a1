package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/prove"
)

var proveCommand = command{
	name:    "prove",
	summary: "Run the real clients against a mock model, and check what each agent is sent",
	about: `It needs no API key and costs nothing. Claude Code and the Copilot CLI are taken
from PATH, or from the flags. They run offline, with a new home, on a temporary
copy of the files as they lie on disk. No hook or MCP server is started.`,
	examples: []string{"skillgen prove", "skillgen prove --target claude --claude ./node_modules/.bin/claude"},
	flags:    []string{"claude", "copilot", "timeout"},
	run:      (*run).prove,
}

func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

func (r *run) prove() outcome {
	ctx, stop := interruptible()
	defer stop()
	dir, err := os.MkdirTemp("", "skillgen-prove-")
	if err != nil {
		return refuse(copyProblem(err))
	}
	defer os.RemoveAll(dir)

	var (
		agents = map[string][]*handoff.Agent{} // By target.
		runs   []prove.Run
	)
	result := &proved{Results: []proof{}, NotRun: []notRun{}}
	// The project is let go of once it is copied, so a long proof blocks no other run.
	o := r.withProject(output.Shared, func(p *project.Project, problems diag.List) outcome {
		plan, found := p.Plan("")
		problems.Add(found...)
		if problems.Failed() {
			return refuse(problems...)
		}
		for _, target := range p.Targets() {
			agents[target.Name] = target.PlanFor(plan).Agents
		}
		root, err := prove.Copy(p.Disk, dir)
		if err != nil {
			return refuse(copyProblem(err))
		}
		runs, found = r.findClients(p, agents, root, result)
		return outcome{problems: append(problems, found.WithCode(diag.Client)...)}
	})
	if o.problems.Failed() {
		return o
	}
	for _, run := range runs {
		agents := agents[run.Client.Target]
		run.Progress = r.progress(run.Client.Target, len(agents))
		verdicts, err := run.Prove(ctx, agents)
		if ctx.Err() != nil {
			return refuse(diag.Errorf(diag.Pos{}, "interrupted, so nothing is proven").WithCode(diag.Client))
		}
		if err != nil {
			o.problems.Errorf(diag.Pos{}, "cannot run %s (%s): %v", run.Client.Title, run.Program, err).WithCode(diag.Client).
				Hint("check that it starts, name another copy with --%s, or raise --timeout", run.Client.Target)
			result.NotRun = append(result.NotRun, notRun{run.Client.Target, "its client did not finish"})
		}
		for i, verdict := range verdicts {
			o.problems.Add(result.add(run.Client, agents[i], verdict))
		}
	}
	o.result, o.failed = result, len(result.failures()) > 0
	return o
}

func copyProblem(err error) *diag.Problem {
	return diag.Errorf(diag.Pos{}, "cannot copy the project: %v", err).Hint("check the temporary folder and its free space")
}

// findClients returns what can be run, and notes in result what cannot.
func (r *run) findClients(p *project.Project, agents map[string][]*handoff.Agent, dir string, result *proved) (runs []prove.Run, problems diag.List) {
	targets := p.Targets()
	for _, client := range prove.Clients {
		if *r.programs[client.Target] != "" && !slices.ContainsFunc(targets, func(t project.Target) bool { return t.Name == client.Target }) {
			problems.Errorf(diag.Pos{}, "--%s names a client for a target that this run does not have", client.Target).Hint("turn the target on, or drop the flag")
		}
	}
	for _, target := range targets {
		i := slices.IndexFunc(prove.Clients, func(c prove.Client) bool { return c.Target == target.Name })
		if i < 0 {
			result.NotRun = append(result.NotRun, notRun{target.Name, "prove has no client for it"})
			continue
		}
		client, given := prove.Clients[i], *r.programs[target.Name]
		program, err := r.lookPath(cmp.Or(given, target.Name))
		switch {
		case err != nil && (given != "" || r.targets != nil):
			problems.Errorf(diag.Pos{}, "cannot find %s: %v", client.Title, err).Hint("install it, or give its path with --%s", target.Name)
		case len(agents[target.Name]) == 0:
			result.NotRun = append(result.NotRun, notRun{target.Name, "it has no agents"})
		case err != nil:
			result.NotRun = append(result.NotRun, notRun{target.Name, client.Title + " is not on PATH"})
			problems.Warnf(diag.Pos{}, "%s is not on PATH, so the target %s is not proven", client.Title, target.Name).WithCode(diag.NoClient).
				Hint("install it, give its path with --%s, or choose targets with --target", target.Name)
		default:
			runs = append(runs, prove.Run{Client: client, Program: program, Dir: dir, Timeout: r.timeout})
		}
	}
	if runs == nil && !problems.Failed() {
		problems.Errorf(diag.Pos{}, "nothing to prove: no client was found for a target that has agents").
			Hint("install Claude Code or the Copilot CLI, or give its path with --claude or --copilot")
	}
	return runs, problems
}

// lookPath finds a program as a shell would in the folder that -C names.
func (r *run) lookPath(name string) (string, error) {
	if r.dir != "" && filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = r.dir + string(filepath.Separator) + name // Join could leave a bare name.
	}
	program, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(program)
}

func (r *run) progress(target string, total int) func(agent string) {
	done := 0
	return func(agent string) {
		if done++; !r.quiet {
			r.stderr.printf("%s\n", r.stderr.paint(faint, fmt.Sprintf("%s %d/%d %s", target, done, total, agent)))
			_ = r.stderr.Flush()
		}
	}
}
