package render

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/toolset"
)

// Abilities are what an agent can do on one target, and what it goes without there.
type Abilities struct {
	Target  string
	Can     []handoff.Tool // Nil if the target does not choose the tools.
	Model   []string
	LeftOut []LeftOut
	Notes   []string
}

// LeftOut is an ability, a tool or a field that an agent goes without on a target.
type LeftOut struct {
	Name, Why string
	Warns     bool // It is part of the warning `untranslated`.
}

func (l LeftOut) String() string {
	if l.Why == "" {
		return l.Name
	}
	return l.Name + " (" + l.Why + ")"
}

// Abilities returns an agent's abilities on each running target that has it.
func (ts *Targets) Abilities(project fs.FS, a *handoff.Agent, shares inherit.Shares) []Abilities {
	return ts.abilities(ts.Running(), project, a, shares, true)
}

func (ts *Targets) abilities(running []Target, project fs.FS, a *handoff.Agent, shares inherit.Shares, withHome bool) (all []Abilities) {
	var entry *config.Agent
	if a.Original != nil {
		entry = ts.config.Named(a.Name)
	}
	for _, t := range running {
		switch {
		case entry != nil && a.Original.Home == t.Name:
			if withHome {
				all = append(all, t.atHome(project, entry))
			}
		case t.holds(a):
			all = append(all, t.abilities(project, a, entry).with(shares.Of(a, t.Name)))
		}
	}
	return all
}

// Grant returns what the target's files let an agent do. Can is nil if it does not say.
func (t Target) Grant(project fs.FS, a *handoff.Agent) toolset.Grant {
	if granter, ok := t.Generator.(toolset.Granter); ok {
		return granter.Grant(project, a)
	}
	return toolset.Grant{Settled: toolset.SettledBy(a.Fields[t.Name], "tools")}
}

// atHome is for the target that runs an adopted agent's own file.
func (t Target) atHome(project fs.FS, a *config.Agent) Abilities {
	original := &handoff.Agent{Original: a.Original, Fields: map[string][]handoff.Field{t.Name: a.File.Fields}}
	found := t.abilities(project, original, nil)
	found.Notes = []string{"it runs " + a.Original.Path + " as it is"}
	return found
}

// abilities takes the entry of an adopted agent, or nil.
func (t Target) abilities(project fs.FS, a *handoff.Agent, adopted *config.Agent) Abilities {
	grant := t.Grant(project, a)
	model := agentfile.Value(a.Fields[t.Name], "model")
	found := Abilities{Target: t.Name, Model: agentfile.Strings(model), Notes: grant.Notes}
	if name, isText := model.(string); isText {
		found.Model = []string{name}
	}
	if grant.Can != nil {
		found.Can = toolset.Tidy(grant.Can)
	}
	if a.Original != nil && a.Original.Format == t.Name {
		return found // It has all of its fields.
	}
	// Whoever writes `tools` in the configuration knows the kinds, and has nothing to translate.
	translated := adopted != nil && adopted.Entry.Tools == nil
	found.LeftOut = lostAbilities(a, grant, translated)
	if adopted != nil {
		found.LeftOut = append(found.LeftOut, lostFromFile(adopted, t.Name, grant)...)
	}
	return found
}

// with takes into account what the agent inherits, which may be nil.
func (on Abilities) with(share *inherit.Share) Abilities {
	if share == nil || share.Memory == nil {
		return on
	}
	isMemory := func(lost LeftOut) bool { return lost.Name == share.Memory.Field }
	if share.KeepsMemory {
		on.LeftOut = slices.DeleteFunc(on.LeftOut, isMemory)
		on.Notes = append(on.Notes, "its prompt tells it to keep its memory in "+share.Memory.Index)
	} else if i := slices.IndexFunc(on.LeftOut, isMemory); i >= 0 {
		on.LeftOut[i].Why = "it is told to read " + share.Memory.Index + ", but not to add to it"
	}
	return on
}

// lostAbilities returns those of the plan that a target does not give. An agent with no
// list of tools asks for what each target has, so nothing is a warning there.
func lostAbilities(a *handoff.Agent, grant toolset.Grant, translated bool) (lost []LeftOut) {
	wanted, can := toolset.Of(a), grant.Can
	if can == nil {
		can = a.Tools
	}
	var missing []handoff.Tool
	switch {
	case wanted != nil:
		missing = toolset.Missing(wanted, can)
	case translated && can != nil:
		missing = toolset.Missing(toolset.All(), can)
	}
	for _, tool := range missing {
		warns := translated && wanted != nil && !grant.Settled(tool)
		lost = append(lost, LeftOut{toolset.Label(tool), grant.Why[tool], warns})
	}
	for _, tool := range slices.Sorted(maps.Keys(grant.Refused)) {
		if toolset.Has(can, tool) {
			lost = append(lost, LeftOut{toolset.Label(tool), grant.Refused[tool], translated})
		}
	}
	if a.OnlyAgents != nil && !grant.KeepsOnlyAgents && toolset.Has(can, handoff.Delegate) {
		name := "the limit to the agents [" + strings.Join(a.OnlyAgents, ", ") + "]"
		lost = append(lost, LeftOut{name, "it can start any", !grant.Settled("")})
	}
	return lost
}

// lostFromFile returns the tools and fields of an original that no plan can hold.
func lostFromFile(a *config.Agent, target string, grant toolset.Grant) (lost []LeftOut) {
	for i, name := range slices.Concat(a.File.Untranslated, a.File.Minor) {
		isField := agentfile.Value(a.File.Fields, name) != nil
		isTool := !isField || strings.Contains(fieldKind(name), "tool") || name == "permissionMode"
		replaced := slices.ContainsFunc(a.Fields[target], func(own handoff.Field) bool { return fieldKind(own.Key) == fieldKind(name) })
		if isField && replaced || !isField && a.Entry.Tools != nil {
			continue
		}
		settled := isTool && (a.Entry.Tools != nil || grant.Settled(""))
		next := LeftOut{Name: name, Warns: i < len(a.File.Untranslated) && !settled}
		if isField && name == "model" {
			next.Why = "`models` does not map it"
		}
		lost = append(lost, next)
	}
	return lost
}

// fieldKind is the same for the clients' spellings of one field.
func fieldKind(key string) string {
	kind := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "-", ""), "_", ""))
	if kind == "steps" || kind == "maxsteps" {
		return "maxturns"
	}
	return kind
}

// CheckAbilities warns of what adopted agents go without. Targets that lose the same
// share a warning.
func (ts *Targets) CheckAbilities(project fs.FS, agents []*handoff.Agent, shares inherit.Shares) (problems diag.List) {
	const remedy = "under the agent in %s, set `tools`, or the target's own field for them under `%s:`; or put this code under `allow`"
	agents = slices.DeleteFunc(slices.Clone(agents), func(a *handoff.Agent) bool { return a.Original == nil })
	found, running := make([][]Abilities, len(agents)), ts.Running()
	par.Each(agents, func(i int, a *handoff.Agent) { found[i] = ts.abilities(running, project, a, shares, false) })
	for i, a := range agents {
		var losses []string
		targets := map[string][]string{}
		for _, on := range found[i] {
			loss := on.warning()
			if loss != "" && targets[loss] == nil {
				losses = append(losses, loss)
			}
			targets[loss] = append(targets[loss], on.Target)
		}
		for _, loss := range losses {
			problems.Warnf(a.Pos, "agent %q: left out for %s: %s", a.Name, strings.Join(targets[loss], ", "), loss).
				WithCode(diag.Untranslated).Hint(remedy, ts.config.File, targets[loss][0])
		}
	}
	return problems
}

// warning returns the losses that are a warning, or "".
func (on Abilities) warning() string {
	var names []string
	for _, lost := range on.LeftOut {
		if lost.Warns {
			names = append(names, lost.String())
		}
	}
	return strings.Join(names, ", ")
}
