package resolve

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
)

// picked is a selection with its names looked up, before any piece is read.
type picked struct {
	who             string
	whole           []*source.Tile
	single, without []match
	unknown         bool
}

// failed reports whether an error already explains why pieces are lacking.
func (p picked) failed() bool {
	return p.unknown || slices.ContainsFunc(p.whole, func(t *source.Tile) bool { return t.Problems.Failed() }) ||
		slices.ContainsFunc(p.single, func(m match) bool { return m.tile.Problems.Failed() })
}

func (r *resolver) pick(who string, s config.Selection) picked {
	p := picked{who: who}
	before := len(r.problems)
	use := func(t *source.Tile) {
		if r.used[t] == nil {
			r.used[t] = &parts{}
		}
	}
	for _, name := range s.Tiles {
		if t := r.tile(who, name); t != nil {
			p.whole = append(p.whole, t)
			use(t)
		}
	}
	p.single = slices.Concat(r.pieces(who, s.Rules, false), r.pieces(who, s.Skills, true))
	p.without = slices.Concat(r.pieces(who, s.NoRules, false), r.pieces(who, s.NoSkills, true))
	for _, m := range p.single {
		use(m.tile)
	}
	p.unknown = len(r.problems) > before
	return p
}

// entries returns what p selects, each once, after those that everyone gets.
func (r *resolver) entries(p picked, everyone []*source.Entry) []*source.Entry {
	all := slices.Clone(everyone)
	for _, t := range p.whole {
		all = append(all, t.Entries...)
	}
	for _, m := range p.single {
		all = append(all, m.entries...)
		if !m.tile.Problems.Failed() && !slices.ContainsFunc(m.entries, func(e *source.Entry) bool { return e.Piece != nil }) {
			r.problems.Errorf(m.name.Pos, "%s: %q gives nothing to deliver", p.who, m.name.Text).
				Hint("the tile has no such piece with text, or `include` in %s leaves it out", source.ProjectFile)
		}
	}
	done := map[*source.Entry]bool{}
	for _, m := range p.without {
		for _, e := range m.entries {
			done[e] = true
		}
		if !p.unknown && !m.tile.Problems.Failed() && !slices.ContainsFunc(m.entries, func(e *source.Entry) bool { return slices.Contains(all, e) }) {
			r.problems.Warnf(m.name.Pos, "%s: %q is excluded, but was never selected", p.who, m.name.Text).WithCode(diag.UnusedExclude).Hint("remove it from `exclude`")
		}
	}
	return slices.DeleteFunc(all, func(e *source.Entry) bool {
		drop := done[e] || e.Piece == nil
		done[e] = true
		return drop
	})
}

// sections groups entries: the rules of each tile in manifest order, then skills.
func (r *resolver) sections(entries []*source.Entry) []*handoff.Section {
	var (
		tiles         []*source.Tile
		rules, skills []*handoff.Section
		chosen        = map[*source.Tile][]*handoff.Piece{}
	)
	for _, e := range entries {
		if e.Skill {
			skills = append(skills, r.used[e.Tile].skills[e.Piece])
			continue
		}
		if chosen[e.Tile] == nil {
			tiles = append(tiles, e.Tile)
		}
		chosen[e.Tile] = append(chosen[e.Tile], e.Piece)
	}
	for _, t := range tiles {
		rules = append(rules, r.used[t].rulesSection(t, chosen[t]))
	}
	return append(rules, skills...)
}

// parts are a tile's sections, which all agents that get them share.
type parts struct {
	rules  []*handoff.Section // One for each subset in use.
	skills map[*handoff.Piece]*handoff.Section
	lints  map[*handoff.Piece]*diag.Problem
}

// load hashes and scans each piece at once, while its text is in the cache.
func (p *parts) load(t *source.Tile, catalog *source.Catalog) {
	t.Load()
	if t.Rules != nil {
		p.rulesSection(t, t.Rules)
	}
	p.skills, p.lints = map[*handoff.Piece]*handoff.Section{}, map[*handoff.Piece]*diag.Problem{}
	for _, skill := range t.Skills {
		p.skills[skill] = handoff.NewSkill(&t.Tile, skill)
	}
	for _, piece := range slices.Concat(t.Rules, t.Skills) {
		if problem := otherInstallDir(piece, t, catalog); problem != nil {
			p.lints[piece] = problem
		}
	}
}

func (p *parts) rulesSection(t *source.Tile, chosen []*handoff.Piece) *handoff.Section {
	ordered := t.Rules
	if len(chosen) < len(t.Rules) {
		ordered = slices.DeleteFunc(slices.Clone(t.Rules), func(rule *handoff.Piece) bool { return !slices.Contains(chosen, rule) })
	}
	for _, s := range p.rules {
		if slices.Equal(s.Pieces, ordered) {
			return s
		}
	}
	p.rules = append(p.rules, handoff.NewRules(&t.Tile, ordered))
	return p.rules[len(p.rules)-1]
}
