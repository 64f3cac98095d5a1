// Package lock reads and writes skillgen.lock, the record of what each target
// was last generated from and what was written for it.
package lock

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

const (
	// File is the lock's name, in the project root.
	File = "skillgen.lock"
	// Version is the format version.
	Version = 1
	// MaxSize is far above what the limits on tiles and agents allow for.
	MaxSize = 256 << 20
)

// Lock holds an entry for each target, by name.
type Lock map[string]*Target

// Target is the record of one target's last generation.
type Target struct {
	Config       string            `json:"config"`       // The digest of what the configuration means to it.
	Command      string            `json:"hook_command"` // How its hook entries call skillgen.
	Dependencies string            `json:"dependencies"` // The digest of all of tessl.json, where that decides the agents.
	Prompts      map[string]string `json:"prompts"`      // Path to digest.
	Tiles        map[string]Tile   `json:"tiles"`
	Agents       map[string]Agent  `json:"agents"`
	Outputs      map[string]string `json:"outputs"` // Path to digest.
}

// Tile is a tile that was drawn on.
type Tile struct {
	Version string `json:"version"` // From its manifest.
	Listed  string `json:"listed"`  // Its entry in tessl.json.
	Digest  string `json:"digest"`
}

// Agent is what the hooks need to know of an agent.
type Agent struct {
	Receipts []string `json:"receipts"` // None, if it is not asked for an echo.
	Preloads []string `json:"preloads"` // The outputs that its client loads at each spawn.
}

// ErrNewer is the refusal of a lock that a later release wrote.
var ErrNewer = errors.New("it was written by a newer skillgen")

// Read returns the text of the project's lock, or "" if there is none.
func Read(d *disk.FS) (string, error) {
	file, err := d.Read(File, MaxSize, nil)
	if disk.Missing(err) {
		return "", nil
	}
	return file.Text(), err
}

// Parse parses a lock. After a merge conflict it keeps what it can of both
// sides, so that the files of either are still cleaned up.
func Parse(raw string) (Lock, error) {
	src, problem := charset.Decode(File, raw)
	if problem != nil {
		return Lock{}, errors.New(problem.Message)
	}
	if conflict.Count(src) == 0 {
		return parse(src)
	}
	ours, theirs := conflict.Sides(src)
	merged, errOurs := parse(ours)
	other, errTheirs := parse(theirs)
	if errors.Is(errOurs, ErrNewer) || errors.Is(errTheirs, ErrNewer) {
		return Lock{}, ErrNewer
	}
	for name, target := range other {
		kept := cmp.Or(merged[name], target)
		outputs := map[string]string{}
		maps.Copy(outputs, target.Outputs)
		maps.Copy(outputs, kept.Outputs)
		kept.Outputs, merged[name] = outputs, kept
	}
	return merged, nil
}

// parse returns an empty lock, and never a nil one, with an error.
func parse(src string) (Lock, error) {
	if strings.TrimSpace(src) == "" {
		return Lock{}, nil
	}
	var file struct {
		Version int
		Targets Lock
	}
	err := json.Unmarshal([]byte(src), &file)
	switch {
	case file.Version > Version:
		return Lock{}, ErrNewer
	case err != nil:
		return Lock{}, err
	case file.Version != Version || file.Targets == nil:
		return Lock{}, errors.New("it has no version or no targets")
	}
	for name, target := range file.Targets {
		if target == nil {
			return Lock{}, errors.New("the target " + name + " is empty")
		}
		for output := range target.Outputs {
			if clean, err := disk.Clean(output); err != nil || disk.Escapes(clean) || path.Clean(output) != clean {
				return Lock{}, errors.New("it lists a path outside the project: " + output)
			}
		}
	}
	return file.Targets, nil
}

// Problem words an error of Parse.
func Problem(err error) *diag.Problem {
	problem := diag.Errorf(diag.Pos{File: File}, "cannot use the lock: %v", err)
	if errors.Is(err, ErrNewer) {
		return problem.Hint("upgrade skillgen")
	}
	return problem.Hint("restore it from git, or run `skillgen generate --force` to write it anew; with no `targets` configured, name yours with --target")
}
