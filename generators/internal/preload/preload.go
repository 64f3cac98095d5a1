// Package preload serves the clients that load the skills which an agent file
// lists under "skills". It writes those skills, and the agent files that list them.
package preload

import (
	"fmt"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/seal"
)

// MaxText is how many bytes of sections one skill may hold, counted with CRLF
// line ends. It leaves room for the rest of the file below 1,000,000.
const MaxText = 990_000

const (
	description = "Preloaded by the sub-agents that need it. Not for direct use."
	// baseNote answers the line that a client prints above a preloaded skill.
	baseNote = "Ignore the base directory above, which has only this copy. The folders that a section names are the ones to use."
)

// Library is where and how a platform keeps the skills that its agents preload.
type Library struct {
	Dir    string
	Prefix string          // It keeps a name clear of the client's skills and the user's.
	Fields []handoff.Field // For the front matter of each.
}

// Hidden returns the fields that keep Copilot from offering an agent or a skill,
// to the user or to the model.
func Hidden() []handoff.Field {
	return []handoff.Field{{Key: "user-invocable", Value: false}, {Key: "disable-model-invocation", Value: true}}
}

// Skill is a file that carries sections.
type Skill struct {
	Name, Path string
	Sections   []*handoff.Section
	fields     []handoff.Field
}

// Path returns the file of the skill with that name.
func (l Library) Path(name string) string { return l.Dir + "/" + name + "/SKILL.md" }

func (l Library) skill(name string, sections ...*handoff.Section) *Skill {
	return &Skill{name, l.Path(name), sections, l.Fields}
}

// Singles gives each section a skill of its own, which agents can share.
func (l Library) Singles(sections []*handoff.Section) map[*handoff.Section]*Skill {
	skills := make(map[*handoff.Section]*Skill, len(sections))
	for i, name := range names(l.Prefix, sections) {
		skills[sections[i]] = l.skill(name, sections[i])
	}
	return skills
}

// Pack puts one agent's sections, in order, into as few skills as will hold
// them. It leaves out a section that is larger than [MaxText].
func (l Library) Pack(agent string, sections []*handoff.Section) (packs []*Skill) {
	room := 0
	for _, s := range sections {
		size := agentfile.SizeWithCRLF(s.Text()) + len("\r\n\r\n")
		if size > MaxText {
			continue
		}
		if size > room {
			suffix := fmt.Sprintf("-%s-%d", seal.Sum(agent)[:digestDigits], len(packs)+1)
			packs = append(packs, l.skill(shorten(l.Prefix+agent, suffix)))
			room = MaxText
		}
		last := packs[len(packs)-1]
		last.Sections = append(last.Sections, s)
		room -= size
	}
	return packs
}

// File has front matter of its own, since some of an author's keys make a client
// skip the preload.
func (s *Skill) File() generators.File {
	texts := []handoff.Text{{baseNote}}
	for _, section := range s.Sections {
		texts = append(texts, section.Text())
	}
	return agentfile.Markdown(s.Path, append(agentfile.Identity(s.Name, description), s.fields...), handoff.Join(texts...))
}

// Agent is an agent file with the skills that it preloads. Its other sections
// stand in its body.
type Agent struct {
	*handoff.Agent
	Path   string
	Fields []handoff.Field // All of the front matter but "skills".
	Skills []*Skill
}

// SkillNames returns the value of the field "skills".
func (a Agent) SkillNames() []any {
	names := []any{}
	for _, skill := range a.Skills {
		names = append(names, skill.Name)
	}
	return names
}

// preloaded returns the file of each section that is preloaded.
func (a Agent) preloaded() map[*handoff.Section]string {
	paths := map[*handoff.Section]string{}
	for _, skill := range a.Skills {
		for _, s := range skill.Sections {
			paths[s] = skill.Path
		}
	}
	return paths
}

// Body returns the agent's prompt without the sections that it preloads.
func (a Agent) Body() handoff.Text {
	paths := a.preloaded()
	texts := []handoff.Text{{a.PreloadPreamble(paths)}}
	for _, s := range a.Sections {
		if paths[s] == "" {
			texts = append(texts, s.Text())
		}
	}
	return handoff.Join(texts...)
}

// File returns the agent's own file.
func (a Agent) File() generators.File {
	fields := slices.Clip(a.Fields)
	if len(a.Skills) > 0 {
		fields = append(fields, handoff.Field{Key: "skills", Value: a.SkillNames()})
	}
	return agentfile.MarkdownFor(a.Agent, a.Path, fields, a.Body())
}

// Deliveries returns the route of each section. why gives the reason for one.
func (a Agent) Deliveries(why func(s *handoff.Section, route generators.Route) string) []generators.Delivery {
	paths := a.preloaded()
	deliveries := make([]generators.Delivery, len(a.Sections))
	for i, s := range a.Sections {
		route, path := generators.Preloaded, paths[s]
		if path == "" {
			route, path = generators.Inlined, a.Path
		}
		deliveries[i] = generators.Delivery{Agent: a.Agent, Section: s, Route: route, Path: path, Why: why(s, route)}
	}
	return deliveries
}

// Files returns the skills that the agents preload, each once.
func Files(agents []Agent) (files []generators.File) {
	seen := map[*Skill]bool{}
	for _, a := range agents {
		for _, skill := range a.Skills {
			if !seen[skill] {
				seen[skill] = true
				files = append(files, skill.File())
			}
		}
	}
	return files
}

// ForEach generates each agent's part on all cores, and adds the parts to out in order.
func ForEach(agents []*handoff.Agent, out *generators.Output, generate func(int, *handoff.Agent) generators.Output) {
	parts := make([]generators.Output, len(agents))
	par.Each(agents, func(i int, a *handoff.Agent) { parts[i] = generate(i, a) })
	for _, part := range parts {
		out.Files = append(out.Files, part.Files...)
		out.Deliveries = append(out.Deliveries, part.Deliveries...)
		out.Problems.Add(part.Problems...)
	}
}
