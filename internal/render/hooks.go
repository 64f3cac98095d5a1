package render

import (
	"slices"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/resolve"
)

// Hooks returns those of the targets that can hand text to an agent as it starts. It
// leaves the run's scope aside, so that --target changes no output.
func (ts *Targets) Hooks(d *disk.FS) map[string]resolve.Hook {
	hooks := map[string]resolve.Hook{}
	for _, t := range ts.All {
		carrier, ok := t.Generator.(client.Carrier)
		if !ok {
			continue
		}
		lost := sync.OnceValue(func() map[diag.Pos]bool { return t.lostSkills(d) })
		hook := resolve.Hook{Loses: func(pos diag.Pos) bool { return lost()[pos] }}
		for _, output := range t.Outputs {
			on, builtIn := carrier.Carries(output.Options)
			hook.On = hook.On || on
			for _, name := range builtIn {
				if !slices.Contains(hook.BuiltIn, name) {
					hook.BuiltIn, hook.Pos = append(hook.BuiltIn, name), output.Pos
				}
			}
		}
		hooks[t.Name] = hook
	}
	return hooks
}

// lostSkills returns where the project's own agents list a skill that the client does not preload.
func (t Target) lostSkills(d *disk.FS) map[diag.Pos]bool {
	auditor, ok := t.Generator.(generators.Auditor)
	if !ok {
		return nil
	}
	tree := client.Tree(d, ".")
	tree.Configured = true
	lost := map[diag.Pos]bool{}
	for _, agent := range auditor.Audit(tree) {
		for _, skill := range agent.Skills {
			lost[skill.Pos] = lost[skill.Pos] || skill.Loss != nil || skill.State == generators.SkillUnknown
		}
	}
	return lost
}

// ByHook returns the file from which the hook hands an agent of Plan.Hooked its text,
// or "" if it hands it none.
func (r Result) ByHook(a *handoff.Agent) string {
	i := slices.IndexFunc(r.Owned[a], func(name string) bool {
		return slices.ContainsFunc(r.Files, func(f generators.File) bool { return f.Path == name })
	})
	if i < 0 {
		return ""
	}
	return r.Owned[a][i]
}

// NameInClient returns the name by which a parent starts an agent of Plan.Hooked.
func NameInClient(a *handoff.Agent) string {
	if a.Original != nil {
		return a.Original.Name
	}
	return a.Name
}
