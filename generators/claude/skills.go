package claude

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/words"
)

const (
	// skillPrefix keeps a folder clear of bundled skills and of the user's own.
	skillPrefix = "handoff-"
	maxFolder   = 64
	// maxPreload leaves room for CRLF line ends and front matter below the limit.
	maxPreload = maxSkillFile - 10_000
)

func skillPath(folder string) string { return ".claude/skills/" + folder + "/SKILL.md" }

// way is how a section travels: preloaded from folder, or inlined if that is "".
type way struct{ folder, why string }

func route(sections []*handoff.Section, inlineAll bool) map[*handoff.Section]way {
	ways := make(map[*handoff.Section]way, len(sections))
	var preloaded []*handoff.Section
	for _, s := range sections {
		switch {
		case !s.Skill:
			ways[s] = way{why: "no field preloads rules"}
		case inlineAll:
			ways[s] = way{why: "inline is set"}
		default:
			if ways[s] = (way{why: unfaithful(s)}); ways[s].why == "" {
				preloaded = append(preloaded, s)
			}
		}
	}
	for i, folder := range folders(preloaded) {
		ways[preloaded[i]] = way{folder, "listed under skills"}
	}
	return ways
}

// unfaithful says why a preload would not deliver the skill as it is, or "".
func unfaithful(s *handoff.Section) string {
	skill := s.Pieces[0]
	size := len(s.Leads[0]) + len(skill.Text)
	switch {
	case skill.Hidden:
		return "its author hid it from the model"
	case 2*size > maxPreload && size+strings.Count(skill.Text, "\n") > maxPreload:
		return "it is too large to preload"
	}
	return cmp.Or(preloadTrap(skill.Text), preloadTrap(s.Leads[0]))
}

// folders names each skill's folder. Skills that clash get their tile's name
// too, then their workspace's, and last a digest of their ID.
func folders(skills []*handoff.Section) []string {
	spellings := []func(id string) string{
		path.Base,
		func(id string) string { return id[strings.Index(id, "/")+1:] },
		func(id string) string { return id },
	}
	names := make([]string, len(skills))
	claims := map[string]int{}
	for _, spell := range spellings {
		for i, s := range skills {
			if names[i] == "" {
				names[i] = skillPrefix + words.Slug(spell(s.ID))
				claims[names[i]]++
			}
		}
		for i, name := range names {
			if name == skillPrefix || len(name) > maxFolder || claims[name] > 1 {
				names[i] = ""
			}
		}
	}
	for i, s := range skills {
		if names[i] == "" {
			name, suffix := skillPrefix+words.Slug(path.Base(s.ID)), "-"+seal.Sum(s.ID)[:8]
			names[i] = strings.TrimRight(name[:min(len(name), maxFolder-len(suffix))], "-") + suffix
		}
	}
	return names
}

// skillFile has front matter of its own, since some of an author's keys make
// Claude Code skip the preload.
func skillFile(folder string, s *handoff.Section) generators.File {
	fields := agentfile.Identity(folder, "Preloaded by the sub-agents that need it. Not for direct use.")
	return agentfile.Markdown(skillPath(folder), append(fields, handoff.Field{Key: "user-invocable", Value: false}), s.Text())
}
