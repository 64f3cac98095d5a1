package claude

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
)

var library = preload.Library{Dir: skillsDir, Prefix: "handoff-", Fields: []handoff.Field{{Key: "user-invocable", Value: false}}}

// router decides which sections an agent preloads.
type router struct {
	inlineAll bool
	obstacles map[*handoff.Section]string // Why a skill is never preloaded.
	singles   map[*handoff.Section]*preload.Skill
}

func newRouter(sections []*handoff.Section, inlineAll bool) router {
	r := router{inlineAll: inlineAll, obstacles: map[*handoff.Section]string{}}
	if inlineAll {
		return r
	}
	var faithful []*handoff.Section
	for _, s := range sections {
		if !s.Skill {
			continue
		}
		r.obstacles[s] = obstacle(s)
		if r.obstacles[s] == "" {
			faithful = append(faithful, s)
		}
	}
	r.singles = library.Singles(faithful)
	return r
}

// route preloads as many skills as Claude Code will, and inlines the rest. If
// that makes the agent's file too large, it packs sections into fewer skills.
func (r router) route(agent preload.Agent) (preload.Agent, generators.File) {
	for _, s := range agent.Sections {
		if skill := r.singles[s]; skill != nil && len(agent.Skills) < maxPreloads {
			agent.Skills = append(agent.Skills, skill)
		}
	}
	file := agent.File()
	if r.inlineAll || agentfile.Fits(file.Content, maxAgentFile) {
		return agent, file
	}
	faithful := slices.DeleteFunc(slices.Clone(agent.Sections), func(s *handoff.Section) bool { return obstacle(s) != "" })
	packs := library.Pack(agent.Name, faithful)
	agent.Skills = packs[:min(len(packs), maxPreloads)]
	return agent, agent.File()
}

func (r router) why(s *handoff.Section, route generators.Route) string {
	switch {
	case route == generators.Preloaded:
		return "listed under skills"
	case !s.Skill:
		return "no field preloads rules"
	case r.inlineAll:
		return "inline is set"
	case r.obstacles[s] != "":
		return r.obstacles[s]
	}
	return "Claude Code preloads only 32 skills"
}

// obstacle says why a preload would not deliver the section as it is, or returns "".
func obstacle(s *handoff.Section) string {
	text := s.Text()
	if s.Pieces[0].Hidden {
		return "its author hid it from the model"
	}
	if !agentfile.Fits(text, preload.MaxText) {
		return "it is too large to preload"
	}
	for _, part := range text {
		if why := preloadTrap(part); why != "" {
			return why
		}
	}
	return ""
}
