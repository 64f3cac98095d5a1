package hook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/seal"
)

const (
	failureFormat = "skillgen: handoff failed for agent %q: %v. Do not use its work. " +
		"Stop and tell the user, who should run `skillgen check`."
	retryFormat = "skillgen: your echo of receipts is wrong (%v). Give your whole report again, " +
		"because this reply replaces it, with the echo that your Handoff instructions ask for. " +
		"If you lack a section, name it; never guess a receipt."
)

// session implements [generators.HookSession].
type session struct {
	target string
	dirs   []string // Where to look for the project, in order.
	notes  notes
	err    error // The first thing that kept it from checking.

	// The project is opened when an agent is first asked for. Most events need none.
	opened   bool
	disk     *disk.FS
	release  func()
	handoffs []lock.Handoff
}

// load returns the target's agents. From then on it keeps `generate` waiting,
// so that the lock and the preloaded files are of one generation.
func (s *session) load() []lock.Handoff {
	if s.opened {
		return s.handoffs
	}
	s.opened = true
	root, found := findProject(s.dirs)
	if !found {
		return nil
	}
	s.release = output.Shared(root)
	s.disk = disk.Open(root)
	handoffs, err := lock.Handoffs(s.disk, s.target)
	s.handoffs = handoffs
	s.err = cmp.Or(s.err, err)
	return handoffs
}

func findProject(dirs []string) (root string, found bool) {
	for _, dir := range dirs {
		start, err := disk.Locate(dir)
		if dir == "" || err != nil {
			continue
		}
		if root, found := disk.Nearest(start, lock.File); found {
			return root, true
		}
	}
	return "", false
}

func (s *session) close() {
	if s.disk != nil {
		s.disk.Close()
		s.release()
	}
}

// record is empty for an agent that is not skillgen's.
func (s *session) record(agent string) lock.Handoff {
	if agent == "" {
		return lock.Handoff{}
	}
	for _, h := range s.load() {
		if h.Agent == agent {
			return h
		}
	}
	return lock.Handoff{}
}

func (s *session) Agents() (names []string) {
	for _, h := range s.load() {
		names = append(names, h.Agent)
	}
	return names
}

func (s *session) CheckSpawn(agent string) (failure string) {
	preloads := s.record(agent).Preloads
	var faults []string
	for _, path := range slices.Sorted(maps.Keys(preloads)) {
		file, err := s.disk.Read(path, disk.MaxInput, nil)
		switch {
		case err != nil:
			faults = append(faults, path+" is missing")
		case seal.Check(path, file.Text()) != preloads[path]:
			faults = append(faults, path+" is not the file in "+lock.File)
		}
	}
	if faults == nil {
		return ""
	}
	return fmt.Sprintf(failureFormat, agent, "it was not started, because "+strings.Join(faults, ", and "))
}

// Text implements [client.HookTexts].
func (s *session) Text(agent string) string {
	record := s.record(agent)
	if record.Text == "" {
		return ""
	}
	in, err := s.disk.ReadText(record.Text)
	if err != nil || seal.Check(record.Text, in.Text) != record.Preloads[record.Text] {
		s.err = cmp.Or(s.err, fmt.Errorf("%s is not the file in %s", record.Text, lock.File))
		return ""
	}
	_, text, _ := strings.Cut(in.Text, "\n\n") // The header ends there.
	return strings.TrimSuffix(text, "\n")
}

func (s *session) verify(agent, report string) error {
	receipts := s.record(agent).Receipts
	if len(receipts) == 0 {
		return nil
	}
	return handoff.Verify(receipts, report)
}

// failure describes a wrong echo for the parent.
func (s *session) failure(agent string, fault error) string {
	failure := fmt.Sprintf(failureFormat, agent, fault)
	if s.record(agent).Text != "" {
		failure += " A hook hands this agent its rules, and another hook of the same event may have displaced it."
	}
	return failure
}

func (s *session) CheckReport(agent, report string) (failure string) {
	if fault := s.verify(agent, report); fault != nil {
		return s.failure(agent, fault)
	}
	return ""
}

func (s *session) CheckStop(stop generators.Stop) (retry, failure string) {
	run := cmp.Or(stop.Run, stop.Agent)
	// The note of an open retry stands in where the client does not count turns.
	retried := s.notes.take(openRetry, run) != ""
	if stop.Retried != nil {
		retried = *stop.Retried
	}
	fault := s.verify(stop.Agent, stop.Report)
	if fault == nil {
		s.notes.take(keptFailure, run) // Another hook may have given it a third turn.
		return "", ""
	}
	failure = s.failure(stop.Agent, fault)
	if retried {
		return "", failure
	}
	err := s.notes.put(openRetry, run, failure)
	s.err = cmp.Or(s.err, err)
	if err != nil && stop.Retried == nil {
		return "", failure // Nothing would end the retries.
	}
	return fmt.Sprintf(retryFormat, fault), ""
}

func (s *session) Keep(run, failure string) {
	s.err = cmp.Or(s.err, s.notes.put(keptFailure, run, failure))
}

func (s *session) TakeKept() (failures []string) { return s.notes.takeAll(keptFailure) }

func (s *session) End(run string) (failure string) {
	return cmp.Or(s.notes.take(keptFailure, run), s.notes.take(openRetry, run))
}
