package toolset

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
)

// Table is the tools of one client.
type Table []Row

// Row is one name for a tool.
type Row struct {
	Name    string
	Ability handoff.Tool
	role    role
}

type role int

const (
	primary role = iota
	alias
	extra
	part
)

// Primary is a name that gives an ability, and is written for it. It must give no more.
func Primary(ability handoff.Tool, names ...string) Table { return rows(primary, ability, names) }

// Alias is a name that gives at least an ability, and is never written.
func Alias(ability handoff.Tool, names ...string) Table { return rows(alias, ability, names) }

// Extra is a name that is written for an ability, and does not give it by itself.
func Extra(ability handoff.Tool, names ...string) Table { return rows(extra, ability, names) }

// Part is a name that gives a little of an ability, and is never written. With the
// ability "", it is a tool whose loss changes nothing that matters.
func Part(ability handoff.Tool, names ...string) Table { return rows(part, ability, names) }

func rows(r role, ability handoff.Tool, names []string) (t Table) {
	for _, name := range names {
		t = append(t, Row{name, ability, r})
	}
	return t
}

// Names returns the names to write for each ability, whole or half.
func (t Table) Names() map[handoff.Tool][]string {
	names := make(map[handoff.Tool][]string, 2*len(abilities))
	for _, ability := range abilities {
		names[ability.whole] = t.namesOf(ability.whole)
		for _, part := range ability.parts {
			names[part] = t.namesOf(part)
		}
	}
	return names
}

func (t Table) namesOf(ability handoff.Tool) (names []string) {
	if server, _ := ability.MCP(); server != "" {
		return nil
	}
	for _, row := range t {
		if (row.role == primary || row.role == extra) && (row.Ability == ability || Whole(row.Ability) == ability) {
			names = append(names, row.Name)
		}
	}
	return names
}

// NamesFor is [Table.Names] for the agent's abilities, with its MCP tools as spell writes
// them. spell returns "" for one that the client has no safe name for.
func (t Table) NamesFor(a *handoff.Agent, spell func(server, tool string) string) map[handoff.Tool][]string {
	if a.Tools == nil {
		return nil
	}
	names := map[handoff.Tool][]string{}
	for _, tool := range Of(a) {
		names[tool] = t.namesOf(tool)
	}
	for _, tool := range MCP(a.MoreTools) {
		if name := spell(tool.MCP()); name != "" {
			names[tool] = []string{name}
		}
	}
	return names
}

// WithoutParts returns the rows by which a list of tools can be told from prose.
func (t Table) WithoutParts() Table {
	return slices.DeleteFunc(slices.Clone(t), func(row Row) bool { return row.role == part })
}

// Abilities returns what an agent can do with the tools that it has. The result
// is never nil.
func (t Table) Abilities(has func(Row) bool) []handoff.Tool {
	held := []handoff.Tool{}
	for _, row := range t {
		if row.Gives() && has(row) {
			held = append(held, row.Ability)
		}
	}
	return Tidy(held)
}

// Find returns the row of a name, in any letter case.
func (t Table) Find(name string) (Row, bool) {
	i := slices.IndexFunc(t, func(row Row) bool { return SameName(row.Name, name) })
	if i < 0 {
		return Row{}, false
	}
	return t[i], true
}

// SameName reports whether two names of tools differ at most in their ASCII letters' case.
func SameName(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// Gives reports whether the row's tool gives its ability by itself.
func (r Row) Gives() bool { return r.role == primary || r.role == alias }
