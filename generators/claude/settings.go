package claude

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/disk"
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

func (m *model) nearestSettings() agentSettings {
	nearest := slices.DeleteFunc(m.inStarts(projectSettings), func(name string) bool { return !survey.Exists(m.tree.FS, name) })
	return readSettings(m.tree.FS, cmp.Or(append(nearest, projectSettings)...))
}

func readSettings(fsys fs.FS, file string) agentSettings {
	type key string
	return disk.Once(fsys, key(file), func() agentSettings {
		s := agentSettings{path: file}
		_ = json.Unmarshal([]byte(survey.Read(fsys, file).Text), &s) // Broken settings turn nothing off.
		return s
	})
}

// sharedSettings returns none for a file that git ignores, since that is no input.
// fsys may be nil.
func sharedSettings(fsys fs.FS, file string) agentSettings {
	if survey.Setting(fsys, file) == nil {
		return agentSettings{}
	}
	return readSettings(fsys, file)
}

// withheld names the instructions and skills that the settings keep from agents.
func (s agentSettings) withheld() []string {
	shown := func(skill string) bool { return !s.hides(skill) }
	return slices.Concat(s.Excludes, slices.DeleteFunc(slices.Sorted(maps.Keys(s.SkillOverrides)), shown))
}

// hides reports whether the model is kept from one of the project's own skills.
func (s agentSettings) hides(skill string) bool {
	return slices.Contains([]string{"off", "user-invocable-only"}, s.SkillOverrides[skill])
}

// excluded matches the instruction files that are not loaded. The client matches absolute
// paths, so only a pattern that starts with "**/" means the same in every checkout.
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
