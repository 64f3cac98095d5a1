package claude

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/git"
	"github.com/skillgen/skillgen/internal/lazy"
)

const projectSettings = ".claude/settings.json"

// agentSettings is the part of the project's settings that affects agents and skills.
type agentSettings struct {
	SkillOverrides map[string]string `json:"skillOverrides,omitempty"`
	EnabledPlugins map[string]any    `json:"enabledPlugins,omitempty"`
	Excludes       []string          `json:"claudeMdExcludes,omitempty"`
	Permissions    struct {
		Deny []string `json:"deny,omitempty"`
	} `json:"permissions"`

	path string
}

// nearestSettings reads the first of the project's settings files for which counts is true.
func (m *model) nearestSettings(counts func(file string) bool) (s agentSettings) {
	files := m.inStarts(projectSettings)
	nearest := slices.IndexFunc(files, counts)
	if nearest < 0 {
		return agentSettings{path: projectSettings}
	}
	s.path = files[nearest]
	_ = json.Unmarshal([]byte(survey.Read(m.tree.FS, s.path).Text), &s) // Broken settings turn nothing off.
	return s
}

// sharedSettings passes over a file that git ignores, since that is no input.
func (m *model) sharedSettings() agentSettings {
	return m.nearestSettings(func(file string) bool { return survey.Setting(m.tree.FS, file) != nil })
}

// hides reports whether the model is kept from one of the project's own skills.
func (s agentSettings) hides(skill string) bool {
	return slices.Contains([]string{"off", "user-invocable-only"}, s.SkillOverrides[skill])
}

// excluded matches the instruction files that are not loaded. The client matches absolute
// paths, but no output may depend on where the checkout is. So only a pattern that starts
// with "**/" counts, and only for the path within the repository.
func (s agentSettings) excluded() (rules git.Rules) {
	for _, pattern := range s.Excludes {
		if strings.HasPrefix(pattern, "**/") {
			rules = rules.With(".", s.path, strings.Join(alternatives(pattern), "\n"))
		}
	}
	return rules
}

var innermostBraces = lazy.Regexp(`^(.*)\{([^{}]*,[^{}]*)\}(.*)$`)

// alternatives spells out each "{a,b}" in a pattern. It gives up on one that would have
// very many.
func alternatives(pattern string) (all []string) {
	const maxCommas = 12
	match := innermostBraces().FindStringSubmatch(pattern)
	if match == nil || strings.Count(pattern, ",") > maxCommas {
		return []string{pattern}
	}
	for choice := range strings.SplitSeq(match[2], ",") {
		all = append(all, alternatives(match[1]+choice+match[3])...)
	}
	return all
}
