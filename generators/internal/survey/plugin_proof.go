package survey

import (
	"encoding/json"
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// Together returns plugins as a proof can load them all at once: with one for each folder,
// which for the folder of own is own. The key is equal for equal results.
func Together(plugins []*Plugin, own *Plugin) (together []*Plugin, key *Plugin) {
	taken := map[string]bool{}
	for _, plugin := range plugins {
		if taken[plugin.Dir] {
			continue
		}
		taken[plugin.Dir] = true
		if plugin.Dir == own.Dir && plugin != own {
			plugin, key = own, own
		}
		together = append(together, plugin)
	}
	return together, key
}

// Load adds the plugin to a proof's setup, without its hooks and servers.
func (p *Plugin) Load(setup *generators.Setup) {
	m := p.manifest
	if _, inline := m.Commands.(map[string]any); inline {
		m.Commands = nil
	}
	m.Agents, m.Skills, m.Commands = confined(m.Agents), confined(m.Skills), confined(m.Commands)
	data, _ := json.Marshal(m) // It came from JSON.
	setup.Files[path.Join(p.Dir, p.manifestPath)] = string(data)
	skills := slices.Clone(p.Skills)
	if i := slices.Index(skills, p.Dir); i >= 0 { // The rest of that folder may start programs.
		skills[i] = path.Join(p.Dir, layout.SkillFile)
	}
	setup.Definitions = slices.Concat(setup.Definitions, p.Agents, skills, p.Commands, []string{p.SkillsDir(), p.AgentsDir()})
	setup.Args = append(setup.Args, "--plugin-dir", "./"+p.Dir)
}

// confined returns a manifest's value with no path that leaves the plugin, since
// the client would find files there that are not disarmed. Such a path becomes one
// that leads nowhere, which the client judges as it does the original.
func confined(value any) any {
	switch value := value.(type) {
	case string:
		if name, err := disk.Clean(value); value != "" && (err != nil || disk.Escapes(name)) {
			return "../skillgen-left-out"
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = confined(item)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for key, item := range value {
			fields[key] = confined(item)
		}
		return fields
	}
	return value
}
