package lock

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skillgen/skillgen/internal/seal"
)

// String returns the lock as JSON. Each tile, receipt and output has a line of
// its own, in sorted order, so that diffs and merges stay small.
func (l Lock) String() string {
	w := &writer{}
	w.nest("{", "}", func() {
		w.text("generated", seal.Notice)
		w.key("version")
		w.WriteString(strconv.Itoa(Version))
		object(w, "targets", l, w.target)
	})
	return w.String() + "\n"
}

func (w *writer) target(t *Target) {
	w.nest("{", "}", func() {
		w.text("config", t.Config)
		w.text("hook_command", t.Command)
		w.text("dependencies", t.Dependencies)
		if len(t.Prompts) > 0 {
			object(w, "prompts", t.Prompts, w.quote)
		}
		object(w, "tiles", t.Tiles, func(tile Tile) {
			w.WriteString(`{"version": `)
			w.quote(tile.Version)
			w.WriteString(`, "listed": `)
			w.quote(tile.Listed)
			w.WriteString(`, "digest": `)
			w.quote(tile.Digest)
			w.WriteByte('}')
		})
		object(w, "agents", t.Agents, func(a Agent) {
			w.nest("{", "}", func() {
				w.list("receipts", a.Receipts)
				w.list("preloads", a.Preloads)
			})
		})
		object(w, "outputs", t.Outputs, w.quote)
	})
}

// writer writes indented JSON.
type writer struct {
	strings.Builder
	depth int
	empty bool // The open object or array has no item yet.
}

func (w *writer) nest(before, after string, items func()) {
	w.WriteString(before)
	w.depth, w.empty = w.depth+1, true
	items()
	if w.depth--; !w.empty {
		w.newline()
	}
	w.empty = false
	w.WriteString(after)
}

func (w *writer) newline() {
	w.WriteByte('\n')
	for range w.depth {
		w.WriteString("  ")
	}
}

func (w *writer) item(s string) {
	if !w.empty {
		w.WriteByte(',')
	}
	w.empty = false
	w.newline()
	w.quote(s)
}

func (w *writer) key(key string) {
	w.item(key)
	w.WriteString(": ")
}

func (w *writer) quote(s string) {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // A string always marshals.
			w.Write(quoted)
			return
		}
	}
	w.WriteByte('"')
	w.WriteString(s)
	w.WriteByte('"')
}

// text leaves an empty value out, as list does.
func (w *writer) text(key, value string) {
	if value != "" {
		w.key(key)
		w.quote(value)
	}
}

func (w *writer) list(key string, items []string) {
	if len(items) == 0 {
		return
	}
	w.key(key)
	w.nest("[", "]", func() {
		for _, item := range items {
			w.item(item)
		}
	})
}

func object[M ~map[string]V, V any](w *writer, key string, members M, value func(V)) {
	w.key(key)
	w.nest("{", "}", func() {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			w.key(name)
			value(members[name])
		}
	})
}
