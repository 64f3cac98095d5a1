package prove

import (
	"os"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/render"
)

// addHooked gives a target a further part for the agents that its hook reaches. That copy
// has skillgen's own hook, and still none of the project's. A client may trust such a copy,
// so it has no file for the agents to open.
func (p *Proof) addHooked(d *disk.FS, target project.Rendered, c Client, program string, hooked []*handoff.Agent) *diag.Problem {
	self, err := os.Executable()
	if err != nil {
		return copyProblem(err)
	}
	setup := target.Generator.(client.Carrier).ProofHook(config.CommandFor(self))
	if setup.Files == nil {
		setup.Files = map[string]string{}
	}
	needed := []string{lock.File}
	var agents []Agent
	for _, a := range hooked {
		needed, agents = append(needed, target.ByHook(a)), append(agents, Agent{Agent: a, call: render.NameInClient(a)})
	}
	for _, name := range needed {
		if file, err := d.Read(name, lock.MaxSize, nil); err == nil { // The proof shows what a missing one does.
			setup.Files[name] = file.Text()
		}
	}
	trial, problem := p.runner.Prepare(d, c, program, setup)
	if problem != nil {
		return problem
	}
	trial.Hooks, trial.Progress = true, p.runner.Counter(c, len(agents))
	p.parts = append(p.parts, &clientProof{Trial: trial, agents: agents})
	return nil
}
