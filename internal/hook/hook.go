// Package hook answers the events that Claude Code and the Copilot CLI send
// around a sub-agent's run.
//
// Of the project it reads only the lock and generated files, so it is quick, and
// a broken configuration cannot block anything. An agent that is not in the lock
// passes untouched.
package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
)

// event has the fields of both clients' events.
type event struct {
	Name      string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Prompt    string `json:"prompt"`
	Cwd       string `json:"cwd"`
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`
	AgentName string `json:"agent_name"` // Only Copilot sends it.
	Retrying  *bool  `json:"stop_hook_active"`

	LastMessage *string `json:"last_assistant_message"`
	Response    *string `json:"response"`

	ToolInput    json.RawMessage `json:"tool_input"` // These three vary with the tool.
	ToolResponse json.RawMessage `json:"tool_response"`
	ToolResult   json.RawMessage `json:"tool_result"`
}

// Answer is what the client is told. The zero value lets it go on.
type Answer struct {
	Decision string    `json:"decision,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Context  string    `json:"additionalContext,omitempty"`
	Specific *specific `json:"hookSpecificOutput,omitempty"`
}

type specific struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
}

func block(reason string) Answer { return Answer{Decision: "block", Reason: reason} }

// handler answers one event.
type handler struct {
	event
	target string
	dirs   []string // Where to look for the lock, in order.
	disk   *disk.FS // The project, once it is found.
	err    error    // The first thing that kept it from checking.
}

// Handle answers an event of the target's client. dir, if it is not "", is where
// to look for the project. With an error, the answer still stands.
func Handle(target string, input []byte, dir string) (Answer, error) {
	answer := map[string]func(*handler) Answer{"claude": (*handler).claude, "copilot": (*handler).copilot}[target]
	if answer == nil {
		return Answer{}, fmt.Errorf("no hook for %q: use claude or copilot", target)
	}
	h := &handler{target: target, dirs: []string{dir}}
	if err := json.Unmarshal(bytes.TrimPrefix(input, []byte(charset.BOM)), &h.event); err != nil {
		return Answer{}, fmt.Errorf("the event is not valid: %w", err)
	}
	if dir == "" { // The agents come from where the client started, which it may have left since.
		h.dirs = []string{os.Getenv("CLAUDE_PROJECT_DIR"), h.Cwd, "."}
	}
	result := answer(h)
	if h.disk != nil {
		h.disk.Close()
	}
	return result, h.err
}

// record returns the target's lock entry, as far as it bears on one agent. It
// lacks an agent that is not skillgen's.
func (h *handler) record(name string) lock.Handoff {
	for _, dir := range h.dirs {
		if start, err := disk.Locate(dir); err == nil && dir != "" && h.disk == nil {
			if root, ok := disk.Nearest(start, lock.File); ok {
				h.disk = disk.Open(root)
			}
		}
	}
	if name == "" || h.disk == nil {
		return lock.Handoff{}
	}
	all, err := lock.Handoffs(h.disk, h.target)
	h.err = cmp.Or(h.err, err)
	for _, entry := range all {
		if entry.Agent == name {
			return entry
		}
	}
	return lock.Handoff{}
}

func (h *handler) receipts(name string) []string { return h.record(name).Receipts }

// damaged says which of an agent's preloaded files are not those in the lock.
func (h *handler) damaged(name string) (faults []string) {
	entry := h.record(name)
	for path, digest := range entry.Preloads {
		switch file, err := h.disk.Read(path, disk.MaxInput, nil); {
		case err != nil:
			faults = append(faults, path+" is missing")
		case seal.Check(path, file.Text()) != digest:
			faults = append(faults, path+" is not the file in "+lock.File)
		}
	}
	return faults
}

// subagentStop gives a wrong echo one more turn. The fault is returned once that
// turn is spent.
func (h *handler) subagentStop(name string, reply *string) (answer Answer, fault error) {
	receipts := h.receipts(name)
	if receipts == nil || reply == nil { // VS Code does not pass the reply on.
		return Answer{}, nil
	}
	fault = handoff.Verify(receipts, *reply)
	// Not every client says that this is the second time, so it is noted too.
	retried := h.take(retries, cmp.Or(h.AgentID, name)) != nil || h.Retrying != nil && *h.Retrying
	if fault == nil || retried {
		return Answer{}, fault
	}
	if !h.put(retries, cmp.Or(h.AgentID, name), failure(name, fault)) && h.Retrying == nil {
		return Answer{}, fault // Nothing would end the retries.
	}
	return block(fmt.Sprintf("skillgen: your echo of receipts is wrong (%v). Give your whole report again, because this reply "+
		"replaces it, with the echo that your Handoff instructions ask for. If you lack a section, name it; never guess a receipt.", fault)), nil
}

// failure is what the parent is told.
func failure(name string, fault any) string {
	return fmt.Sprintf("skillgen: handoff failed for agent %q: %v. Do not use its work. Stop and tell the user, who should run `skillgen check`.", name, fault)
}

// field returns a member of the object raw, or the zero value: another tool's
// event may have any shape.
func field[T any](raw json.RawMessage, key string) (value T) {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(raw, &members)
	_ = json.Unmarshal(members[key], &value)
	return value
}
