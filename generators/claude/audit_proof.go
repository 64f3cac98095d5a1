package claude

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/survey"
)

// setup returns what a proof needs to run an agent of the plugin own, or of the project
// if that is nil. A plugin is loaded with all the others, as a user of them all has it.
// A project's agent gets only the wanted ones, of which any may be nil.
func (c *auditor) setup(own *survey.Plugin, wanted []*survey.Plugin) *generators.Setup {
	if own == nil {
		plugins := slices.DeleteFunc(slices.Clone(c.plugins.All()), func(plugin *survey.Plugin) bool { return !slices.Contains(wanted, plugin) })
		var names []string
		for _, plugin := range plugins {
			names = append(names, plugin.Name)
		}
		return c.setupFor(strings.Join(names, "\x00"), plugins)
	}
	together, key := survey.Together(c.loadable(), own)
	if refusalOf(c.tree.FS, own).loss != nil {
		together, key = []*survey.Plugin{own}, own
	}
	return c.setupFor(key, together)
}

func (c *auditor) setupFor(key any, plugins []*survey.Plugin) *generators.Setup {
	if known := c.setups[key]; known != nil {
		return known
	}
	setup := &generators.Setup{Files: map[string]string{}, Variables: filledVariables}
	for _, plugin := range plugins {
		plugin.Load(setup)
	}
	s := c.settings()
	s.EnabledPlugins = nil // The client might go and install them.
	s.Excludes = nil       // This proof looks for no instruction file.
	// A rule on paths or commands could only get in the way.
	s.Permissions.Deny = slices.DeleteFunc(slices.Clone(s.Permissions.Deny), func(rule string) bool { return rule != toolName(rule) && !isTool(rule, "Agent") })
	if len(s.SkillOverrides)+len(s.Permissions.Deny) > 0 {
		data, _ := json.Marshal(s) // It came from JSON.
		setup.Files[projectSettings] = string(data)
	}
	c.setups[key] = setup
	return setup
}
