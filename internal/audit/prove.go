package audit

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/prove"
)

// Batch is the agents that one copy of the project can prove.
type Batch struct {
	Client prove.Client // With what these agents need.
	Agents []*Agent
	setup  *generators.Setup
}

// Batches returns the proofs for a client's agents.
func (r *Report) Batches(client prove.Client) (batches []*Batch) {
	for _, agent := range r.Agents {
		if agent.Target != client.Target || agent.Call == "" {
			continue
		}
		i := slices.IndexFunc(batches, func(b *Batch) bool { return b.setup == agent.Setup })
		if i < 0 {
			i = len(batches)
			batches = append(batches, &Batch{Client: withSetup(client, agent.Setup), setup: agent.Setup})
		}
		batches[i].Agents = append(batches[i].Agents, agent)
	}
	return batches
}

func withSetup(client prove.Client, setup *generators.Setup) prove.Client {
	if setup == nil {
		return client
	}
	launch := client.Launch
	client.Definitions = slices.Concat(client.Definitions, setup.Definitions)
	client.Launch = func(s generators.Session) generators.Launch {
		started := launch(s)
		started.Args = slices.Concat(started.Args, setup.Args)
		return started
	}
	return client
}

// Prove has run, whose folder is a copy of the project, delegate to the agents.
// What the client sends takes the place of what was foreseen.
func (b *Batch) Prove(ctx context.Context, run prove.Run) error {
	setup := b.setup
	if setup == nil {
		setup = &generators.Setup{}
	}
	for name, content := range setup.Files {
		name = filepath.Join(run.Dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			return err
		}
	}
	spawns := make([]*prove.Spawn, len(b.Agents))
	for i, agent := range b.Agents {
		spawns[i] = &prove.Spawn{Agent: agent.Call}
	}
	if err := run.Delegate(ctx, spawns); err != nil {
		return err
	}
	for i, agent := range b.Agents {
		agent.observe(run.Client.Title, spawns[i], setup.Variables)
	}
	return nil
}

const unforeseen = "audit has no rule that explains it; look for the cause in the client's debug log"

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
		a.Loss = diag.Errorf(a.Pos, "%s did not run agent %q: %s", client, a.Name, spawn.WhyNot()).WithCode(diag.Proof).Hint(unforeseen)
	default:
		a.Loss = diag.Errorf(a.Pos, "%s ran agent %q with another prompt", client, a.Name).WithCode(diag.Proof).Hint(unforeseen)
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
	// The file that is foreseen to run in its place may share much of its text.
	return state == generators.SkillDelivered && a.Prompt.Text != ""
}

func (a *Agent) observeSkill(client string, skill *generators.AuditedSkill, sent string, variables []string) {
	foreseen := skill.State
	_, after, marked := strings.Cut(sent, skill.Mark)
	switch {
	case marked:
		skill.State = arrival(skill.Body.Text, after, variables)
	case foreseen != generators.SkillUnknown:
		skill.State = generators.SkillLost
	}
	if marked && skill.State == generators.SkillLost && foreseen == generators.SkillAltered {
		skill.State = foreseen // A short skill may have no line that is left whole.
	}
	switch {
	case skill.State != generators.SkillLost:
		skill.Loss = nil
	case skill.Loss == nil:
		skill.Loss = diag.Errorf(skill.Pos, "%s did not send the skill %q to agent %q", client, skill.Name, a.Name).WithCode(diag.Proof).Hint(unforeseen)
	}
	if skill.State == generators.SkillAltered && foreseen != generators.SkillAltered {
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
