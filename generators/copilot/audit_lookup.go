package copilot

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// lookup is what a name under `skills` stands for.
type lookup struct {
	skill   *skill        // The one that the name was meant for, if the project has it.
	fault   *survey.Fault // Why the CLI does not preload it.
	outside bool          // It depends on which plugins the user has installed.
	listAs  string        // The name under which it would.
}

func (c *catalog) find(name string) lookup {
	found := c.lookUp(name, nil)
	if c.plugin != nil && (found == nil || c.isOfPlugin(found)) {
		if among, decided := c.amongPlugins(name, found); decided {
			return among
		}
	}
	switch {
	case found == nil && c.isForeign(name):
		return lookup{outside: true}
	case found == nil:
		return c.missing(name)
	case found.fault != nil:
		fault := survey.Faultf(found.fault.Code, found.fault.Pos, "it skips the skill, because %s", found.fault.Message)
		return lookup{skill: found, fault: diag.Attach(fault.Hint("at %s, %s", fault.Pos, found.fault.Remedy), diag.FixOf(found.fault))}
	case found.name == name:
		return lookup{skill: found}
	}
	fault := survey.Faultf(codeSkillMissing, handoff.Pos{}, "it goes by a skill's `name`, which is %q in %s", found.name, found.body.Path)
	return lookup{skill: found, fault: fault.Hint("list it as %s, or change that `name` to %s", found.name, name), listAs: found.name}
}

func (c *catalog) missing(name string) lookup {
	var known []string
	for _, s := range c.skills() {
		known = append(known, s.name)
	}
	if right := survey.Respelt(name, known); right != "" {
		return lookup{fault: survey.Faultf(codeSkillMissing, handoff.Pos{}, "the skill's name is %s", right).Hint("list it as %s", right), listAs: right}
	}
	return lookup{fault: survey.Missing(codeSkillMissing, name, c.usualDir(), c.strays.First(path.Base(name)), known)}
}

// amongPlugins decides a name for which other plugins matter. The CLI knows a skill by its
// bare name, unless two plugins have it, and only then with its plugin's in front.
func (c *catalog) amongPlugins(name string, own *skill) (found lookup, decided bool) {
	prefix, bare, qualified := strings.Cut(name, ":")
	if !qualified {
		bare = name
	}
	holders := c.inPlugins()[bare]
	switch named := holders[c.plugins.Named(prefix)]; {
	case qualified && len(holders) > 1 && named != nil:
		return lookup{skill: named}, true
	case qualified && own == nil && prefix == c.plugin.Name:
		fault := survey.Faultf(codeSkillMissing, handoff.Pos{}, "it knows a plugin's skill without the plugin's name")
		return lookup{fault: fault.Hint("list it as %s, which Claude Code reads too", bare), listAs: bare}, true
	case !qualified && len(holders) > 1:
		fault := survey.Faultf(codeSkillClash, handoff.Pos{}, "%d plugins have a skill of that name, and if two of them are installed it loads neither", len(holders)).
			Hint("give each of the skills a name of its own")
		return lookup{skill: own, fault: diag.Attach(fault, repair.Refusal("no name works both with the other plugin and without it"))}, true
	}
	return lookup{outside: true}, !qualified && own == nil && len(holders) == 1
}

func (c *catalog) isOfPlugin(s *skill) bool {
	return slices.ContainsFunc(c.plugin.Skills, func(dir string) bool { return disk.Contains(dir, s.body.Path) })
}

// indexPlugins counts a file once, though several plugins may share a folder.
func (m *model) indexPlugins() map[string]map[*survey.Plugin]*skill {
	byName, seen := map[string]map[*survey.Plugin]*skill{}, map[string]bool{}
	for _, plugin := range m.installed() {
		c := m.catalog(plugin)
		for _, s := range c.skills() {
			if s.fault != nil || seen[s.body.Path] || !c.isOfPlugin(s) {
				continue
			}
			if byName[s.name] == nil {
				byName[s.name] = map[*survey.Plugin]*skill{}
			}
			byName[s.name][plugin], seen[s.body.Path] = s, true
		}
	}
	return byName
}

// usualDir returns the folder of skills that the project has, or else Copilot's own.
func (c *catalog) usualDir() string {
	if c.plugin != nil && len(c.plugin.Skills) > 0 {
		return c.plugin.Skills[0]
	}
	for _, dir := range skillDirs {
		if survey.Exists(c.tree.FS, dir) {
			return dir
		}
	}
	return skillDirs[0]
}

// isForeign reports whether name is that of another plugin's skill.
func (c *catalog) isForeign(name string) bool {
	prefix, _, qualified := strings.Cut(name, ":")
	return qualified && (c.plugin == nil || c.plugin.Name != prefix)
}
