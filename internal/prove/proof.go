package prove

import (
	"context"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Proof is a run of `prove`. It holds its own copies, so the project may change
// once it is planned.
type Proof struct {
	runner *Runner
	parts  []*clientProof
	result *report.Proved
}

// clientProof is one client's share of a proof.
type clientProof struct {
	*Trial
	agents   []Agent
	verdicts []Verdict
	err      error
}

// Plan copies the project for each target whose client is found. The proof is nil
// if there are errors. Otherwise the caller must close it.
func (r *Runner) Plan(p *project.Project, plan *resolve.Resolved) (*Proof, diag.List) {
	proof := &Proof{runner: r, result: &report.Proved{Results: []report.Proof{}, NotRun: []report.NotRun{}}}
	targets, _ := p.Render(plan) // Its problems are for generate and check. The files on disk are what is proven.
	problems := r.unusedPrograms(targets)
	for _, target := range targets {
		problems.Add(proof.add(p.Disk, target, plan.Shares))
	}
	if proof.parts == nil && !problems.Failed() {
		problems.Add(nothingToProve(r.Clients))
	}
	problems = problems.WithCode(diag.Client)
	if problems.Failed() {
		proof.Close()
		return nil, problems
	}
	return proof, problems
}

func (r *Runner) unusedPrograms(targets []project.Rendered) (problems diag.List) {
	for _, client := range r.Clients {
		isOn := slices.ContainsFunc(targets, func(t project.Rendered) bool { return t.Name == client.Target })
		if r.Programs[client.Target] != "" && !isOn {
			problems.Errorf(diag.Pos{}, "--%s names a client for a target that this run does not have", client.Target).
				Hint("turn the target on, or drop the flag")
		}
	}
	return problems
}

// add gives a target its part, or notes why it has none.
func (p *Proof) add(d *disk.FS, target project.Rendered, shares inherit.Shares) *diag.Problem {
	i := slices.IndexFunc(p.runner.Clients, func(c Client) bool { return c.Target == target.Name })
	if i < 0 {
		p.skip(target.Name, "prove has no client for it")
		return nil
	}
	client := p.runner.Clients[i]
	program, err := p.runner.Find(client)
	hooked := slices.DeleteFunc(slices.Clone(target.Plan.Hooked), func(a *handoff.Agent) bool { return target.ByHook(a) == "" })
	switch {
	case err != nil && p.runner.AskedFor(client):
		return client.NotFound(err, "")
	case len(target.Plan.Agents)+len(hooked) == 0:
		p.skip(target.Name, "it has no agents")
		return nil
	case err != nil:
		p.skip(target.Name, client.Title+" is not on PATH")
		return absenceWarning(client)
	}
	var problem *diag.Problem
	if len(target.Plan.Agents) > 0 {
		problem = p.addGenerated(d, target, client, program, shares)
	}
	if problem == nil && len(hooked) > 0 {
		problem = p.addHooked(d, target, client, program, hooked)
	}
	return problem
}

func (p *Proof) addGenerated(d *disk.FS, target project.Rendered, client Client, program string, shares inherit.Shares) *diag.Problem {
	agents, toOpen := Agents(d, target.Plan.Agents, target.Deliveries)
	for i := range agents {
		toOpen = append(toOpen, agents[i].Inherit(d, shares.Of(agents[i].Agent, target.Name))...)
		agents[i].TryAbilities(target)
	}
	trial, problem := p.runner.Prepare(d, client, program, nil, toOpen...)
	if problem != nil {
		return problem
	}
	trial.Progress = p.runner.Counter(client, len(agents))
	p.parts = append(p.parts, &clientProof{Trial: trial, agents: agents})
	return nil
}

func (p *Proof) skip(target, reason string) {
	p.result.NotRun = append(p.result.NotRun, report.NotRun{Target: target, Reason: reason})
}

// Run runs the clients side by side. The result is nil if ctx ends first.
func (p *Proof) Run(ctx context.Context) (*report.Proved, diag.List) {
	var running sync.WaitGroup
	for _, part := range p.parts {
		running.Go(func() { part.verdicts, part.err = part.Prove(ctx, part.agents) })
	}
	running.Wait()
	if ctx.Err() != nil {
		return nil, diag.List{Interrupted("nothing is proven")}
	}
	var problems diag.List
	for _, part := range p.parts {
		if part.err != nil {
			problems.Add(part.Unfinished(part.err))
			p.skip(part.Client.Target, "its client did not finish")
		}
		for i, verdict := range part.verdicts {
			agent := subject{part.agents[i].Agent, part.Client.Target}
			p.result.Results = append(p.result.Results, agent.proof(verdict))
			p.result.Faults.Add(agent.faults(verdict)...)
			problems.Add(agent.repeatWarning(verdict))
		}
	}
	p.result.NotCopied = p.runner.NotCopied()
	return p.result, problems
}

// Close removes the copies.
func (p *Proof) Close() {
	for _, part := range p.parts {
		part.Close()
	}
}
