package hook

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// The kinds of note. Each holds a failure.
const (
	openRetry   = "retry"   // The agent was asked again, and has not answered yet.
	keptFailure = "verdict" // The parent has not been told yet.
)

// keepFor is when a note is given up on, because its session has ended.
const keepFor = 7 * 24 * time.Hour

// notes are what one hook process has to tell a later one. Each is a small file,
// named for its kind, the session and the agent's run.
type notes struct {
	session string
	dir     func() (string, error)
}

func newNotes(target, sessionID string) notes {
	return notes{
		session: seal.Sum(target, sessionID),
		dir:     sync.OnceValues(func() (string, error) { return disk.StateDir("hooks") }),
	}
}

func (n notes) prefix(kind string) string { return kind + "-" + n.session + "-" }

func (n notes) name(kind, run string) string { return n.prefix(kind) + seal.Sum(run) }

func (n notes) put(kind, run, text string) error {
	dir, err := n.dir()
	if err != nil {
		return err
	}
	sweep(dir)
	// A note gets its name only when it is whole.
	draft := filepath.Join(dir, "draft-"+n.name(kind, run))
	if err := os.WriteFile(draft, []byte(text), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(dir, n.name(kind, run)))
}

// take removes and returns a run's note, or "".
func (n notes) take(kind, run string) string {
	dir, err := n.dir()
	if err != nil {
		return "" // Then none was stored either.
	}
	return takeFile(filepath.Join(dir, n.name(kind, run)))
}

// takeAll removes and returns the session's notes of one kind.
func (n notes) takeAll(kind string) (texts []string) {
	dir, err := n.dir()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), n.prefix(kind)) {
			continue
		}
		if text := takeFile(filepath.Join(dir, entry.Name())); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// takeFile gives the text only to the process that removes the file, so two
// hooks at once deliver a note once.
func takeFile(name string) string {
	text, err := os.ReadFile(name)
	if err != nil || os.Remove(name) != nil {
		return ""
	}
	return string(text)
}

// sweep removes the notes of sessions that have ended.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
