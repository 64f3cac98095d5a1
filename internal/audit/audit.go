// Package audit says what a project's agents will not get, and why.
//
// What a client makes of an agent's file is its platform's knowledge: see
// [generators.Auditor]. This package adds what holds on every platform: what a
// prompt counts on, and whether a skill's files are within the agent's reach.
package audit

import (
	"cmp"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/words"
)

// Options are an audit's settings.
type Options struct {
	Platforms []generators.Generator // All that there are.
	Only      []string               // If set, the targets to audit.
	Start     string                 // The folder that the user is in, as an absolute path.
}

// Agent is one agent on one platform.
type Agent struct {
	*generators.AuditedAgent
	Target string
	Proven bool // A real client has been asked to run it.

	project string // The folder in which its client starts.
}

// Report is the result of an audit.
type Report struct {
	Agents []*Agent // By platform, then by path.

	config       *config.Config      // Nil if there is none that can be read.
	allowed      map[string][]string // The codes that each of its agents allows, by slug.
	warnings     diag.List           // Those that are about no audited agent.
	losses       diag.List           // Likewise.
	hooked       []listing
	notInstalled map[diag.Pos]string // The tile of the skill that is listed there.
	versions     []string            // The clients that were judged.
}

// Run audits the project. It only reads, and nothing that it finds stops it.
func Run(d *disk.FS, options Options) *Report {
	r := &Report{}
	files := newFileCheck(d)
	r.auditConfigured(d, options, files)
	start, _ := disk.Rel(d.Root, cmp.Or(options.Start, d.Root))
	projects := append([]projectTree{{Tree: client.Tree(d, start)}}, subProjects(d, start, options.Platforms)...)
	var bare []string
	for _, platform := range options.Platforms {
		auditor, ok := platform.(generators.Auditor)
		target := platform.Target().Name
		if !ok || options.Only != nil && !slices.Contains(options.Only, target) {
			continue
		}
		for _, p := range projects {
			p.Asked = options.Only != nil
			p.Configured = r.config != nil && r.config.Targets[target] != nil
			agents := slices.DeleteFunc(auditor.Audit(p.Tree), func(agent *generators.AuditedAgent) bool { return !p.owns(agent.Pos.File) })
			for _, agent := range r.withoutOthersFiles(agents, platform, options) {
				r.Agents = append(r.Agents, &Agent{AuditedAgent: agent, Target: target, project: projectOf(agent.Pos.File, options.Platforms)})
			}
			bare = append(bare, r.inspect(platform, p)...)
		}
	}
	r.warnOfBare(bare)
	r.heedHooks()
	r.blameInstalls()
	// A generated agent is checked through the configuration, which knows its sources.
	running := slices.DeleteFunc(slices.Clone(r.Agents), func(agent *Agent) bool { return agent.Loss != nil || agent.Generated })
	calls := newCallCheck(d, r.Agents)
	par.Each(running, func(_ int, agent *Agent) {
		checkReferences(d, agent)
		calls.check(agent)
		files.checkAgent(agent)
	})
	return r
}

// inspect adds what a platform finds beside its agents, and returns its bare files.
func (r *Report) inspect(platform generators.Generator, p projectTree) (bare []string) {
	inspector, ok := platform.(client.Inspector)
	if !ok {
		return nil
	}
	found, target := inspector.Inspect(p.Tree), platform.Target().Name
	judged := slices.ContainsFunc(r.Agents, func(agent *Agent) bool { return agent.Target == target })
	if (judged || found.Findings != nil) && !slices.Contains(r.versions, found.Version) {
		r.versions = append(r.versions, found.Version)
	}
	for _, finding := range found.Findings {
		switch {
		case !p.owns(finding.Pos.File):
		case finding.Warning:
			r.warnings.Add(finding)
		default:
			r.losses.Add(finding)
		}
	}
	return slices.DeleteFunc(found.Bare, func(file string) bool { return !p.owns(file) })
}

// warnOfBare gives one warning for them all, since a project often has dozens.
func (r *Report) warnOfBare(files []string) {
	if len(files) > 0 {
		r.warnings.Warnf(diag.Pos{File: files[0]}, "%s among the agents cannot run, with no front matter: %s", words.Count(len(files), "file"), words.ShortList(files)).
			WithCode(diag.NotLoaded).Hint("%s; or move the file out", adopt.FrontMatterRemedy)
	}
}

// Losses returns an error for each plugin, agent and skill that is lost.
func (r *Report) Losses() diag.List {
	losses := slices.Clone(r.losses)
	for _, agent := range r.Agents {
		losses.Add(agent.Loss)
		for _, skill := range agent.Skills {
			losses.Add(skill.Loss)
		}
	}
	return diag.Sorted(losses)
}

// Warnings returns the warnings that the configuration does not allow.
func (r *Report) Warnings() diag.List {
	warnings := r.unallowed(r.warnings, "")
	for _, agent := range r.Agents {
		warnings.Add(r.unallowed(agent.Warnings, agent.Name)...)
	}
	return diag.Sorted(warnings)
}

func (r *Report) setConfig(c *config.Config) {
	r.config, r.allowed = c, map[string][]string{}
	if c == nil {
		return
	}
	for _, a := range c.Agents {
		slug := words.Slug(a.Name)
		r.allowed[slug] = append(r.allowed[slug], a.Allow...)
	}
}

// unallowed leaves out what is allowed for all, or for the agent of that name.
func (r *Report) unallowed(warnings diag.List, agent string) diag.List {
	if r.config == nil {
		return warnings
	}
	allowed := slices.Concat(r.config.Allow, r.allowed[words.Slug(agent)])
	return slices.DeleteFunc(slices.Clone(warnings), func(p *diag.Problem) bool { return slices.Contains(allowed, p.Code) })
}
