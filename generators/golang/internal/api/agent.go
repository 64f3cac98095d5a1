package api

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"path"
	"regexp"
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
	folders  []string // Where a relative path may start.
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
	Reply string // The reply that was refused.
}

func (e *HandoffError) Error() string {
	return fmt.Sprintf("skillgen: handoff failed for agent %q: %s", e.Agent, e.faults)
}

// Delegate has run answer the task, and returns the reply without its echo.
// After a wrong echo it asks once more, and then returns a [*HandoffError].
// run must send the agent's SystemPrompt too. Its error is returned as it is.
func (a Agent) Delegate(task string, run func(prompt string) (reply string, err error)) (string, error) {
	return a.DelegateWithRetries(task, 1, run)
}

// DelegateWithRetries is Delegate with a limit on how often it asks again.
// With 0 the task runs only once.
func (a Agent) DelegateWithRetries(task string, retries int, run func(prompt string) (reply string, err error)) (string, error) {
	if retries < 0 {
		return "", fmt.Errorf("skillgen: retries is %d; pass 0 or more", retries)
	}
	for prompt := task; ; retries-- {
		reply, err := run(prompt)
		if err != nil {
			return "", err
		}
		check := a.CheckHandoff(reply)
		if check.OK {
			return a.StripEcho(reply), nil
		}
		if retries == 0 {
			return "", a.Verify(reply)
		}
		prompt = task + "\n\nYour last reply was refused: " + check.faults + ". Answer again in full, " +
			"with the echo of receipts that your instructions ask for. If you lack a section, name it and stop."
	}
}

// Verify returns a [*HandoffError] unless reply echoes exactly the agent's receipts.
func (a Agent) Verify(reply string) error {
	if check := a.CheckHandoff(reply); !check.OK {
		return &HandoffError{Agent: a.Name, HandoffCheck: check, Reply: reply}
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
// The name is the path that a skill's text gives, if only one file matches, or
// that path joined to its folder. For any other name the error is
// [fs.ErrNotExist], with words that help a model to try again. It never reads the disk.
func (a Agent) ReadFile(name string) ([]byte, error) {
	if found := a.matches(name); len(found) == 1 {
		return handoffFiles[found[0]].bytes()
	}
	var namesakes []string
	for _, own := range a.files {
		if path.Base(own) == path.Base(name) {
			namesakes = append(namesakes, own)
		}
	}
	remedy := handoffFileRemedy
	if namesakes != nil {
		remedy += "; its files of that name: " + strings.Join(namesakes, ", ")
	}
	return nil, fmt.Errorf("skillgen: agent %q: %q: %w; %s", a.Name, name, fs.ErrNotExist, remedy)
}

// handoffFolderVariable matches the start of a path such as ${CLAUDE_SKILL_DIR}/run.sh.
var handoffFolderVariable = regexp.MustCompile(`^(?:\$?\{\w+\}|\$\w+)/`)

// matches returns the files that a name may stand for.
func (a Agent) matches(name string) (found []string) {
	clean, relative := path.Clean(name), handoffFolderVariable.ReplaceAllString(name, "")
	joined := map[string]bool{}
	for _, folder := range a.folders {
		joined[path.Join(folder, relative)] = !path.IsAbs(name)
	}
	for _, own := range a.files {
		if own == clean {
			return []string{own}
		}
		if joined[own] {
			found = append(found, own)
		}
	}
	return found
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
