package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/internal/drift"
	"github.com/skillgen/skillgen/internal/words"
)

// printSummary says in a few lines what the agents gain and lose. Agents with the same
// change share a line.
func printSummary(c *console, changes []drift.AgentChange) {
	const few = 8
	var firsts []drift.AgentChange
	agents := map[string][]string{} // By their change, in words.
	for _, change := range changes {
		text := describeChange(change, false)
		if agents[text] == nil {
			firsts = append(firsts, change)
		}
		agents[text] = append(agents[text], change.Agent)
	}
	rest := len(changes)
	for _, change := range firsts[:min(len(firsts), few)] {
		names := agents[describeChange(change, false)]
		c.printf("%s %s\n", named("agent", names), describeChange(change, len(names) > 1))
		rest -= len(names)
	}
	if rest > 0 {
		c.printf("and changes to %s; --format json has them all\n", words.Count(rest, "more agent"))
	}
}

// describeChange completes a sentence about one agent, or about several.
func describeChange(change drift.AgentChange, several bool) string {
	var clauses []string
	namesakes := map[string]int{}
	for _, piece := range slices.Concat(change.Gained, change.Lost, change.Changed) {
		namesakes[piece.Name]++
	}
	add := func(verb, article string, pieces []drift.Piece) {
		if !several {
			verb += "s"
		}
		if len(pieces) > 0 {
			clauses = append(clauses, verb+" "+describePieces(article, pieces, namesakes))
		}
	}
	add("gain", "the ", change.Gained)
	add("lose", "the ", change.Lost)
	add("get", "the changed ", change.Changed)
	switch text := strings.Join(clauses, ", "); {
	case change.Tokens > 0:
		return fmt.Sprintf("%s, about %s more", text, words.Count(change.Tokens, "token"))
	case change.Tokens < 0:
		return fmt.Sprintf("%s, about %s fewer", text, words.Count(-change.Tokens, "token"))
	default:
		return text
	}
}

// describePieces gives the tile of a piece whose name has namesakes.
func describePieces(article string, pieces []drift.Piece, namesakes map[string]int) string {
	names := map[string][]string{}
	for _, piece := range pieces {
		if namesakes[piece.Name] > 1 {
			piece.Name = piece.Tile + "/" + piece.Name
		}
		names[piece.Kind] = append(names[piece.Kind], piece.Name)
	}
	var lists []string
	for _, kind := range []string{"rule", "skill"} {
		if names[kind] != nil {
			lists = append(lists, article+named(kind, names[kind]))
		}
	}
	return strings.Join(lists, " and ")
}

// named returns `rule "a"`, or `rules "a", "b"`.
func named(noun string, names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + words.ShortList(quoted)
}
