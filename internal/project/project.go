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
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
)

// Options are a run's settings.
type Options struct {
	Generators []generators.Generator // All that there are.
	Only       []string               // If set, the known targets to run; the others are left alone.
	Force      bool                   // Replace a lock that cannot be read.
	Draft      string                 // If set, the text of a configuration to use in place of the one on disk.
}

// Project is a configuration and its tiles. Each stage returns its own problems,
// less the warnings that are allowed. A stage still runs after errors, so that
// one run reports them all.
type Project struct {
	Disk    *disk.FS
	Config  *config.Config
	Catalog *source.Catalog

	options  Options
	all      []generators.Target
	lockText func() (string, error)
	// oldLock is parsed only on demand: a run that changes nothing can do without.
	oldLock     func() lock.Lock
	lockProblem *diag.Problem // Set by oldLock.
}

// Open reads the configuration and lists the tiles. The project is nil if its
// problems leave nothing to work with.
func Open(d *disk.FS, options Options) (*Project, diag.List) {
	p := &Project{Disk: d, options: options}
	p.lockText = sync.OnceValues(func() (string, error) { return lock.Read(d) })
	p.oldLock = sync.OnceValue(p.parseLock)
	for _, g := range options.Generators {
		p.all = append(p.all, g.Target())
	}
	var problems diag.List
	if options.Draft != "" {
		p.Config, problems = config.LoadText(d, config.Files[0], options.Draft, p.all)
	} else {
		p.Config, problems = config.Load(d, p.all)
	}
	if p.Config == nil {
		return nil, problems.WithCode(diag.Config)
	}
	problems.Add(p.checkOnly()...)
	problems.Add(adopt.Apply(d, p.Config, options.Generators)...)
	sources := make([]source.Source, len(p.Config.Sources))
	for i, dir := range p.Config.Sources {
		sources[i] = source.Source{Dir: dir.Text, Pos: dir.Pos}
	}
	catalog, found := source.Scan(d, sources)
	problems = append(problems.WithCode(diag.Config), found.WithCode(diag.Source)...)
	if catalog == nil {
		return nil, problems
	}
	adopt.FindSkills(d, p.Config, catalog)
	resolve.AddPaths(p.Config, catalog)
	p.Catalog = catalog
	return p, p.Config.Unallowed(problems, p.Config.Declared())
}

// finish gives a stage's problems their code, and drops those that are allowed.
func (p *Project) finish(problems diag.List, code string, agents []*handoff.Agent) diag.List {
	problems.Add(p.lockProblem)
	return p.Config.Unallowed(problems.WithCode(code), agents)
}

func (p *Project) parseLock() lock.Lock {
	src, err := p.lockText()
	if err != nil {
		p.lockProblem = disk.Problem(diag.Pos{File: lock.File}, lock.File, err).WithCode(diag.Lock)
	}
	parsed, err := lock.Parse(src)
	if err != nil && (!p.options.Force || errors.Is(err, lock.ErrNewer)) {
		p.lockProblem = lock.Problem(err).WithCode(diag.Lock)
	}
	return parsed
}

func (p *Project) checkOnly() (problems diag.List) {
	configured := slices.Sorted(maps.Keys(p.Config.Targets))
	for _, name := range p.options.Only {
		if p.Config.Targets != nil && !slices.Contains(configured, name) {
			problem := problems.Errorf(diag.Pos{File: p.Config.File}, "--target: %s is not among the configured targets", name).Hint("add it to `targets`")
			if configured != nil {
				problem.Remedy += ", or choose from " + strings.Join(configured, ", ")
			}
		}
	}
	return problems.WithCode(diag.Usage)
}

// Target is a generator with its outputs.
type Target struct {
	generators.Target
	Generator generators.Generator
	Outputs   []config.Output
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
		outputs := p.Config.Targets[target.Name]
		if outputs == nil {
			outputs = []config.Output{{Options: target.WithDefaults(nil)}}
		}
		targets = append(targets, Target{target, p.options.Generators[i], outputs})
	}
	return targets
}

// Plan resolves every agent or, if agent is set, that one alone.
func (p *Project) Plan(agent string) (*resolve.Resolved, diag.List) {
	in := resolve.Input{Config: p.Config, Catalog: p.Catalog, Only: agent, Locked: p.locked, BuiltIn: builtIn(p.all)}
	if agent == "" {
		targets := p.Targets()
		in.NeedsFiles = needsFiles(targets)
		for _, t := range targets {
			in.Targets = append(in.Targets, t.Name)
		}
	}
	plan, problems := resolve.Plan(in)
	plan.Platforms = p.platformsOf(plan.Agents)
	return plan, p.finish(problems, diag.Name, plan.Agents)
}

// needsFiles tells whose files the targets' options ask for.
func needsFiles(targets []Target) func(*handoff.Agent, bool) bool {
	return func(a *handoff.Agent, onDemand bool) bool {
		for _, t := range targets {
			i := slices.IndexFunc(t.Options, func(o generators.Option) bool { return o.Files })
			if i < 0 || a.Targets != nil && !slices.Contains(a.Targets, t.Name) {
				continue
			}
			for _, output := range t.Outputs {
				if output.Holds(a.Name) && (onDemand || output.Options.Bool(t.Options[i].Name)) {
					return true
				}
			}
		}
		return false
	}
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
