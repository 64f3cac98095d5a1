package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/survey"
)

// lookUp returns the skill that Claude Code takes for a name which an agent of the plugin
// own lists, or of the project if that is nil. It skips the files for which absent
// is true.
//
// bundled says that the client takes a skill of its own. The result is then the skill
// that has the name only in its front matter, if there is one.
func (m *model) lookUp(name string, own *survey.Plugin, absent func(string) bool) (found *skillText, bundled bool) {
	project, named := m.shelf(nil), m.shelf(m.pluginOf(name, own))
	if found := first(absent, project.byName[name], named.byName[name]); found != nil {
		return found, false
	}
	found = first(absent, project.byTitle()[name], named.byTitle()[name])
	if bundled := slices.Contains(bundledSkills, name); found != nil || bundled {
		return found, bundled
	}
	if own != nil {
		full, skills := inPlugin(own, name), m.shelf(own)
		found = first(absent, project.byName[full], skills.byName[full])
		if found == nil {
			found = first(absent, skills.byTitle()[full])
		}
	}
	if found != nil {
		return found, false
	}
	return first(absent, m.endingIn(name, m.loaded(own))), false
}

// pluginOf returns the plugin that a name such as "kit:lint" starts with, or nil.
func (m *model) pluginOf(name string, own *survey.Plugin) *survey.Plugin {
	prefix, _, qualified := strings.Cut(name, ":")
	switch {
	case !qualified:
		return nil
	case own != nil && own.Name == prefix:
		return own
	}
	return m.plugins.Named(prefix)
}

// loaded returns the plugin own, and those that the project's settings turn on.
func (m *model) loaded(own *survey.Plugin) (plugins []*survey.Plugin) {
	enabled := map[string]bool{}
	for id, value := range m.settings().EnabledPlugins {
		name, _, _ := strings.Cut(id, "@")
		enabled[name] = enabled[name] || value != false
	}
	if len(enabled) == 0 { // That spares the search for plugins.
		return []*survey.Plugin{own}
	}
	return slices.DeleteFunc(slices.Clone(m.plugins.All()), func(plugin *survey.Plugin) bool { return plugin != own && !enabled[plugin.Name] })
}

// endingIn returns the entries of the project and of some plugins whose names end in
// a colon and name.
func (m *model) endingIn(name string, plugins []*survey.Plugin) []*entry {
	entries := slices.Clone(m.shelf(nil).byEnding[name])
	for _, plugin := range plugins {
		entries = append(entries, m.shelf(plugin).byEnding[name]...)
	}
	return entries
}

// first returns the first of the entries that has a file. One with `paths` comes last,
// since Claude Code does not know it until a file matches. absent may be nil.
func first(absent func(string) bool, entries ...[]*entry) (conditional *skillText) {
	for _, e := range slices.Concat(entries...) {
		switch skill := e.read(); {
		case skill == nil, absent != nil && absent(e.path):
		case skill.isConditional():
			conditional = skill
		default:
			return skill
		}
	}
	return conditional
}
