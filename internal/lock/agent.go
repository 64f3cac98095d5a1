package lock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/conflict"
)

// ParseAgent returns a target's record with at least one agent and the outputs
// that it preloads. The record is never nil.
//
// Hooks run at every spawn and a lock can be large, so it first cuts the agent
// out by the layout that String gives. Any surprise leads to a full Parse.
func ParseAgent(src, target, agent string) (*Target, error) {
	if entry := cutAgent(charset.LF(src), target, agent); entry != nil {
		return entry, nil
	}
	all, err := Parse(src)
	return cmp.Or(all[target], &Target{}), err
}

func cutAgent(src, target, agent string) *Target {
	if !strings.Contains(src[:min(len(src), 100)], fmt.Sprintf("\n  \"version\": %d,\n", Version)) || conflict.Count(src) > 0 {
		return nil
	}
	record := member(src, 2, target)
	agents, outputs := member(record, 3, "agents"), member(record, 3, "outputs")
	if agents == "" {
		return nil
	}
	if !strings.Contains(agents, `"`+agent+`"`) {
		return &Target{}
	}
	var a Agent
	if json.Unmarshal([]byte(member(agents, 4, agent)), &a) != nil {
		return nil
	}
	entry := &Target{Agents: map[string]Agent{agent: a}, Outputs: map[string]string{}}
	for _, path := range a.Preloads {
		_, rest, found := strings.Cut(outputs, `"`+path+`": "`)
		if !found {
			return nil
		}
		entry.Outputs[path], _, _ = strings.Cut(rest, `"`)
	}
	return entry
}

// member returns the object whose key stands at the given depth, or "".
func member(src string, depth int, key string) string {
	indent := "\n" + strings.Repeat("  ", depth)
	_, rest, _ := strings.Cut(src, indent+`"`+key+`": `)
	if !strings.HasPrefix(rest, "{\n") {
		return ""
	}
	end := strings.Index(rest, indent+"}")
	if end < 0 {
		return ""
	}
	return rest[:end+len(indent)+1]
}
