package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// Each hook is a process of its own, so what one has to tell a later one is a
// small file, named for the kind of note, the session and the agent's run.
const (
	retries  = "retry"
	verdicts = "verdict"

	anyAgent = "*"
	// keepFor is when a note is given up on, because its session has ended.
	keepFor = 7 * 24 * time.Hour
)

func (h *handler) noteName(kind, agent string) string {
	name := kind + "-" + seal.Sum(h.target, h.Session) + "-"
	if agent == anyAgent {
		return name
	}
	return name + seal.Sum(agent)
}

// put stores a note, and reports whether it could.
func (h *handler) put(kind, agent, note string) bool {
	dir, err := disk.StateDir("hooks")
	if err == nil {
		// It gets its name only when it is whole.
		name := h.noteName(kind, agent)
		draft := filepath.Join(dir, "draft-"+name)
		if err = os.WriteFile(draft, []byte(note), 0o600); err == nil {
			err = os.Rename(draft, filepath.Join(dir, name))
		}
	}
	h.err = cmp.Or(h.err, err)
	return err == nil
}

// take removes and returns the session's notes of one kind.
func (h *handler) take(kind, agent string) (notes []string) {
	dir, err := disk.StateDir("hooks")
	if err != nil {
		return nil // Then none was stored either.
	}
	entries, _ := os.ReadDir(dir)
	wanted := h.noteName(kind, agent)
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if strings.HasPrefix(entry.Name(), wanted) {
			// Of two hooks at once, the one that removes a note delivers it.
			if note, err := os.ReadFile(name); err == nil && os.Remove(name) == nil {
				notes = append(notes, string(note))
			}
		} else if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(name)
		}
	}
	return notes
}
