package audit

import (
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/skillindex"
	"github.com/skillgen/skillgen/internal/toolset"
)

// callCheck finds the skills that an agent is pointed to, and has no way to get.
type callCheck struct {
	skills *skillindex.Index
	agents map[string]bool // Their names, without a plugin's.
	asking sync.Mutex      // A platform's Reach need not be safe for concurrent use.
}

func newCallCheck(d *disk.FS, agents []*Agent) *callCheck {
	c := &callCheck{skills: skillindex.OfProject(d), agents: map[string]bool{}}
	for _, agent := range agents {
		c.agents[baseName(agent.Name)] = true
	}
	return c
}

// check reads an agent's prompt and the skills that it gets. Agents may be checked side by side.
func (c *callCheck) check(agent *Agent) {
	if agent.Reach == nil { // Its platform does not say which skills it can call.
		return
	}
	seen, texts := map[string]bool{}, []generators.Passage{agent.Prompt}
	for _, skill := range agent.Skills {
		seen[baseName(skill.Name)] = true
		if skill.State != generators.SkillLost && !toolset.Has(agent.Tools, handoff.CallSkills) {
			texts = append(texts, skill.Body)
		}
	}
	for i, text := range texts {
		uses := skillUses(text.Text)
		if !toolset.Has(agent.Tools, handoff.CallSkills) {
			uses = append(uses, c.exactNames(text.Text)...)
		}
		for _, use := range uses {
			if !seen[baseName(use.name)] {
				seen[baseName(use.name)] = true
				use.marked = use.marked && i == 0 // A shared skill may well name one that this project lacks.
				c.checkUse(agent, text, use)
			}
		}
	}
}

func (c *callCheck) checkUse(agent *Agent, text generators.Passage, use skillUse) {
	c.asking.Lock()
	exists, callable := agent.Reach(use.name)
	c.asking.Unlock()
	readsIt := toolset.CanRead(agent.Tools) && strings.Contains(text.Text, baseName(use.name)+"/SKILL.md")
	if callable || readsIt || !exists && !use.marked {
		return
	}
	warning := agent.Warnings.Warnf(text.Pos(use.offset), "agent %q is told to use the skill %q, which it neither lists nor can call", agent.Name, use.name)
	warning.WithCode(diag.UnlistedSkill).Hint("add it to the agent's `skills`")
	if !exists {
		warning.Hint("add such a skill and list it under the agent's `skills`, or take the sentence out")
	}
}

// baseName is a skill's name without its plugin's.
func baseName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// wholeName is a name with a hyphen that is no part of a path, a flag or a command. One
// word alone could be a word of any language.
var wholeName = lazy.Regexp(`(?:^|[^\w/.:-])((?:[a-z0-9-]+:)?[a-z0-9]+(?:-[a-z0-9]+)+)`)

// exactNames returns where a text has the name of one of the project's skills.
func (c *callCheck) exactNames(text string) (uses []skillUse) {
	for start, line := range proseLines(text, "-") {
		for _, match := range wholeName().FindAllStringSubmatchIndex(line, -1) {
			name := line[match[2]:match[3]]
			if c.skills.HasFolder(baseName(name)) && !c.agents[baseName(name)] && !goesOn().MatchString(line[match[3]:]) && isForThisAgent(line[:match[2]]) {
				uses = append(uses, skillUse{name: name, offset: start + match[2]})
			}
		}
	}
	return uses
}

var goesOn = lazy.Regexp(`^([\w/-]|\.\w)`)

// skillUse is a place where a prompt says to use a skill.
type skillUse struct {
	name   string
	offset int
	marked bool // The name is in backticks, so it is not an ordinary word.
}

const (
	useVerb   = `(?i)\b(?:use|using|invoke|load|apply|follow|run|call|consult|activate)\s+(?:the\s+|your\s+)?`
	skillName = "([`*\"']*)/?([a-z0-9][a-z0-9:_-]*)[`*\"']*"
)

var (
	useOfSkill = lazy.Regexp(useVerb + `(?:` + skillName + `\s+skill\b|skill:?\s+` + skillName + `)`)
	// notThisAgent marks a sentence that forbids the use, or leaves it to someone else.
	notThisAgent = lazy.Regexp(`(?i)\b(not|never|avoid|without|instead|user|users|parent|caller|orchestrator|suggest|recommend)\b|n't`)
	// inTitle is the word as a part of a name, as in "QA Skill Judge".
	inTitle = lazy.Regexp(`^ Skill \p{Lu}`)
)

// isForThisAgent takes a line up to the name of a skill.
func isForThisAgent(before string) bool {
	return !notThisAgent().MatchString(before[strings.LastIndex(before, ". ")+1:])
}

func skillUses(text string) (uses []skillUse) {
	for start, line := range proseLines(text, "kill") { // "skill" or "Skill"
		for _, match := range useOfSkill().FindAllStringSubmatchIndex(line, -1) {
			groups := match[2:6]
			if groups[0] < 0 {
				groups = match[6:10]
			}
			if !isForThisAgent(line[:match[0]]) || inTitle().MatchString(line[groups[3]:]) || inTitle().MatchString(line[max(groups[0]-len(" Skill "), 0):]) {
				continue
			}
			uses = append(uses, skillUse{line[groups[2]:groups[3]], start + groups[2], strings.Contains(line[groups[0]:groups[1]], "`")})
		}
	}
	return uses
}
