package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/prove"
)

// Prove runs the client of each platform that has agents. What a client sends takes
// the place of what was predicted.
func (r *Report) Prove(ctx context.Context, d *disk.FS, runner *prove.Runner) (problems diag.List) {
	var (
		absent diag.List // Of clients that nobody asked for.
		found  bool
	)
	for _, client := range runner.Clients {
		batches := r.batches(client.Target)
		if len(batches) == 0 {
			continue
		}
		program, err := runner.Find(client)
		if err != nil {
			problem := client.NotFound(err, "its agents are not proven")
			problems.Add(problem)
			if !runner.AskedFor(client) {
				absent.Add(problem)
			}
			continue
		}
		found = true
		problems.Add(clientProof{d, runner, client, program}.prove(ctx, batches))
		if ctx.Err() != nil {
			return diag.List{prove.Interrupted("the proof is not complete")}
		}
	}
	if found {
		for _, problem := range absent {
			problem.Warning, problem.Code = true, diag.NoClient
		}
	}
	return problems
}

// batch is the agents that one copy of the project can prove. They share a setup.
type batch []*Agent

func (r *Report) batches(target string) (batches []batch) {
	for _, agent := range r.Agents {
		if agent.Target != target || agent.Call == "" {
			continue
		}
		i := slices.IndexFunc(batches, func(b batch) bool { return b[0].Setup == agent.Setup && b[0].project == agent.project })
		if i < 0 {
			i, batches = len(batches), append(batches, nil)
		}
		batches[i] = append(batches[i], agent)
	}
	return batches
}

// clientProof runs one client.
type clientProof struct {
	disk    *disk.FS
	runner  *prove.Runner
	client  prove.Client
	program string
}

// prove stops at the first batch that the client does not finish.
func (p clientProof) prove(ctx context.Context, batches []batch) *diag.Problem {
	progress := p.runner.Counter(p.client, len(slices.Concat(batches...)))
	for _, agents := range batches {
		if problem := p.proveBatch(ctx, agents, progress); problem != nil {
			return problem
		}
	}
	return nil
}

func (p clientProof) proveBatch(ctx context.Context, agents batch, progress func(agent string)) *diag.Problem {
	setup := cmp.Or(agents[0].Setup, &generators.Setup{})
	d := p.disk
	if dir := agents[0].project; dir != "." && len(setup.Args) == 0 { // The paths of plugins start at the root.
		d = disk.Open(d.Abs(dir))
		defer d.Close()
	}
	trial, problem := p.runner.Prepare(d, p.client, p.program, setup)
	if problem != nil {
		return problem
	}
	defer trial.Close()
	trial.Progress = progress
	spawns := make([]*prove.Spawn, len(agents))
	for i, agent := range agents {
		spawns[i] = &prove.Spawn{Agent: agent.Call}
	}
	if err := trial.Delegate(ctx, spawns); err != nil {
		return trial.Unfinished(err)
	}
	for i, agent := range agents {
		agent.observe(p.client.Title, spawns[i], setup.Variables)
	}
	return nil
}

const unexplained = "audit has no rule that explains it; look for the cause in the client's debug log"

// observe records what a client sent to the agent.
func (a *Agent) observe(client string, spawn *prove.Spawn, variables []string) {
	a.Proven = true
	sent := strings.ReplaceAll(spawn.Text(), "\r\n", "\n")
	ran := spawn.Sent != nil && a.isPrompt(sent, variables)
	switch {
	case ran:
		a.Loss = nil
	case a.Loss != nil:
	case spawn.Sent == nil:
		a.Loss = diag.Errorf(a.Pos, "%s did not run agent %q: %s", client, a.Name, spawn.WhyNot()).WithCode(diag.Proof).Hint(unexplained)
	default:
		a.Loss = diag.Errorf(a.Pos, "%s ran agent %q with another prompt", client, a.Name).WithCode(diag.Proof).Hint(unexplained)
	}
	for _, skill := range a.Skills {
		if ran {
			a.observeSkill(client, skill, sent, variables)
		} else {
			skill.State, skill.Loss = generators.SkillLost, nil
		}
	}
}

// isPrompt reports whether sent is this agent's, and not that of another by its name.
func (a *Agent) isPrompt(sent string, variables []string) bool {
	state := arrival(a.Prompt.Text, sent, variables)
	if a.Loss == nil {
		return state != generators.SkillLost
	}
	// The file that is predicted to run in its place may share much of its text.
	return state == generators.SkillDelivered && a.Prompt.Text != ""
}

func (a *Agent) observeSkill(client string, skill *generators.AuditedSkill, sent string, variables []string) {
	predicted := skill.State
	_, after, marked := strings.Cut(sent, skill.Mark)
	switch {
	case marked:
		skill.State = arrival(skill.Body.Text, after, variables)
	case predicted != generators.SkillUnknown:
		skill.State = generators.SkillLost
	}
	if skill.State == generators.SkillAltered && predicted == generators.SkillLost {
		skill.State = predicted // Another skill of that name may share much of its text.
	}
	if marked && skill.State == generators.SkillLost && predicted == generators.SkillAltered {
		skill.State = predicted // A short skill may have no line that is left whole.
	}
	switch {
	case skill.State != generators.SkillLost:
		skill.Loss = nil
	case skill.Loss == nil:
		skill.Loss = diag.Errorf(skill.Pos, "%s did not send the skill %q to agent %q", client, skill.Name, a.Name).WithCode(diag.Proof).Hint(unexplained)
	}
	if skill.State == generators.SkillAltered && predicted != generators.SkillAltered {
		a.Warnings.Warnf(skill.Body.Pos(0), "%s altered the skill %q on its way to agent %q", client, skill.Name, a.Name).
			WithCode(diag.Altered).Hint("look for a `$` or a `!` that the client takes for its own")
	}
}

// arrival says whether text is in sent: whole apart from its variables, with most
// of its lines, or not at all.
func arrival(text, sent string, variables []string) generators.SkillState {
	parts := []string{text}
	for _, variable := range variables {
		var cut []string
		for _, part := range parts {
			cut = append(cut, strings.Split(part, variable)...)
		}
		parts = cut
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(sent, strings.TrimSpace(part)) }) {
		return generators.SkillDelivered
	}
	found := 0
	for line := range strings.Lines(text) {
		if strings.Contains(sent, strings.TrimSpace(line)) {
			found += len(line)
		}
	}
	if 2*found > len(text) {
		return generators.SkillAltered
	}
	return generators.SkillLost
}
