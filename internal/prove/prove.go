// Package prove runs a platform's real client against a mock model, has the
// parent delegate to every agent, and compares what each is sent with the plan.
// Each agent also opens files that its prompt points at, and an adopted one tries its tools.
//
// An agent opens each skill on demand, a few hundred lines at a time; each inherited
// file that it must read; one short file from each other inherited list; and one
// short text file that a skill names. Codex reads only through its shell, which a
// proof does not use. Where a client gives an instruction file by itself, comments
// and lines with an "@" are not compared, since clients rewrite those.
//
// The client runs on a copy of the project that can start nothing: see [Copy]. Of the
// user's settings it keeps only Gemini's respectGitIgnore and respectGeminiIgnore.
// The agents that a hook reaches run in a second copy, which has the lock, their
// text, and one hook entry that calls the running skillgen. They open no file there.
//
// A proof shows what a model would be sent. It cannot show that a model obeys.
package prove

import (
	"context"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/toolset"
)

// Agent is an agent, and what its proof on one target has to check.
type Agent struct {
	*handoff.Agent
	Preloaded map[*handoff.Section]string // The file of each section that the client loads.
	Files     []File

	call   string // The name by which a parent starts it, if that is not its own.
	share  *inherit.Share
	prober toolset.Prober
	can    []handoff.Tool
}

// Agents prepares the proofs of a target's agents, whose sections travel as the
// deliveries say. It also returns the files that they are to open, for [Copy].
func Agents(project *disk.FS, agents []*handoff.Agent, deliveries []generators.Delivery) (all []Agent, toOpen []string) {
	preloaded := map[string]map[*handoff.Section]string{}
	for _, a := range agents {
		next := Agent{Agent: a, Preloaded: map[*handoff.Section]string{}, Files: filesOf(project, a)}
		all = append(all, next)
		preloaded[a.Name] = next.Preloaded
		for _, file := range next.Files {
			if file.State == Present {
				toOpen = append(toOpen, file.Path)
			}
		}
	}
	for _, d := range deliveries {
		if d.Route == generators.Preloaded && preloaded[d.Agent.Name] != nil {
			preloaded[d.Agent.Name][d.Section] = d.Path
		}
	}
	return all, toOpen
}

// Verdict is what became of one agent's handoff.
type Verdict struct {
	Pieces    int
	Inherited int // Instruction files.
	Faults    []Fault
	Repeats   []Repeat
	Files     []File
	Abilities []Ability
	NeverRan  string // What the parent was told, if the agent made no request.
}

// Proven reports whether the agent ran, and got all that it should.
func (v Verdict) Proven() bool {
	return v.NeverRan == "" && v.Faults == nil && !slices.ContainsFunc(v.Files, File.Failed) && !slices.ContainsFunc(v.Abilities, Ability.Failed)
}

// Prove returns a verdict for each agent. It fails as [Run.Delegate] does.
func (r Run) Prove(ctx context.Context, agents []Agent) ([]Verdict, error) {
	dir, err := disk.Locate(r.Dir)
	if err != nil {
		return nil, err
	}
	var spawns []*Spawn
	readers, testers := make([]*reader, len(agents)), make([]*tester, len(agents))
	for i, a := range agents {
		readers[i], err = newReader(r.Client.Read, dir, a)
		if err != nil {
			return nil, err
		}
		testers[i], err = newTester(dir, a)
		if err != nil {
			return nil, err
		}
		testers[i].join(readers[i].spawns[0])
		spawns = append(spawns, readers[i].spawns...)
	}
	if err := r.Delegate(ctx, spawns); err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(agents))
	for i, reader := range readers {
		first := reader.spawns[0]
		verdicts[i] = Compare(agents[i], first.Text())
		verdicts[i].Files = reader.judge()
		verdicts[i].Abilities = testers[i].judge(first.Sent)
		if first.Sent == nil {
			verdicts[i].NeverRan = first.WhyNot()
		}
	}
	return verdicts, nil
}
