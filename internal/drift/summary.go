package drift

import (
	"slices"

	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/source"
)

// AgentChange says how an agent's rules and skills differ from those of the last generation.
type AgentChange struct {
	Agent   string  `json:"agent"`
	Gained  []Piece `json:"gained"`
	Lost    []Piece `json:"lost"`
	Changed []Piece `json:"changed"`
	Tokens  int     `json:"tokens"` // What they add to its prompt; negative if that is shorter.
}

// Piece is a rule or a skill of a tile.
type Piece struct {
	Kind string `json:"kind"` // "rule" or "skill".
	Tile string `json:"tile"`
	Name string `json:"name"`
}

// Summarize returns the changes to the agents that both the stored lock and next have.
// If an agent's targets differ, it goes by the first on which it has changed.
func (e *Engine) Summarize(next lock.Lock) []AgentChange {
	changes, done := []AgentChange{}, map[string]bool{}
	for _, target := range next.TargetNames() {
		old := e.Stored.Peek().Targets[target]
		if old == nil || !old.HasGets() {
			continue
		}
		before := agentsByName(old.Agents)
		for _, is := range next.Targets[target].Agents {
			was, known := before[is.Name]
			if !known || done[is.Name] || (was.ByHook == nil) != (is.ByHook == nil) {
				continue
			}
			if change := compareGets(was, is); len(change.Gained)+len(change.Lost)+len(change.Changed) > 0 {
				changes, done[is.Name] = append(changes, change), true
			}
		}
	}
	return changes
}

func compareGets(was, is lock.Agent) AgentChange {
	change := AgentChange{is.Name, []Piece{}, []Piece{}, []Piece{}, 0}
	oldOrder, old := gotten(was)
	order, current := gotten(is)
	for _, piece := range order {
		switch {
		case old[piece] == nil:
			change.Gained = append(change.Gained, piece)
		case !slices.Equal(old[piece], current[piece]):
			change.Changed = append(change.Changed, piece)
		}
		change.Tokens += tokens(current[piece])
	}
	for _, piece := range oldOrder {
		if current[piece] == nil {
			change.Lost = append(change.Lost, piece)
		}
		change.Tokens -= tokens(old[piece])
	}
	return change
}

// gotten returns an agent's pieces in order, and their records. Rules may share a name.
func gotten(a lock.Agent) (order []Piece, records map[Piece][]lock.Piece) {
	records = map[Piece][]lock.Piece{}
	for _, tile := range a.Tiles {
		for _, record := range tile.Gets.Pieces() {
			piece := Piece{source.Kind(record.Kind != lock.Rule), tile.Name, record.Name}
			if records[piece] == nil {
				order = append(order, piece)
			}
			records[piece] = append(records[piece], record)
		}
	}
	return order, records
}

func tokens(pieces []lock.Piece) (n int) {
	for _, piece := range pieces {
		n += piece.Tokens
	}
	return n
}
