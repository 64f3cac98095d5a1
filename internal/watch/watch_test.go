package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestWhichEventsCallForARun(t *testing.T) {
	top := t.TempDir()
	in := &Inputs{top: top, paths: map[string]bool{}, listed: map[string]bool{}, folders: map[string]bool{}}
	in.Add(filepath.Join(top, "a", "Rule.md"), false)
	in.Add(filepath.Join(top, "listed"), true)
	event := func(op fsnotify.Op, name string) fsnotify.Event {
		return fsnotify.Event{Op: op, Name: filepath.Join(top, filepath.FromSlash(name))}
	}
	for name, test := range map[string]struct {
		events []fsnotify.Event
		want   bool
	}{
		"an input":                {[]fsnotify.Event{event(fsnotify.Write, "a/Rule.md")}, true},
		"in another letter case":  {[]fsnotify.Event{event(fsnotify.Create, "a/rule.md")}, true},
		"the folder above it":     {[]fsnotify.Event{event(fsnotify.Rename, "a")}, true},
		"its neighbour":           {[]fsnotify.Event{event(fsnotify.Create, "a/other.md")}, false},
		"a new entry":             {[]fsnotify.Event{event(fsnotify.Create, "listed/x")}, true},
		"a lost entry":            {[]fsnotify.Event{event(fsnotify.Remove, "listed/x")}, true},
		"an entry that is unread": {[]fsnotify.Event{event(fsnotify.Write, "listed/x")}, false},
		"a passing entry":         {[]fsnotify.Event{event(fsnotify.Create, "listed/x"), event(fsnotify.Remove, "listed/x")}, false},
	} {
		seen := &changes{created: map[string]bool{}}
		for _, e := range test.events {
			seen.note(in, e)
		}
		if seen.any() != test.want {
			t.Errorf("%s: got %v, want %v", name, seen.any(), test.want)
		}
	}
}

// A loop never falls quiet, so a slow machine cannot make this test fail.
func TestOwnOutputStartsNoLoop(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	testkit.Must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	quiet := time.AfterFunc(time.Hour, cancel)
	defer quiet.Stop()
	testkit.Must(t, Run(ctx, top, func(in *Inputs) {
		in.Add(top, true)
		scratch := testkit.Tree{"new": "text"}.Write(t, filepath.Join(top, "scratch"))
		testkit.Tree{"output": "text"}.Write(t, top)
		testkit.Must(t, os.RemoveAll(scratch))
		quiet.Reset(4 * settle)
	}))
	if !errors.Is(ctx.Err(), context.Canceled) {
		t.Error("it never stopped running")
	}
}
