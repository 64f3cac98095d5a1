package drift

import (
	"cmp"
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

// Summarize returns what the agents gain and lose, on the targets that both the stored lock
// and next have. Each agent is taken from the first target that writes its file, since a
// hook hands over only a part.
func (e *Engine) Summarize(next lock.Lock) []AgentChange {
	var old, current []lock.Agent
	for _, target := range next.TargetNames() {
		if was := e.Stored.Peek().Targets[target]; was != nil && was.HasGets() && e.Targets.InScope(target) {
			old, current = append(old, was.Agents...), append(current, next.Targets[target].Agents...)
		}
	}
	before, after := fullest(old), fullest(current)
	changes, done := []AgentChange{}, map[string]bool{}
	for _, a := range slices.Concat(current, old) {
		was, is := before[a.Name], after[a.Name]
		otherRoute := was.Name == is.Name && (was.ByHook == nil) != (is.ByHook == nil)
		if done[a.Name] || otherRoute {
			continue
		}
		done[a.Name] = true
		if change := compareGets(was, is); len(change.Gained)+len(change.Lost)+len(change.Changed) > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

func fullest(agents []lock.Agent) map[string]lock.Agent {
	byName := map[string]lock.Agent{}
	for _, a := range agents {
		if held, known := byName[a.Name]; !known || held.ByHook != nil && a.ByHook == nil {
			byName[a.Name] = a
		}
	}
	return byName
}

func compareGets(was, is lock.Agent) AgentChange {
	change := AgentChange{cmp.Or(is.Name, was.Name), []Piece{}, []Piece{}, []Piece{}, 0}
	oldOrder, old := gotten(was)
	order, current := gotten(is)
	for _, piece := range order {
		switch {
		case old[piece] == nil:
			change.Gained = append(change.Gained, piece)
		case !slices.EqualFunc(old[piece], current[piece], isSame):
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

// isSame leaves out the size, in which a rule's heading counts for whichever comes first.
func isSame(a, b lock.Piece) bool { return a.Kind == b.Kind && a.Digest == b.Digest }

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
