package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/drift"
)

func TestSummaryHasFewLines(t *testing.T) {
	var changes []drift.AgentChange
	for i := range 30 {
		changes = append(changes, drift.AgentChange{Agent: fmt.Sprint("a", i), Gained: []drift.Piece{{Kind: "rule", Name: fmt.Sprint("r", i/2)}}})
	}
	var text strings.Builder
	c := newConsole(&text)
	printSummary(c, changes)
	if err := c.Flush(); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(text.String()), "\n")
	if len(lines) != 9 || lines[0] != `agents "a0", "a1" gain the rule "r0"` || !strings.Contains(lines[8], "14 more agents") {
		t.Errorf("got\n%s", text.String())
	}
}
