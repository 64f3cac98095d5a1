package inherit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/surroundings"
	"github.com/skillgen/skillgen/internal/toolset"
	"github.com/skillgen/skillgen/internal/words"
)

// BarePrompt stands in for a target where a prompt is printed. It has no client.
const BarePrompt = "the command line"

// Planner works out the shares of one project.
type Planner struct {
	disk    *disk.FS
	config  *config.Config
	hosts   []string // The targets that have a client, in order.
	clients map[string]surroundings.Client
	limits  map[string]int
}

type setKey struct {
	target, start string
	original      bool
	shallow       bool // The subfolders do not matter.
}

// NewPlanner reads nothing.
func NewPlanner(d *disk.FS, c *config.Config, platforms []generators.Generator) *Planner {
	p := &Planner{disk: d, config: c, clients: map[string]surroundings.Client{}, limits: map[string]int{}}
	for _, g := range platforms {
		target := g.Target()
		p.limits[target.Name] = target.PromptLimit
		if host, ok := g.(surroundings.Host); ok {
			p.hosts, p.clients[target.Name] = append(p.hosts, target.Name), host.Surroundings()
		}
	}
	return p
}

// Add gives each agent of plan its share on a target.
func (p *Planner) Add(shares Shares, plan *handoff.Plan, target string) (problems diag.List) {
	planned, settings := make([]*Share, len(plan.Agents)), make([]config.Inherit, len(plan.Agents))
	for i, a := range plan.Agents { // The configuration's first lookup must run alone.
		settings[i] = p.config.InheritOf(a.Name)
	}
	par.Each(plan.Agents, func(i int, a *handoff.Agent) { planned[i] = p.share(a, target, plan.Platforms[a.Name], settings[i]) })
	for i, a := range plan.Agents {
		share := planned[i]
		if len(share.Items)+len(share.Callable) == 0 && share.Text == "" {
			continue
		}
		shares[key{a.Name, target}] = share
		var lost []string
		for _, item := range share.With(Lost) {
			lost = append(lost, item.Path)
		}
		if lost != nil {
			problems.Warnf(a.Pos, "agent %q: on %s it does not inherit %s, because it has no tool to read files", a.Name, target, words.ShortList(lost)).
				WithCode(diag.Untranslated).Hint("let it read files, or set `inherit: false` on it in %s", cmp.Or(p.config.File, config.Files[0]))
		}
	}
	return problems
}

// GetsUnasked reports whether an agent that is adopted in place is sure to get a file
// from its client.
func (p *Planner) GetsUnasked(a *handoff.Agent, file string) bool {
	home := a.Original.Home
	client, known := p.clients[home]
	if !known {
		return false
	}
	set := p.set(setKey{target: home, start: "."})
	if field(a, home, client.OptOut) == true || client.Switch != "" && field(a, home, client.Switch) != true {
		set.Always = nil
	}
	resolved, _ := p.disk.Real(file) // The plan has read it.
	return slices.ContainsFunc(slices.Concat(set.Always, set.Scoped), func(f *surroundings.File) bool { return f.Real == resolved && !f.IsWithheld() })
}

func (p *Planner) share(a *handoff.Agent, target string, platforms []string, setting config.Inherit) *Share {
	client, hasClient := p.clients[target]
	if (!hasClient || a.Original == nil) && setting != config.InheritOn {
		return &Share{}
	}
	r := &router{agent: a, target: target, client: client, disk: p.disk, room: p.room(a, target)}
	var wanted surroundings.Set
	if setting != config.InheritOff {
		wanted = p.wanted(a, target, platforms, setting == config.InheritOn)
		r.excluded = p.excluded(a, wanted.Skills)
		r.share.Memory, r.share.KeepsMemory = p.memory(a, target), toolset.Has(a.Tools, handoff.Edit)
	}
	if hasClient && len(wanted.Always)+len(wanted.Scoped)+len(wanted.Skills) > 0 {
		// Only `inherit: true` has an agent want what the target itself finds in subfolders.
		r.own = p.set(setKey{target: target, start: ".", shallow: setting != config.InheritOn})
	}
	return r.route(wanted)
}

// memory returns the original's, if the copy can read it.
func (p *Planner) memory(a *handoff.Agent, target string) *surroundings.Memory {
	if a.Original == nil || a.Original.Format == target || !toolset.CanRead(a.Tools) {
		return nil
	}
	if find := p.clients[a.Original.Format].Memory; find != nil {
		return find(a)
	}
	return nil
}

// room returns how many bytes the agent's prompt can still take.
func (p *Planner) room(a *handoff.Agent, target string) int {
	const anyLimit = 500_000 // With CRLF line ends too, a file stays below a client's limit of 1 MiB.
	return min(cmp.Or(p.limits[target], anyLimit), anyLimit) - a.SystemPrompt().Len()
}

// wanted returns what the agent is to get on a target. asked is `inherit: true`.
func (p *Planner) wanted(a *handoff.Agent, target string, platforms []string, asked bool) (set surroundings.Set) {
	switch {
	case a.Original != nil && (a.Original.Format != target || asked):
		set = p.ofOriginal(a)
	case asked:
		hosts := slices.DeleteFunc(slices.Clone(p.hosts), func(host string) bool { return !slices.Contains(platforms, host) })
		if len(hosts) == 0 { // A program's agent gets what any client would give.
			hosts = p.hosts
		}
		for _, host := range hosts {
			set.Add(p.set(setKey{target: host, start: ".", original: p.clients[host].Original != nil}))
		}
		// What one client withholds, another may give.
		set.Always, set.Scoped = slices.DeleteFunc(set.Always, (*surroundings.File).IsWithheld), slices.DeleteFunc(set.Scoped, (*surroundings.File).IsWithheld)
		set.Skills = nil
	}
	if !toolset.CanRead(a.Tools) {
		set.Scoped = nil // No client gives them to an agent that opens no file.
	}
	return set
}

func (p *Planner) ofOriginal(a *handoff.Agent) surroundings.Set {
	format, declared := a.Original.Format, p.config.Named(a.Name)
	client := p.clients[format]
	if client.Original == nil {
		return surroundings.Set{}
	}
	set := p.set(setKey{target: format, start: adopt.ProjectOf(a.Original.Path, declared.Layout), original: true})
	if field(a, format, client.OptOut) == true {
		set.Always = nil
	}
	if !toolset.CanCallSkills(a) && (!client.ReadsSkills || !toolset.CanRead(a.Tools)) {
		set.Skills = nil
	}
	return set
}

// excluded returns those of the skills that the agent's entry excludes. A name also
// covers the skill's namesakes in other folders.
func (p *Planner) excluded(a *handoff.Agent, skills []*surroundings.File) (found []*surroundings.File) {
	if len(skills) == 0 {
		return nil
	}
	declared := p.config.Named(a.Name)
	type namesKey fileList
	for _, name := range slices.Concat(declared.Entry.NoSkills, declared.NoCallable) {
		named := disk.Once(p.disk, namesKey(listOf(skills)), func() map[string][]*surroundings.File { return byName(skills) })
		found = append(found, named[path.Clean(name.Text)]...)
	}
	return found
}

// byName has each skill or command under its name, and the paths of its file and folder.
func byName(skills []*surroundings.File) map[string][]*surroundings.File {
	named := map[string][]*surroundings.File{}
	for _, skill := range skills {
		place := strings.TrimSuffix(strings.TrimSuffix(skill.Path, "/"+layout.SkillFile), ".md")
		for _, name := range []string{path.Base(place), place, skill.Path} {
			named[name] = append(named[name], skill)
		}
	}
	return named
}

func (p *Planner) set(key setKey) surroundings.Set {
	return disk.Once(p.disk, key, func() surroundings.Set {
		finder := surroundings.NewFinder(p.disk, key.start)
		finder.Shallow = key.shallow
		if key.original {
			return p.clients[key.target].Original(finder)
		}
		return p.clients[key.target].Copy(finder)
	})
}
