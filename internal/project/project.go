// Package project runs the stages in order, for one project:
//
//	tiles + skillgen.yaml  ->  plan  ->  generators  ->  files in memory  ->  changes
//
// It also keeps the lock, by which it says why a file has drifted. It writes
// nothing itself.
package project

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
)

// Options are a run's settings.
type Options struct {
	Generators []generators.Generator // All that there are.
	Only       []string               // If set, the known targets to run; the others are left alone.
	Force      bool                   // Replace a lock that cannot be read.
}

// Project is a configuration and its tiles. Problems gathers those of every
// stage; a stage still runs after errors, so that one run reports them all.
type Project struct {
	Disk     *disk.FS
	Config   *config.Config
	Catalog  *source.Catalog
	Problems diag.List

	options  Options
	all      []generators.Target
	lockText func() (string, error)
	// oldLock is parsed only on demand: a run that changes nothing can do without.
	oldLock func() lock.Lock
}

// Open reads the configuration and lists the tiles. If it reports false, the
// project has nothing but its problems.
func Open(d *disk.FS, options Options) (p *Project, ok bool) {
	p = &Project{Disk: d, options: options}
	p.lockText = sync.OnceValues(func() (string, error) { return lock.Read(d) })
	p.oldLock = sync.OnceValue(p.parseLock)
	for _, g := range options.Generators {
		p.all = append(p.all, g.Target())
	}
	if p.Config, p.Problems = config.Load(d, p.all); p.Config == nil {
		return p, false
	}
	p.checkOnly()
	sources := make([]source.Source, len(p.Config.Sources))
	for i, dir := range p.Config.Sources {
		sources[i] = source.Source{Dir: dir.Text, Pos: dir.Pos}
	}
	catalog, problems := source.Scan(d, sources)
	p.Catalog, p.Problems = catalog, append(p.Problems, problems...)
	return p, catalog != nil
}

func (p *Project) parseLock() lock.Lock {
	src, err := p.lockText()
	if err != nil {
		p.Problems.Add(disk.Problem(diag.Pos{File: lock.File}, lock.File, err))
	}
	parsed, err := lock.Parse(src)
	if err != nil && (!p.options.Force || errors.Is(err, lock.ErrNewer)) {
		p.Problems.Add(lock.Problem(err))
	}
	return parsed
}

func (p *Project) checkOnly() {
	configured := slices.Sorted(maps.Keys(p.Config.Targets))
	for _, name := range p.options.Only {
		if p.Config.Targets != nil && !slices.Contains(configured, name) {
			problem := p.Problems.Errorf(diag.Pos{File: p.Config.File}, "--target: %s is not among the configured targets", name).Hint("add it to `targets`")
			if configured != nil {
				problem.Remedy += ", or choose from " + strings.Join(configured, ", ")
			}
		}
	}
}

// Target is a generator with its options.
type Target struct {
	generators.Target
	Values    generators.Options
	generator generators.Generator
}

func (p *Project) configured(name string) bool {
	if p.Config.Targets != nil {
		return p.Config.Targets[name] != nil
	}
	return slices.Contains(platforms.Defaults, name) || slices.Contains(p.options.Only, name) || p.oldLock()[name] != nil
}

// inScope reports whether the run may touch a target's files.
func (p *Project) inScope(name string) bool {
	return p.options.Only == nil || slices.Contains(p.options.Only, name)
}

// Targets returns the targets that this run generates for.
func (p *Project) Targets() (targets []Target) {
	for i, target := range p.all {
		if !p.inScope(target.Name) || !p.configured(target.Name) {
			continue
		}
		values := p.Config.Targets[target.Name]
		if values == nil {
			values = target.WithDefaults(nil)
		}
		targets = append(targets, Target{target, values, p.options.Generators[i]})
	}
	return targets
}

// Plan resolves every agent or, if agent is set, that one alone.
func (p *Project) Plan(agent string) *handoff.Plan {
	plan, problems := resolve.Plan(resolve.Input{Config: p.Config, Catalog: p.Catalog, Only: agent, Locked: p.locked, BuiltIn: builtIn(p.all)})
	p.Problems.Add(problems...)
	return plan
}

// builtIn goes by the default targets, whichever are on, so that turning one on
// never renames an agent.
func builtIn(targets []generators.Target) (names []string) {
	for _, target := range targets {
		if slices.Contains(platforms.Defaults, target.Name) {
			names = append(names, target.BuiltIn...)
		}
	}
	return names
}

func (p *Project) locked(tileName string) bool {
	for _, target := range p.oldLock() {
		for name := range target.Tiles {
			if strings.EqualFold(name, tileName) {
				return true
			}
		}
	}
	return false
}

// Rendered is one target's output.
type Rendered struct {
	Target
	generators.Output
	Plan *handoff.Plan // With only this target's agents.
}

// Render runs the generators, side by side.
func (p *Project) Render(plan *handoff.Plan) []Rendered {
	targets := p.Targets()
	rendered := make([]Rendered, len(targets))
	par.Each(targets, func(i int, t Target) {
		narrow := plan.For(t.Name)
		rendered[i] = Rendered{t, t.generator.Generate(narrow, t.Values), narrow}
	})
	for _, r := range rendered {
		p.Problems.Add(r.Problems...)
		for _, a := range r.Plan.Agents {
			if slices.Contains(r.BuiltIn, a.Name) {
				p.Problems.Errorf(a.Pos, "agent %q: %s has a built-in agent of that name, which would run in its place", a.Name, r.Name).
					Hint("give it another name under `agents`, or leave %s out of its `targets`", r.Name)
			}
		}
	}
	if len(plan.Agents) == 0 && len(plan.Always) > 0 && p.options.Only == nil && len(rendered) > 0 &&
		!slices.ContainsFunc(rendered, func(r Rendered) bool { return len(r.Files) > 0 }) && !p.Problems.Failed() {
		p.Problems.Errorf(diag.Pos{File: p.Config.File}, "nothing to deliver: there is no agent, and no target has a place for `always` alone").
			Hint("add an agent, or turn on the instructions of the target copilot")
	}
	for _, a := range plan.Agents {
		if a.Targets != nil && !slices.Contains(a.Targets, "") && !slices.ContainsFunc(a.Targets, p.configured) {
			p.Problems.Warnf(a.Pos, "agent %q gets no file, because none of its targets is turned on", a.Name).WithCode(diag.NoTarget).Hint("add one of them to the top-level `targets`")
		}
	}
	return rendered
}
