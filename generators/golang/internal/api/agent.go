package api

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// Agent is a sub-agent and all that it is given.
type Agent struct {
	Name         string
	Description  string
	SystemPrompt string      // The whole prompt, with the handshake and every section.
	Handshake    string      // The part of it that lists the sections and asks for the echo.
	Context      string      // The sections alone.
	Skills       []string    // The IDs of its skills.
	SkillInfos   []SkillInfo // The same skills, for a framework's registry.

	receipts []string
	files    []string
}

// SkillInfo describes a skill.
type SkillInfo struct {
	ID          string
	Description string
	Folder      string // As the prompt gives it.
}

// HandoffCheck says how an echo differs from what the agent was given. It holds
// IDs and never hashes, so it can be shown to the agent.
type HandoffCheck struct {
	OK         bool
	Missing    []string // Not echoed, or named in skills_missing.
	Stale      []string // Echoed with another hash.
	Unexpected []string // Echoed, but not given to this agent.

	faults string
}

// HandoffError is the error for a wrong echo.
type HandoffError struct {
	Agent string
	HandoffCheck
}

func (e *HandoffError) Error() string {
	return fmt.Sprintf("skillgen: handoff failed for agent %q: %s", e.Agent, e.faults)
}

// Delegate has run answer the task, and returns the reply without its echo.
// After a wrong echo it asks once more, and then returns a [*HandoffError].
// run must send the agent's SystemPrompt too. Its error is returned as it is.
func (a Agent) Delegate(task string, run func(prompt string) (reply string, err error)) (string, error) {
	reply, err := run(task)
	if err != nil {
		return "", err
	}
	if check := a.CheckHandoff(reply); !check.OK {
		reply, err = run(task + "\n\nYour last reply was refused: " + check.faults + ". Answer again in full, " +
			"with the echo of receipts that your instructions ask for. If you lack a section, name it and stop.")
		if err != nil {
			return "", err
		}
		if err := a.Verify(reply); err != nil {
			return "", err
		}
	}
	return a.StripEcho(reply), nil
}

// Verify returns a [*HandoffError] unless reply echoes exactly the agent's receipts.
func (a Agent) Verify(reply string) error {
	if check := a.CheckHandoff(reply); !check.OK {
		return &HandoffError{Agent: a.Name, HandoffCheck: check}
	}
	return nil
}

// VerifyReceipts is Verify for the receipts in a typed answer.
func (a Agent) VerifyReceipts(receipts []string) error {
	return a.Verify("SKILLS_ECHO: " + strings.Join(receipts, ", "))
}

// CheckHandoff judges the echo in reply.
func (a Agent) CheckHandoff(reply string) HandoffCheck {
	verdict := checkEcho(a.receipts, reply)
	return HandoffCheck{
		OK:         len(verdict.Faults) == 0,
		Missing:    verdict.Missing,
		Stale:      verdict.Stale,
		Unexpected: verdict.Unexpected,
		faults:     strings.Join(verdict.Faults, "; "),
	}
}

// StripEcho returns the trimmed reply without its echo line or JSON field.
func (a Agent) StripEcho(reply string) string { return stripEcho(a.receipts, reply) }

// ReadFile returns a file of the agent's rules and skills, to offer as a tool.
// The name is a folder that the prompt gives, joined with the file's path from
// there. For any other name the error is [fs.ErrNotExist]. It never reads the disk.
func (a Agent) ReadFile(name string) ([]byte, error) {
	clean := path.Clean(name)
	for _, own := range a.files {
		if own == clean {
			return handoffFiles[own].bytes()
		}
	}
	return nil, fmt.Errorf("skillgen: agent %q: %q: %w; %s", a.Name, name, fs.ErrNotExist, handoffFileRemedy)
}

// handoffFile is a file in parts. Those of a binary file are base64.
type handoffFile struct {
	binary bool
	parts  []string
}

func (f handoffFile) bytes() ([]byte, error) {
	data := strings.Join(f.parts, "")
	if f.binary {
		return base64.StdEncoding.DecodeString(data)
	}
	return []byte(data), nil
}

// withPrompt returns the agent with its Context and SystemPrompt.
func (a Agent) withPrompt(prompt string, sections ...string) Agent {
	a.Context = strings.Join(sections, "\n\n")
	var parts []string
	for _, part := range []string{prompt, a.Handshake, a.Context} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	a.SystemPrompt = strings.Join(parts, "\n\n")
	return a
}
