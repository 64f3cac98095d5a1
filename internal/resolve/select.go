package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/source"
)

// picked is a selection with its names looked up, before any piece is read.
type picked struct {
	who      string
	whole    []*source.Tile
	listed   []match // The skills that an adopted agent's file lists.
	single   []match
	onDemand []match
	without  []match
	// notInherited are the exclusions that keep a skill out of what an adopted agent inherits.
	notInherited []config.Name
	unknown      bool // Some name stands for nothing.
}

func (p picked) matches() []match { return slices.Concat(p.listed, p.single, p.onDemand) }

// failed reports whether an error already explains why pieces are lacking.
func (p picked) failed() bool {
	return p.unknown ||
		slices.ContainsFunc(p.whole, func(t *source.Tile) bool { return t.Problems.Failed() }) ||
		slices.ContainsFunc(p.matches(), func(m match) bool { return m.tile.Problems.Failed() })
}

// pick looks up the names of a selection, and marks their tiles as used.
func (r *resolver) pick(who string, s config.Selection) picked {
	p := picked{who: who}
	before := len(r.problems)
	for _, name := range s.Tiles {
		if t := r.tile(who, name); t != nil {
			p.whole = append(p.whole, t)
			r.use(t)
		}
	}
	p.listed = r.pickListed(who, s.Listed)
	p.single = slices.Concat(r.pieces(who, s.Rules, false), r.pieces(who, s.Skills, true))
	p.onDemand = r.pieces(who, s.OnDemand, true)
	p.without = slices.Concat(r.pieces(who, s.NoRules, false), r.pieces(who, s.NoSkills, true))
	for _, m := range p.matches() {
		r.use(m.tile)
	}
	p.unknown = len(r.problems) > before
	return p
}

// pickAgent is pick for an agent. An adopted one may exclude a skill by a name that only
// its client knows, which then stands for the skill's file.
func (r *resolver) pickAgent(a *config.Agent) picked {
	s := a.Selection
	s.NoSkills = slices.Clone(s.NoSkills)
	for _, file := range a.NoCallable {
		i := slices.IndexFunc(s.NoSkills, func(name config.Name) bool { return name.Pos == file.Pos })
		if i >= 0 && len(r.Catalog.Named(disk.Fold(s.NoSkills[i].Text), true, nil)) == 0 {
			s.NoSkills[i].Text = "./" + file.Text
		}
	}
	p := r.pick(`agent "`+a.Name+`"`, s)
	p.notInherited = a.NoCallable
	return p
}

func (r *resolver) use(t *source.Tile) {
	if r.used[t] == nil {
		r.used[t] = &parts{}
	}
}

// choice is the pieces that someone gets, and how.
type choice struct {
	entries  []*source.Entry        // Each once, in order.
	deferred map[*source.Entry]bool // Named under on_demand.
	pinned   map[*source.Entry]bool // Named singly, which wins over on_demand.
}

// split parts the entries into those for the prompt and those on demand.
func (c choice) split() (inPrompt, onDemand []*source.Entry) {
	for _, e := range c.entries {
		if c.deferred[e] && !c.pinned[e] {
			onDemand = append(onDemand, e)
		} else {
			inPrompt = append(inPrompt, e)
		}
	}
	return inPrompt, onDemand
}

// choose returns what p selects, after what everyone gets.
func (r *resolver) choose(p picked, everyone choice) choice {
	c := choice{slices.Clone(everyone.entries), map[*source.Entry]bool{}, map[*source.Entry]bool{}}
	for _, t := range p.whole {
		c.entries = append(c.entries, t.Entries...)
	}
	gives := map[config.Name]bool{} // A path may give several matches.
	for _, m := range p.matches() {
		c.entries = append(c.entries, m.entries...)
		hasText := slices.ContainsFunc(m.entries, func(e *source.Entry) bool { return e.Piece != nil })
		gives[m.name] = gives[m.name] || hasText || m.tile.Problems.Failed()
	}
	for _, m := range p.matches() {
		if !gives[m.name] {
			r.problems.Errorf(m.name.Pos, "%s: %q gives nothing to deliver", p.who, m.name.Text).
				Hint("the tile has no such piece with text, or `include` in %s leaves it out", layout.TesslProject)
		}
	}
	for _, e := range entriesOf(p.onDemand) {
		c.deferred[e] = true
	}
	// An adopted agent's own on_demand is how to move a skill that its file lists.
	for _, e := range entriesOf(p.listed) {
		c.pinned[e] = !c.deferred[e]
	}
	for _, m := range p.single {
		if len(m.entries) == 1 && !strings.HasSuffix(m.name.Text, "*") {
			c.pinned[m.entries[0]] = true
		}
	}
	maps.Copy(c.deferred, everyone.deferred)
	for e := range everyone.pinned {
		c.pinned[e] = true
	}
	c.entries = r.exclude(p, c.entries)
	return c
}

// exclude drops the entries that are excluded, repeated or empty.
func (r *resolver) exclude(p picked, entries []*source.Entry) []*source.Entry {
	var dropped []*source.Entry
	justified := map[config.Name]bool{} // A path may give several matches.
	for _, m := range p.without {
		selected := slices.DeleteFunc(slices.Clone(entries), func(e *source.Entry) bool { return !slices.ContainsFunc(m.entries, e.SameFile) })
		dropped = append(dropped, selected...)
		justified[m.name] = justified[m.name] || len(selected) > 0 || m.tile.Problems.Failed()
	}
	for _, m := range p.without {
		hasOtherWork := slices.ContainsFunc(p.notInherited, func(name config.Name) bool { return name.Pos == m.name.Pos })
		if !justified[m.name] && !hasOtherWork && !p.unknown {
			r.problems.Warnf(m.name.Pos, "%s: %q is excluded, but was never selected", p.who, m.name.Text).
				WithCode(diag.UnusedExclude).Hint("remove it from `exclude`")
		}
	}
	given := map[source.Identity]bool{}
	return slices.DeleteFunc(entries, func(e *source.Entry) bool {
		if e.Piece == nil || given[e.Identity()] || slices.Contains(dropped, e) {
			return true
		}
		given[e.Identity()] = true
		return false
	})
}

func entriesOf(matches []match) (entries []*source.Entry) {
	for _, m := range matches {
		entries = append(entries, m.entries...)
	}
	return entries
}
