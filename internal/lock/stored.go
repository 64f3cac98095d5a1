package lock

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

// Stored is the lock that a project has on disk. It is read and parsed at most once,
// and only on demand, since a run that changes nothing need not parse it.
type Stored struct {
	text    func() (string, error)
	parsed  func() (Lock, error)
	checked func() Lock
	tiles   func() map[string]bool // The folded names of the tiles that were used.
	idle    func() map[[2]string]bool
	problem *diag.Problem
}

// Open returns the project's lock. With force, one that cannot be parsed is no problem.
func Open(d *disk.FS, force bool) *Stored {
	s := &Stored{}
	s.text = sync.OnceValues(func() (string, error) { return Read(d) })
	s.parsed = sync.OnceValues(func() (Lock, error) { return Parse(s.Text()) })
	s.checked = sync.OnceValue(func() Lock { return s.check(force) })
	s.tiles, s.idle = sync.OnceValue(s.usedTiles), sync.OnceValue(s.idleTiles)
	return s
}

// Text returns the file's content, or "" if it cannot be read.
func (s *Stored) Text() string {
	text, _ := s.text()
	return text
}

// Missing reports whether the project has no lock, or an empty one.
func (s *Stored) Missing() bool {
	text, err := s.text()
	return text == "" && err == nil
}

// Lock returns the lock. If that cannot be used it is empty, and [Stored.Problem] says why.
func (s *Stored) Lock() Lock { return s.checked() }

// Peek is [Stored.Lock] for a question that can do without a broken lock. It sets no problem.
func (s *Stored) Peek() Lock {
	parsed, _ := s.parsed()
	return parsed
}

// Problem returns what [Stored.Lock] has found wrong, or nil. It must not run beside
// any other call.
func (s *Stored) Problem() *diag.Problem { return s.problem }

func (s *Stored) check(force bool) Lock {
	if _, err := s.text(); err != nil {
		s.problem = disk.Problem(diag.Pos{File: File}, File, err).WithCode(diag.Lock)
	}
	parsed, err := s.parsed()
	if err != nil && (!force || errors.Is(err, ErrNewer)) {
		s.problem = parseProblem(err)
	}
	return parsed
}

// Mentions reports whether the lock has a key or a value. Looking for one is far
// quicker than parsing.
func (s *Stored) Mentions(word string) bool { return strings.Contains(s.Text(), `"`+word+`"`) }

// UsedTile reports whether the last generation took anything from a tile.
func (s *Stored) UsedTile(name string) bool { return s.tiles()[disk.Fold(name)] }

func (s *Stored) usedTiles() map[string]bool {
	used := map[string]bool{}
	for _, r := range s.Lock().Records() {
		for tile := range r.UsedTiles() {
			used[disk.Fold(tile.Name)] = true
		}
	}
	return used
}

// WasIdle reports whether a tile was seen to give no agent. listed is its entry in
// tessl.json, since another version may give one.
func (s *Stored) WasIdle(name, listed string) bool {
	return s.idle()[[2]string{disk.Fold(name), listed}]
}

func (s *Stored) idleTiles() map[[2]string]bool {
	idle := map[[2]string]bool{}
	for _, record := range s.Lock().Targets {
		for _, tile := range record.Idle {
			idle[[2]string{disk.Fold(tile.Name), tile.Listed}] = true
		}
	}
	return idle
}

// HookCommand returns how a target's hook entries call skillgen, or "" if it has none.
func (s *Stored) HookCommand(target string) string {
	if !s.Mentions("hook_command") || s.Lock().Targets[target] == nil {
		return ""
	}
	return s.Lock().Targets[target].Command
}

// Receipts returns an agent's receipts on each target that has it and that inScope accepts.
func (s *Stored) Receipts(agent string, inScope func(target string) bool) ([][]string, *diag.Problem) {
	pos := diag.Pos{File: File}
	if s.Missing() {
		return nil, diag.Errorf(pos, "there is no lock to take the receipts from").
			WithCode(diag.Lock).Hint("with the tiles installed, run `skillgen` and commit the result")
	}
	var lists [][]string
	var names []string
	for _, target := range s.Lock().TargetNames() {
		if !inScope(target) {
			continue
		}
		for _, a := range s.Lock().Targets[target].Agents {
			if a.ByHook != nil { // Only the hook checks that echo.
				continue
			}
			names = append(names, a.Name)
			if strings.EqualFold(a.Name, agent) {
				lists = append(lists, a.Receipts)
			}
		}
	}
	if lists == nil {
		slices.Sort(names)
		return nil, diag.Errorf(pos, "no agent %q", agent).WithCode(diag.Name).Hint("%s", diag.Choose(agent, slices.Compact(names)))
	}
	return lists, nil
}
