package hook

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/testkit"
)

func keepStateIn(t *testing.T, dir string) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData", "TMPDIR", "TMP"} {
		t.Setenv(name, dir)
	}
}

func TestOldNotesAreSweptUp(t *testing.T) {
	keepStateIn(t, t.TempDir())
	ended, running := &handler{event: event{Session: "ended"}}, &handler{event: event{Session: "running"}}
	ended.put(verdicts, "a", "old")
	running.put(verdicts, "a", "new")
	dir, err := disk.StateDir("hooks")
	testkit.Must(t, err)
	then := time.Now().Add(-2 * keepFor)
	testkit.Must(t, os.Chtimes(filepath.Join(dir, ended.noteName(verdicts, "a")), then, then))

	(&handler{}).take(verdicts, anyAgent)
	if old, kept := ended.take(verdicts, anyAgent), running.take(verdicts, anyAgent); old != nil || len(kept) != 1 {
		t.Errorf("left %q and %q, want only the new note", old, kept)
	}
}

func TestRetriesEndWithoutState(t *testing.T) {
	const agents = `{"agents": {"a": {"receipts": ["w/t@01234567"]}}}`
	dir := testkit.Tree{
		"skillgen.lock": `{"version": 1, "targets": {"claude": ` + agents + `, "copilot": ` + agents + `}}`,
	}.Write(t, t.TempDir())
	keepStateIn(t, filepath.Join(dir, "skillgen.lock")) // No folder can be made in a file.
	for _, test := range []struct{ target, event, want string }{
		{"claude", `{"hook_event_name": "SubagentStop", "agent_type": "a", "stop_hook_active": false}`, "block"},
		{"claude", `{"hook_event_name": "SubagentStop", "agent_type": "a", "stop_hook_active": true}`, ""},
		{"copilot", `{"hook_event_name": "SubagentStop", "agent_name": "a", "response": "no echo"}`, ""},
	} {
		if answer, err := Handle(test.target, []byte(test.event), dir); answer.Decision != test.want || err == nil {
			t.Errorf("%s: got %q and the error %v, want %q and an error", test.event, answer.Decision, err, test.want)
		}
	}
}
