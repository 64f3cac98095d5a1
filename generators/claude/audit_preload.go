package claude

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/words"
)

// judge says what a preload does with a skill that the agent lists.
func (a *audited) judge(skill *generators.AuditedSkill, found lookup, access access) {
	fault := a.unlisted(skill.Name)
	if fault == nil && found.fault != nil && found.listAs != "" && found.rival == nil {
		fault = survey.Relist(found.fault, a.file, skill.Name, found.listAs)
	}
	fault = cmp.Or(fault, found.fault)
	switch {
	case fault != nil:
		wording.Lose(a.AuditedAgent, skill, fault)
	case found.outside:
		skill.State = generators.SkillUnknown
	default:
		skill.State = generators.SkillDelivered
		if found.skill != nil && !a.Generated {
			a.warnOfSkill(skill, found.skill)
			skill.Lacks = found.skill.lacks(access)
		}
		if found.rival != nil {
			warning := diag.Warnf(skill.Pos, "agent %q gets %s instead of its own skill, if that plugin is loaded first", a.Name, found.rival.path)
			a.Warnings.Add(survey.Relist(warning.WithCode(codeSkillOrder).Hint("list it as %s", found.listAs), a.file, skill.Name, found.listAs))
		}
	}
}

// unlisted says why Claude Code never looks for a skill that the author listed.
func (a *audited) unlisted(name string) *survey.Fault {
	position := slices.IndexFunc(a.listed, func(l generators.Listed) bool { return l.Name == name })
	if position >= maxPreloads {
		return survey.Faultf(codeSkillCount, a.Pos, "it is number %d on the list, and only the first %d are preloaded", position+1, maxPreloads).
			Hint("list fewer skills" + orAdopt)
	}
	if position >= 0 {
		return nil
	}
	if fault := a.unread(codeSkillUnread); fault != nil {
		return fault
	}
	if fault := survey.MisspeltSkills(codeSkillUnread, a.file, a.written); fault != nil {
		return fault
	}
	return survey.Faultf(codeSkillUnread, a.Pos, "`skills` is not a list of names").Hint("write it as `skills: [one, two]`")
}

func (a *audited) warnOfSkill(listed *generators.AuditedSkill, s *skillText) {
	text := s.body.Text
	quote := func(at []int) string { return words.OneLine(text[at[0]:at[1]]) }
	if at := findEffect(text, runs); at != nil {
		listed.State = generators.SkillAltered
		a.Warnings.Warnf(s.body.Pos(at[0]), "Claude Code runs %.60s each time it preloads the skill %q", quote(at), listed.Name).
			WithCode(codeSkillCommand).Hint("remove the `!`, and tell the agent to run the command if it needs to")
	}
	if at := s.findArgument(); at != nil {
		listed.State = generators.SkillAltered
		a.Warnings.Warnf(s.body.Pos(at[0]), "the skill %q arrives without its %s, since a preload has no arguments", listed.Name, quote(at)).
			WithCode(codeSkillAltered).Hint("write what it stands for, such as \"the task that you were given\"")
	}
	if at := findEffect(text, unescapes); at != nil {
		listed.State = generators.SkillAltered
		a.Warnings.Warnf(s.body.Pos(at[0]), "the skill %q arrives without the backslash of %s", listed.Name, quote(at)).
			WithCode(codeSkillAltered).Hint("remove the backslash; if the agent needs it, move that text to a file that the skill links to")
	}
	if s.String("context") == "fork" {
		a.Warnings.Warnf(s.Pos("context"), "%q is a `context: fork` skill, but a sub-agent gets it as plain instructions, with no fork", listed.Name).
			WithCode(codeFork).Hint("take it off the agent's list so that the agent calls it, or remove `context: fork`")
	}
	if at := findAskUser(text); at >= 0 {
		a.warnOfAskUser(s.body.Pos(at), "skill", listed.Name)
	}
}

// findArgument returns the range of the first argument in a skill's text, or nil.
func (s *skillText) findArgument() []int {
	if at := findEffect(s.body.Text, removes); at != nil {
		return at
	}
	for _, name := range front.Names(s.Value("arguments")) {
		pattern, err := regexp.Compile(`(?:^|[^\\])(\$` + regexp.QuoteMeta(name) + `)(?:$|[^\[\w])`)
		if err != nil {
			continue
		}
		if match := pattern.FindStringSubmatchIndex(s.body.Text); match != nil {
			return match[2:4]
		}
	}
	return nil
}

// lacks returns what the skill's `allowed-tools` shows it to need, and the agent
// does not have. Many skills allow the file tools and the shell out of habit, so
// those count only with a pattern, or with commands in the text.
func (s *skillText) lacks(access access) (lacking []generators.Listed) {
	for _, written := range front.Names(s.Value("allowed-tools")) {
		tool := toolName(written)
		needed := tool == "WebFetch" || tool == "WebSearch" || strings.HasPrefix(tool, "mcp__")
		if tool == "Bash" {
			needed = tool != written || strings.Contains(s.body.Text, "```bash") || strings.Contains(s.body.Text, "```sh")
		}
		entry := generators.Listed{Name: tool, Pos: s.Pos("allowed-tools")}
		if needed && !access.has(tool) && !slices.Contains(lacking, entry) {
			lacking = append(lacking, entry)
		}
	}
	return lacking
}
