package audit

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// auditConfigured checks the files of the pieces that skillgen itself hands over.
func (r *Report) auditConfigured(d *disk.FS, options Options, files *fileCheck) {
	if !slices.ContainsFunc(config.Files, d.Has) && !d.Has(lock.File) {
		return
	}
	p, problems := project.Open(d, project.Options{Generators: options.Platforms})
	if p == nil {
		c, _ := config.Load(d, targetsOf(options.Platforms))
		r.setConfig(c)
		r.notChecked(problems)
		return
	}
	r.setConfig(p.Config)
	plan, found := p.Plan("")
	problems = append(problems, found...)
	if problems.Failed() {
		r.notChecked(problems)
		return
	}
	r.noteBundled(p)
	rendered, _ := p.Render(plan) // Its problems are those of `check`.
	for _, target := range rendered {
		if options.Only != nil && !slices.Contains(options.Only, target.Name) {
			continue
		}
		embedded := map[*handoff.Agent]bool{}
		for _, delivery := range target.Deliveries {
			embedded[delivery.Agent] = embedded[delivery.Agent] || delivery.Route == generators.Embedded
		}
		r.noteHooked(d, target)
		for _, agent := range slices.Concat(target.Plan.Agents, target.Plan.Hooked) {
			warn := func(warning *diag.Problem) {
				if warning != nil {
					r.warnings.Add(r.unallowed(diag.List{warning}, agent.Name)...)
				}
			}
			files.checkPlanned(p.Catalog, target, agent, embedded[agent], warn)
		}
	}
}

func targetsOf(platforms []generators.Generator) []generators.Target {
	targets := make([]generators.Target, len(platforms))
	for i, platform := range platforms {
		targets[i] = platform.Target()
	}
	return targets
}

func (r *Report) notChecked(problems diag.List) {
	for _, problem := range diag.Sorted(problems) {
		if !problem.Warning {
			r.warnings.Warnf(problem.Pos, "the files of the configured skills are not checked: %s", problem.Message).
				WithCode(diag.NotChecked).Hint("run `skillgen check` to see all that is wrong")
			return
		}
	}
}

// checkPlanned checks the pieces that an agent gets on one target.
func (c *fileCheck) checkPlanned(catalog *source.Catalog, target project.Rendered, agent *handoff.Agent, embedded bool, warn func(*diag.Problem)) {
	option, hasFiles := filesOption(target, agent)
	for i, section := range slices.Concat(agent.Sections, agent.OnDemand) {
		if section.Index {
			continue
		}
		onDemand := i >= len(agent.Sections)
		for _, piece := range section.Pieces {
			text := c.read(catalog.Get(section.Tile.Name).Files(), piece, section.Skill)
			warn(text.missingWarning())
			if option == "" && !overridesTools(agent, target.Name) {
				warn(text.toolWarning(agent.Name, agent.Tools))
			}
			needed := text.files
			if onDemand {
				needed = append([]mention{{Path: piece.Path}}, needed...)
			}
			switch {
			case len(needed) == 0, hasFiles, onDemand && option != "":
			case embedded && option != "":
				warn(diag.Warnf(text.Pos(needed[0].Offset), "%s names files that the target %s does not embed: %s", piece.ID, target.Name, text.list(needed)).
					WithCode(diag.NotEmbedded).Hint("set `%s: true` on the target, and offer the agent's file reader as a tool", option))
			default:
				warn(c.ignoredWarning(text, needed, section.Tile))
			}
		}
	}
}

// filesOption returns the name of the target's option that embeds files, if it
// has one, and whether it is on in every output that holds the agent.
func filesOption(target project.Rendered, agent *handoff.Agent) (name string, on bool) {
	i := slices.IndexFunc(target.Options, func(o generators.Option) bool { return o.Files })
	if i < 0 {
		return "", false
	}
	name = target.Options[i].Name
	lacks := func(output config.Output) bool { return output.Holds(agent.Name) && !output.Options.Bool(name) }
	return name, !slices.ContainsFunc(target.Outputs, lacks)
}

// overridesTools reports whether the agent's kinds of tool may not be what it has on a target.
func overridesTools(agent *handoff.Agent, target string) bool {
	return slices.ContainsFunc(agent.Fields[target], func(f handoff.Field) bool { return f.Key == "tools" || f.Key == "permission" })
}

// list names files as they are seen from the text's folder.
func (t *text) list(files []mention) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = t.relative(file.Path)
	}
	return words.ShortList(names)
}
