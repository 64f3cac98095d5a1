package fix

import (
	"fmt"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/audit"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// harm says how an agent is worse off after some changes than before them, or returns "".
// The agents of before are seen with the changes of start.
func harm(before, after []*audit.Agent, start, changes disk.Changes) string {
	type key struct{ target, name string }
	earlier, later := map[key][]*audit.Agent{}, map[key][]*audit.Agent{}
	answers := map[key]bool{}
	for _, a := range before {
		k := key{a.Target, start.Origin(a.Pos.File)}
		earlier[k] = append(earlier[k], a)
	}
	for _, a := range after {
		k := key{a.Target, changes.Origin(a.Pos.File)}
		later[k] = append(later[k], a)
		answers[key{a.Target, a.Name}] = answers[key{a.Target, a.Name}] || a.Loss == nil
		if isUnlimited(a) && !slices.ContainsFunc(earlier[k], isUnlimited) {
			return fmt.Sprintf("agent %q would then run on %s with tools that its file seems to keep from it", a.Name, a.Target)
		}
	}
	for _, a := range before {
		k := key{a.Target, start.Origin(a.Pos.File)}
		i := slices.Index(earlier[k], a) // Several plugins may have one file.
		switch {
		case i < len(later[k]):
			if why := harmTo(a, later[k][i]); why != "" {
				return fmt.Sprintf("agent %q would then %s on %s", a.Name, why, a.Target)
			}
		case a.Loss == nil && !answers[key{a.Target, a.Name}]: // It may give way to the file that is meant for this client.
			return fmt.Sprintf("agent %q would then stop running on %s", a.Name, a.Target)
		}
	}
	return ""
}

func harmTo(before, after *audit.Agent) string {
	switch {
	case before.Prompt.Text != "" && before.Prompt.Text != after.Prompt.Text:
		return "have another prompt"
	case before.Loss != nil:
		return ""
	case after.Loss != nil:
		return "stop running"
	case hasLeftLimit(before) && !hasLeftLimit(after):
		return "lose tools that it may have come to need"
	}
	for _, skill := range before.Skills {
		isKept := func(now *generators.AuditedSkill) bool {
			return now.State != generators.SkillLost && now.Body.Text == skill.Body.Text
		}
		if skill.State != generators.SkillLost && skill.Body.Text != "" && !slices.ContainsFunc(after.Skills, isKept) {
			return fmt.Sprintf("lose the skill %q", skill.Name)
		}
	}
	return ""
}

func isUnlimited(a *audit.Agent) bool {
	return a.Loss == nil && slices.ContainsFunc(a.Warnings, isIgnoredLimit)
}

// hasLeftLimit reports whether an agent runs with an ignored limit that is its author's to turn on.
func hasLeftLimit(a *audit.Agent) bool {
	return slices.ContainsFunc(a.Warnings, func(warning *diag.Problem) bool {
		fix := diag.FixOf(warning)
		return isIgnoredLimit(warning) && fix != nil && fix.Refusal != ""
	})
}

func isIgnoredLimit(warning *diag.Problem) bool {
	code, _ := diag.Lookup(warning.Code)
	return code.Unlimited
}
