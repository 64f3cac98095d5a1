package lock

import (
	"strings"

	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/disk"
)

// Handoff is what a hook needs to know of an agent, whatever the lock's format.
type Handoff struct {
	Agent    string
	Receipts []string          // None, if it is not asked for an echo.
	Preloads map[string]string // The files that its client loads at each spawn, with their digests.
	Text     string            // The one of those that the hook itself hands over, or "".
}

// Handoffs returns a target's agents as the project's lock records them. There
// are none without a lock.
func Handoffs(d *disk.FS, target string) ([]Handoff, error) {
	src, err := Read(d)
	if err != nil {
		return nil, err
	}
	all, err := Parse(withOnly(target, src))
	if all.Targets[target] == nil {
		return nil, err
	}
	var handoffs []Handoff
	for _, a := range all.Targets[target].Agents {
		switch hook := a.ByHook; {
		case hook == nil:
			handoffs = append(handoffs, Handoff{Agent: a.Name, Receipts: a.Receipts, Preloads: a.Preloads})
		case hook.File != "":
			handoffs = append(handoffs, Handoff{hook.Name, hook.Receipts, map[string]string{hook.File: a.Outputs[hook.File]}, hook.File})
		}
	}
	return handoffs, nil
}

// withOnly returns a lock's text without the records of other targets, since parsing is most
// of a hook's time. A text that is not laid out as [Lock.String] has it stays whole.
func withOnly(target, src string) string {
	head, all, _ := strings.Cut(src, `"targets": {`)
	opening := "\n    " + toJSON(target, "") + ": {"
	_, rest, _ := strings.Cut(all, opening)
	record, _, closed := strings.Cut(rest, "\n    }")
	if !closed || conflict.Count(src) > 0 {
		return src
	}
	return head + `"targets": {` + opening + record + "}}}"
}
