// Package watch repeats a run whenever a file that it read changes.
package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long the files must be quiet. An install or a checkout is many
// events, and only its end state is worth a run.
const settle = 150 * time.Millisecond

// Inputs is what one run read or looked for. It is safe for concurrent use.
type Inputs struct {
	mu      sync.Mutex
	top     string
	paths   map[string]bool // With the folders above them, in lower case.
	listed  map[string]bool
	folders map[string]bool // Those to watch.
}

// Add notes a file, or a folder that was listed, by its absolute path.
func (in *Inputs) Add(path string, listed bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if listed {
		in.listed[path], in.folders[path] = true, true
	}
	// The folders above are watched too, to see a whole tree go and come back.
	for ; len(path) > len(in.top); path = filepath.Dir(path) {
		in.paths[strings.ToLower(path)], in.folders[filepath.Dir(path)] = true, true
	}
}

func (in *Inputs) touchedBy(event fsnotify.Event) bool {
	return in.paths[strings.ToLower(event.Name)] || in.listed[filepath.Dir(event.Name)] && event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename)
}

// Run calls do now and after each change, until ctx ends. The inputs lie below
// the folder top.
func Run(ctx context.Context, top string, do func(*Inputs)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	in := &Inputs{}
	due := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if in.touchedBy(event) {
				due.Reset(settle)
			}
		case <-watcher.Errors: // Events were lost.
			due.Reset(settle)
		case <-due.C:
			in = &Inputs{top: top, paths: map[string]bool{}, listed: map[string]bool{}, folders: map[string]bool{top: true}}
			do(in)
			grown, err := follow(watcher, in.folders)
			if err != nil {
				return err
			}
			if grown { // A change between the read and the watch would be missed.
				due.Reset(settle)
			}
		}
	}
}

// follow watches those of folders that exist, and reports whether any is new.
func follow(watcher *fsnotify.Watcher, folders map[string]bool) (grown bool, err error) {
	watched := map[string]bool{}
	for _, folder := range watcher.WatchList() {
		watched[folder] = true
		if !folders[folder] {
			_ = watcher.Remove(folder)
		}
	}
	for folder := range folders {
		if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
			continue
		}
		if resolved, _ := filepath.EvalSymlinks(folder); resolved != folder {
			continue // Its real path is among the inputs too.
		}
		// Even if it is watched: a watch stays with a folder that was moved away.
		if err := watcher.Add(folder); errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
			return false, err
		} else if err == nil && !watched[folder] {
			grown = true
		}
	}
	return grown, nil
}
