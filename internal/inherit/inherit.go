// Package inherit gives an adopted agent's copy what its own client gives the original
// automatically, less what the copy's client gives by itself. Nothing in it is an error.
package inherit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/surroundings"
)

// Share is what one agent inherits on one target. A nil one is empty.
type Share struct {
	Items []Item
	// Callable are further skills, which the target's client offers by itself. Agents share the slice.
	Callable []Item
	// Switch is the field that makes the target's client give some of the items, or "".
	Switch string
	// Memory is the original's, if Text tells the agent to read it.
	Memory *surroundings.Memory
	// KeepsMemory says that the agent has the tools to add to that too.
	KeepsMemory bool
	// Text follows the agent's own prompt.
	Text string

	prompt string // The agent's own, and then Text, which shares its memory.
}

// Item is a file that the original gets, and how the copy gets it.
type Item struct {
	*surroundings.File
	Kind  Kind
	Route Route
	Why   string // For a route that is not the usual one.
}

// Kind says when an agent gets a file.
type Kind string

// The kinds, as in [surroundings.Set].
const (
	Always Kind = "instructions"
	Scoped Kind = "scoped"
	Skill  Kind = "skill"
)

// Route is how a file reaches a copy.
type Route string

// The routes.
const (
	ByClient Route = "client"  // The target's client gives it.
	Inlined  Route = "inlined" // Its text is in the prompt.
	Listed   Route = "listed"  // Its path is in the prompt.
	Lost     Route = "lost"    // It would be listed, but the agent cannot read.
	LeftOut  Route = "left-out"
)

// Shares are the shares of a plan.
type Shares map[key]*Share

type key struct{ agent, target string }

// Of returns what an agent inherits on a target.
func (s Shares) Of(a *handoff.Agent, target string) *Share { return s[key{a.Name, target}] }

// Apply returns the agent as a target's generator gets it: a itself, or a copy with its share.
func (s Shares) Apply(a *handoff.Agent, target string) *handoff.Agent {
	share := s.Of(a, target)
	if share == nil {
		return a
	}
	heir := *a
	heir.Prompt, heir.Inherited = share.prompt, share.Text
	if share.Switch != "" && field(a, target, share.Switch) == nil {
		heir.Fields = map[string][]handoff.Field{}
		maps.Copy(heir.Fields, a.Fields)
		heir.Fields[target] = append(slices.Clip(a.Fields[target]), handoff.Field{Key: share.Switch, Value: true, Pos: a.Pos})
	}
	return &heir
}

// With returns the items that take one of the routes.
func (s *Share) With(routes ...Route) (items []Item) {
	for _, item := range cmp.Or(s, &Share{}).Items {
		if slices.Contains(routes, item.Route) {
			items = append(items, item)
		}
	}
	return items
}

// Input is what a share takes from one file.
type Input struct{ Path, When, Text string }

// Inputs returns what the share's text and switch are made from. They do not depend on
// how much room the prompt has, and so need no tile.
func (s *Share) Inputs() []Input {
	if s == nil {
		return nil
	}
	inputs := make([]Input, 0, len(s.Items))
	for _, item := range s.Items {
		if item.Route == ByClient || item.Route == LeftOut {
			continue
		}
		input := Input{item.Path, item.When, item.Text}
		if item.Kind == Skill {
			input.Text = "" // Skills change often, and no output has their text.
		}
		inputs = append(inputs, input)
	}
	if s.Switch != "" {
		inputs = append(inputs, Input{Path: s.With(ByClient)[0].Path}) // One file is reason enough.
	}
	return inputs
}

// Withheld returns the paths that the settings of the original's client keep from it.
func (s *Share) Withheld() (paths []string) {
	for _, item := range s.With(LeftOut) {
		if item.IsWithheld() {
			paths = append(paths, item.Path)
		}
	}
	return paths
}

// field returns the value of a field that an agent has for a target, or nil.
func field(a *handoff.Agent, target, name string) any {
	for _, f := range a.Fields[target] {
		if f.Key == name {
			return f.Value
		}
	}
	return nil
}
