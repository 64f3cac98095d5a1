//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/testkit"
)

// editorPatience bounds each wait for the editor. It is far above what a busy
// machine needs, so that only a fault reaches it.
const editorPatience = 6 * time.Minute

// An editor is VS Code with its Copilot Chat: code-server, opened in a headless
// browser. An extension of ours runs commands in it. A start is slow and a chat
// is quick, so let one editor serve many checks.
type editor struct {
	home     string
	commands chan []any           // For the extension: a command's name and arguments.
	outcomes chan json.RawMessage // From it: one when it is ready, then one for each command.
	exits    chan error
	script   atomic.Pointer[func(*mock.Request) mock.Reply]
}

// openEditor opens the project in dir, with settings beside the usual ones. The
// editor may not see files that are written later. It closes when the test ends.
func openEditor(t *testing.T, dir string, settings object) *editor {
	t.Helper()
	home, err := os.MkdirTemp("", "vscode") // A test's own folder is too long a path for a socket.
	testkit.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	e := &editor{
		home:     home,
		commands: make(chan []any, 1),
		outcomes: make(chan json.RawMessage, 1),
		exits:    make(chan error, 2),
	}
	model, err := mock.Start(e.reply)
	testkit.Must(t, err)
	t.Cleanup(model.Close)
	control := httptest.NewServer(e)
	t.Cleanup(control.Close)
	editorProfile(t, model.URL, settings).Write(t, e.home)

	address := freeAddress(t)
	e.start(t, "server", []string{"CONFORMANCE_CONTROL=" + control.URL},
		tool("vscode/node/bin/node"), tool("vscode/editor/out/node/entry.js"),
		"--auth=none", "--bind-addr="+address, "--user-data-dir=data", "--extensions-dir=extensions",
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", dir)
	e.awaitServer(t, address)
	// Without a debugging port, a headless browser leaves once the page has loaded.
	e.start(t, "browser", nil, tool("vscode/chromium"),
		"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--window-size=1400,1000",
		"--remote-debugging-port=0", "--user-data-dir=browser", "http://"+address)
	succeeded(t, "the editor's start", e.outcome(t))
	return e
}

// chat starts a new chat with script as the model, and returns when it has ended.
func (e *editor) chat(t *testing.T, script func(*mock.Request) mock.Reply) {
	t.Helper()
	e.script.Store(&script)
	defer e.script.Store(nil)
	e.run(t, "workbench.action.chat.newChat")
	outcome := e.run(t, "workbench.action.chat.open", object{
		"query":           "Delegate.",
		"mode":            "agent",
		"modelSelector":   object{"vendor": "customendpoint", "id": "mock"},
		"blockOnResponse": true,
	})
	succeeded(t, "the chat", outcome)
}

// succeeded ends the test if the outcome of a step is an error.
func succeeded(t *testing.T, step string, outcome json.RawMessage) {
	t.Helper()
	var result struct{ ErrorDetails any }
	testkit.Must(t, json.Unmarshal(outcome, &result))
	if result.ErrorDetails != nil {
		t.Fatalf("%s failed: %v", step, result.ErrorDetails)
	}
}

// run runs one of the editor's commands, and returns its result.
func (e *editor) run(t *testing.T, command ...any) json.RawMessage {
	t.Helper()
	e.commands <- command
	return e.outcome(t)
}

func (e *editor) outcome(t *testing.T) json.RawMessage {
	t.Helper()
	select {
	case outcome := <-e.outcomes:
		return outcome
	case err := <-e.exits:
		t.Fatalf("%v\n%s", err, e.logs(t))
	case <-time.After(editorPatience):
		t.Fatalf("VS Code did not answer\n%s", e.logs(t))
	}
	return nil
}

// ServeHTTP takes the extension's last outcome, and answers with its next command.
func (e *editor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var outcome json.RawMessage
	if err := json.NewDecoder(r.Body).Decode(&outcome); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	e.outcomes <- outcome
	select {
	case command := <-e.commands:
		_ = json.NewEncoder(w).Encode(command) // A lost command shows as a missing outcome.
	case <-r.Context().Done():
	}
}

// reply keeps from the script what the editor asks for itself, such as a chat's title.
func (e *editor) reply(r *mock.Request) mock.Reply {
	script := e.script.Load()
	if script == nil || !strings.Contains(r.Text("user"), "<userRequest>") {
		return mock.Reply{Text: "done"}
	}
	return (*script)(r)
}

// start runs a program until the test ends, with its output in the file name.log.
func (e *editor) start(t *testing.T, name string, env []string, argv ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(e.home, name+".log"))
	testkit.Must(t, err)
	defer log.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = e.home, log, log
	// VSCODE_CLI keeps the editor from taking its PATH from a login shell.
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + e.home, "TMPDIR=" + e.home, "VSCODE_CLI=1"}, env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	testkit.Must(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		e.exits <- fmt.Errorf("the %s has exited: %w", name, cmd.Wait())
		close(ended)
	}()
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // With its children, unless all have exited.
		<-ended
	})
}

func (e *editor) awaitServer(t *testing.T, address string) {
	t.Helper()
	for start := time.Now(); time.Since(start) < editorPatience && len(e.exits) == 0; time.Sleep(100 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			testkit.Must(t, connection.Close())
			return
		}
	}
	t.Fatalf("VS Code did not start\n%s", e.logs(t))
}

// logs returns the end of what the programs printed.
func (e *editor) logs(t *testing.T) (text string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(e.home, "*.log"))
	testkit.Must(t, err)
	for _, file := range files {
		log := readFile(t, file)
		text += fmt.Sprintf("== %s\n%s\n", filepath.Base(file), log[max(0, len(log)-4000):])
	}
	return text
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	address := listener.Addr().String()
	testkit.Must(t, listener.Close())
	return address
}
