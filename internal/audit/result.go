package audit

import (
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/report"
)

// Result returns the agents as they are reported.
func (r *Report) Result() *report.Audited {
	result := &report.Audited{Agents: []report.AuditedAgent{}, RulesFor: append([]string{}, r.versions...)}
	for _, a := range r.Agents {
		agent := report.AuditedAgent{
			Name: a.Name, Path: a.Pos.File, Target: a.Target,
			Generated: a.Generated, Loads: a.Loss == nil, Proven: a.Proven, Skills: []report.AuditedSkill{},
			Warnings: len(diag.Sorted(r.unallowed(a.Warnings, a.Name))),
		}
		for _, skill := range a.Skills {
			agent.Skills = append(agent.Skills, report.AuditedSkill{Name: skill.Name, State: skill.State})
		}
		result.Agents = append(result.Agents, agent)
	}
	return result
}
