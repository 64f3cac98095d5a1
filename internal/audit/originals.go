package audit

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/disk"
)

// withoutOthersFiles drops the files in another client's folder that are not meant
// for this target: an original that has a copy there and, unless the user has asked
// for the target, one that the configuration keeps from it or leaves in a sub-project.
func (r *Report) withoutOthersFiles(agents []*generators.AuditedAgent, platform generators.Generator, options Options) []*generators.AuditedAgent {
	if r.config == nil || r.config.Adopt == nil {
		return agents
	}
	target := platform.Target().Name
	copies := map[string]bool{}
	for _, agent := range agents {
		copies[agent.Name] = copies[agent.Name] || agent.Generated
	}
	adopted := map[string]*config.Agent{}
	for _, a := range r.config.Agents {
		if a.Original != nil {
			adopted[a.Original.Path] = a
		}
	}
	var othersDirs []string
	for _, other := range options.Platforms {
		if reader, ok := other.(generators.Reader); ok && other.Target().Name != target {
			othersDirs = append(othersDirs, reader.Layout().AgentDir)
		}
	}
	return slices.DeleteFunc(agents, func(agent *generators.AuditedAgent) bool {
		file := agent.Pos.File
		a, project := adopted[file], projectOf(file, options.Platforms)
		switch {
		case !slices.ContainsFunc(othersDirs, func(dir string) bool { return disk.Within(path.Join(project, dir), file) }):
			return false
		case a == nil && project != ".":
			return options.Only == nil
		case a == nil:
			return options.Only == nil && slices.ContainsFunc(r.config.NotAdopted, func(left config.Name) bool { return disk.Within(left.Text, file) })
		}
		return copies[a.Name] && agent.Loss != nil || options.Only == nil && a.Targets != nil && !slices.Contains(a.Targets, target)
	})
}
