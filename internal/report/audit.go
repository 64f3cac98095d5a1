package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/words"
)

// Audited is the result of `audit`.
type Audited struct {
	Agents    []AuditedAgent `json:"agents"`
	NotCopied []NotCopied    `json:"not_copied,omitempty"`
	RulesFor  []string       `json:"rules_for"`     // The clients that were judged, with their versions.
	Fixable   int            `json:"fixable"`       // How many findings --fix would repair.
	Fixed     *Fixed         `json:"fix,omitempty"` // Only with --fix.

	Proving bool `json:"-"` // The real clients were to run.
}

// AuditedAgent is one agent on one target.
type AuditedAgent struct {
	Name      string         `json:"name"`
	Path      string         `json:"path"`
	Target    string         `json:"target"`
	Generated bool           `json:"generated"`
	Loads     bool           `json:"loads"`
	Proven    bool           `json:"proven"`
	Skills    []AuditedSkill `json:"skills"`
	Warnings  int            `json:"warnings"`
}

// AuditedSkill is a skill that an agent lists.
type AuditedSkill struct {
	Name  string                `json:"name"`
	State generators.SkillState `json:"state"`
}

func (a AuditedAgent) count(state generators.SkillState) (n int) {
	for _, skill := range a.Skills {
		if skill.State == state {
			n++
		}
	}
	return n
}

func (a AuditedAgent) cell(proving bool) cell {
	c := cell{text: "ok", style: green}
	if a.Warnings > 0 {
		c = cell{text: words.Count(a.Warnings, "warning"), style: yellow}
	}
	lost := a.count(generators.SkillLost)
	switch {
	case !a.Loads:
		c = cell{text: "DOES NOT RUN", style: red}
	case lost > 0:
		c = cell{text: fmt.Sprintf("LOSES %d of %s", lost, words.Count(len(a.Skills), "skill")), style: red}
	case len(a.Skills) > 0:
		c.text += ", " + words.Count(len(a.Skills), "skill")
	}
	for _, state := range []generators.SkillState{generators.SkillAltered, generators.SkillUnknown} {
		if n := a.count(state); n > 0 {
			c.text += fmt.Sprintf(", %d %s", n, state)
		}
	}
	if proving && !a.Proven {
		c.text += " (not proven)"
	}
	return c
}

// The ranks of an agent's row, the most urgent first.
const (
	rankLoss = iota
	rankNote
	rankFine
)

func (a AuditedAgent) rank(proving bool) int {
	switch {
	case !a.Loads || a.count(generators.SkillLost) > 0:
		return rankLoss
	case a.Warnings > 0 || a.count(generators.SkillDelivered) < len(a.Skills) || proving && !a.Proven:
		return rankNote
	}
	return rankFine
}

// auditRow is an agent on each platform.
type auditRow struct {
	cells []cell
	rank  int
}

func (a *Audited) rows(targets []string) (rows []auditRow) {
	byName := map[string][]int{} // An agent has more than one row if two files have its name.
	for _, agent := range a.Agents {
		column := 1 + slices.Index(targets, agent.Target)
		i := slices.IndexFunc(byName[agent.Name], func(row int) bool { return rows[row].cells[column] == absent })
		if i < 0 {
			i = len(byName[agent.Name])
			byName[agent.Name] = append(byName[agent.Name], len(rows))
			rows = append(rows, auditRow{append(cells(plain, agent.Name), slices.Repeat([]cell{absent}, len(targets))...), rankFine})
		}
		row := &rows[byName[agent.Name][i]]
		row.cells[column], row.rank = agent.cell(a.Proving), min(row.rank, agent.rank(a.Proving))
	}
	slices.SortStableFunc(rows, func(x, y auditRow) int { return cmp.Or(x.rank-y.rank, cmp.Compare(x.cells[0].text, y.cells[0].text)) })
	return rows
}

// console returns where the report goes. The diff of a dry run has standard output to itself.
func (a *Audited) console(out *Printer) *console {
	if a.Fixed != nil && a.Fixed.DryRun {
		return out.stderr
	}
	return out.stdout
}

// printFirst prints the fixes, and the table of agents against platforms.
func (a *Audited) printFirst(out *Printer) {
	const few = 10
	c := a.console(out)
	a.Fixed.printFirst(out, c)
	if len(a.Agents) == 0 || out.Quiet {
		return
	}
	var targets []string
	for _, agent := range a.Agents {
		targets = slices.Compact(append(targets, agent.Target))
	}
	rows := a.rows(targets)
	shown := slices.IndexFunc(rows, func(row auditRow) bool { return row.rank == rankFine })
	if shown < 0 || len(rows)-shown <= few {
		shown = len(rows)
	}
	if shown == 0 {
		return
	}
	table := [][]cell{targetsHeader(targets)}
	for _, row := range rows[:shown] {
		table = append(table, row.cells)
	}
	c.table("", table)
	if shown < len(rows) {
		c.printf("%d more agents have no finding.\n", len(rows)-shown)
	}
	c.printf("\n")
}

// print sums up each platform, after the findings.
func (a *Audited) print(out *Printer) {
	if out.Quiet {
		return
	}
	c := a.console(out)
	if len(a.Agents) == 0 {
		c.printf("No agent files found.\n")
	}
	for rest := a.Agents; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(agent AuditedAgent) bool { return agent.Target != rest[0].Target })
		if end < 0 {
			end = len(rest)
		}
		c.printf("%s: %s\n", rest[0].Target, summarize(rest[:end]))
		rest = rest[end:]
	}
	out.printNotCopied(a.NotCopied)
	a.Fixed.print(c)
	if a.Fixable > 0 {
		c.printf("`skillgen audit --fix` can repair %s.\n", words.Count(a.Fixable, "finding"))
	}
	if len(a.RulesFor) > 0 {
		c.printf("%s\n", c.paint(faint, "These results hold for "+strings.Join(a.RulesFor, " and ")+"."))
	}
}

func summarize(agents []AuditedAgent) string {
	var dropped, listed, lost, proven, warned int
	for _, agent := range agents {
		listed += len(agent.Skills)
		lost += agent.count(generators.SkillLost)
		if !agent.Loads {
			dropped++
		}
		warned += min(agent.Warnings, 1)
		if agent.Proven {
			proven++
		}
	}
	parts := []string{words.Count(len(agents), "agent")}
	if proven > 0 {
		parts = append(parts, fmt.Sprintf("%d tried in the real client", proven))
	}
	if dropped > 0 {
		parts = append(parts, fmt.Sprintf("%d not running", dropped))
	}
	switch {
	case lost > 0:
		parts = append(parts, fmt.Sprintf("%d of %s lost", lost, words.Count(listed, "listed skill")))
	case dropped == 0 && warned == 0:
		parts = append(parts, "nothing lost")
	}
	if warned > 0 {
		parts = append(parts, fmt.Sprintf("%d with warnings", warned))
	}
	return strings.Join(parts, ", ")
}
