package skillgen

import (
	"errors"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/root"
)

// ErrLoss says that an agent does not run, or does not get a skill that it lists.
var ErrLoss = errors.New("an agent or a skill is lost; run skillgen audit")

// Audited is what [Audit] found.
type Audited struct {
	Agents   []AuditedAgent
	Losses   generators.Problems
	Warnings generators.Problems
}

// AuditedAgent is one agent on one target.
type AuditedAgent struct {
	Name   string
	Path   string // From the project root.
	Target string
	Runs   bool
	Skills map[string]generators.SkillState // Those that it lists.
}

// Audit says what the agents in or above dir will not get. It needs no configuration, and
// writes nothing. If something is lost, the error is [ErrLoss].
func Audit(dir string, extra ...generators.Generator) (Audited, error) {
	return Options{Extra: extra}.Audit(dir)
}

// Audit is [Audit] with the options.
func (o Options) Audit(dir string) (Audited, error) {
	all, problem := o.platforms()
	if problem == nil {
		dir, problem = root.Folder(dir)
	}
	if problem != nil {
		return Audited{}, o.errorOf(diag.List{problem})
	}
	d := disk.Open(root.OfAgents(dir, all))
	defer d.Close()
	found := audit.Run(d, audit.Options{Platforms: all, Only: o.only(), Start: dir})
	audited := Audited{Losses: found.Losses(), Warnings: found.Warnings()}
	for _, a := range found.Agents {
		agent := AuditedAgent{a.Name, a.Pos.File, a.Target, a.Loss == nil, map[string]generators.SkillState{}}
		for _, skill := range a.Skills {
			agent.Skills[skill.Name] = skill.State
		}
		audited.Agents = append(audited.Agents, agent)
	}
	if len(audited.Losses) > 0 {
		return audited, ErrLoss
	}
	return audited, o.errorOf(audited.Warnings)
}
