// Package project runs the stages in order, for one project:
//
//	tiles + skillgen.yaml  ->  plan  ->  generators  ->  files in memory  ->  changes
//
// [Generate] and [Check] are whole runs.
package project

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/drift"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/ownership"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/source"
)

// Options are a run's settings.
type Options struct {
	Generators []generators.Generator // All that there are.
	Only       []string               // If set, the known targets to run; the others are left alone.
	Force      bool                   // Replace what was written by hand, and overrule the lock.
	Draft      string                 // If set, the text of a configuration to use in place of the one on disk.
	Strict     bool                   // A warning stops Generate too.
	DryRun     bool                   // Generate writes nothing.
	NoTiles    bool                   // Check and Receipts go by the lock.
	// Trace, if set, is told each input that Generate and Check read or list.
	Trace func(name string, listed bool)
}

// Project is a configuration and its tiles. Each stage returns its own problems,
// less the warnings that are allowed. A stage still runs after errors, so that
// one run reports them all.
type Project struct {
	Disk    *disk.FS
	Config  *config.Config
	Catalog *source.Catalog

	options Options
	stored  *lock.Stored
	targets *render.Targets
	files   *ownership.Files
	drift   *drift.Engine
	refused bool // A file to adopt has an error, so its agent is missing.
}

// Open reads the configuration and lists the tiles. The project is nil if its
// problems leave nothing to work with.
func Open(d *disk.FS, options Options) (*Project, diag.List) {
	var all []generators.Target
	for _, g := range options.Generators {
		all = append(all, g.Target())
	}
	c, problems := loadConfig(d, options.Draft, all)
	if c == nil {
		return nil, problems.WithCode(diag.Config)
	}
	stored := lock.Open(d, options.Force)
	targets := render.NewTargets(options.Generators, options.Only, c, stored)
	problems.Add(targets.CheckScope()...)
	bundle.Hide(d, c, stored)
	resolve.AdmitNamed(d, c)
	adopting := adopt.Apply(d, c, options.Generators)
	problems.Add(adopting...)
	c.Index()
	sources := make([]source.Source, len(c.Sources))
	for i, dir := range c.Sources {
		sources[i] = source.Source{Dir: dir.Text, Pos: dir.Pos}
	}
	catalog, found := source.Scan(d, sources)
	problems = append(problems.WithCode(diag.Config), found.WithCode(diag.Source)...)
	if catalog == nil {
		return nil, problems
	}
	if c.Bundle.Text != "" && !options.NoTiles {
		catalog.AddBundle(stored, c.Bundle.Text)
	}
	catalog.Generated.AddShared(all)
	adopt.FindSkills(d, c, catalog, options.Generators)
	resolve.AddPaths(c, catalog)

	files := ownership.New(d, c, catalog, targets, stored)
	engine := &drift.Engine{
		Disk: d, Config: c, Catalog: catalog, Targets: targets, Stored: stored, Files: files,
		Force: options.Force || options.Draft != "", NoTiles: options.NoTiles,
	}
	return &Project{d, c, catalog, options, stored, targets, files, engine, adopting.Failed()}, c.Unallowed(problems, c.Declared())
}

func loadConfig(d *disk.FS, draft string, targets []generators.Target) (*config.Config, diag.List) {
	if draft != "" {
		return config.LoadText(d, config.Files[0], draft, targets)
	}
	return config.Load(d, targets)
}

// finish gives a stage's problems their code, and drops those that are allowed.
func (p *Project) finish(problems diag.List, code string, agents []*handoff.Agent) diag.List {
	problems.Add(p.stored.Problem())
	return p.Config.Unallowed(problems.WithCode(code), agents)
}

// Plan resolves every agent or, if agent is set, that one alone.
func (p *Project) Plan(agent string) (*resolve.Resolved, diag.List) {
	in := resolve.Input{Config: p.Config, Catalog: p.Catalog, Only: agent, BuiltIn: render.BuiltInNames(p.options.Generators)}
	in.Locked, in.Idle = p.stored.UsedTile, p.stored.WasIdle
	inheritance := inherit.NewPlanner(p.Disk, p.Config, p.options.Generators)
	in.MayBeEmpty, in.GetsUnasked = p.refused, inheritance.GetsUnasked
	var running []render.Target
	if agent == "" {
		in.Hooks = p.targets.Hooks(p.Disk)
		running = p.targets.Running()
		for _, t := range running {
			in.Targets = append(in.Targets, t.Name)
		}
		in.NeedsFiles = func(a *handoff.Agent, onDemand bool) bool {
			return slices.ContainsFunc(running, func(t render.Target) bool { return t.NeedsFiles(a, onDemand) })
		}
	}
	plan, problems := resolve.Plan(in)
	plan.UndoCheckout(p.Disk)
	plan.Platforms = p.targets.Platforms(plan.Agents)
	plan.Shares = inherit.Shares{}
	for _, t := range running {
		problems.Add(inheritance.Add(plan.Shares, t.PlanFor(plan), t.Name)...)
	}
	problems.Add(p.drift.CheckLostOriginals(agent)...)
	if agent != "" { // For the whole plan, Changes sees to it.
		problems.Add(inheritance.Add(plan.Shares, plan.Plan, inherit.BarePrompt)...)
		problems.Add(p.drift.CheckInstalls(plan.Tiles)...)
		problems.Add(bundle.CheckLacks(p.Catalog, plan.Plan, nil)...)
	} else {
		if p.Catalog.HasBundled() {
			problems.Add(bundle.CheckLacks(p.Catalog, p.targets.Reached(plan), p.targets.WholeTiles(plan))...)
		}
		problems.Add(p.targets.CheckAbilities(p.Disk, plan.Agents, plan.Shares)...)
	}
	return plan, p.finish(problems, diag.Name, plan.Agents)
}

// Rendered is all that one target makes.
type Rendered = render.Result

// Render runs the generators.
func (p *Project) Render(plan *resolve.Resolved) ([]Rendered, diag.List) {
	rendered, problems := p.targets.Render(p.Disk, plan)
	problems.Add(p.stored.Problem())
	return rendered, problems
}

// Rivals returns the hand-written files that a client may run in place of a target's agents.
func (p *Project) Rivals(r Rendered) []render.Rival { return p.targets.Rivals(p.Disk, r) }

// Abilities returns what an agent can do on each target.
func (p *Project) Abilities(a *handoff.Agent, shares inherit.Shares) []render.Abilities {
	return p.targets.Abilities(p.Disk, a, shares)
}

// Receipts returns the lists of receipts that an agent may have been given. They
// come from its tiles or, with NoTiles or where those are missing or stale, from the
// lock. There the targets may differ, after a run for some of them.
func (p *Project) Receipts(agent string) ([][]string, diag.List) {
	if !p.options.NoTiles {
		plan, problems := p.Plan(agent)
		if !problems.Failed() {
			return [][]string{plan.Agents[0].Receipts()}, problems
		}
		isStale := func(problem *diag.Problem) bool { return problem.Code == diag.StaleInstall }
		if !p.drift.LacksTiles() && !slices.ContainsFunc(problems, isStale) {
			return nil, problems
		}
	}
	var problems diag.List
	lists, problem := p.stored.Receipts(agent, p.targets.InScope)
	if a := p.Config.Agent(agent); lists == nil && !p.stored.Missing() && a != nil && a.Original != nil && a.Original.Home != "" {
		lists, problem = [][]string{nil}, nil // It has no copy, so nothing asks it for an echo.
	}
	problems.Add(problem, p.stored.Problem())
	return lists, problems
}
