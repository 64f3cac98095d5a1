package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/testkit"
)

// onTerminal returns what run writes to a terminal. The one that testscript
// offers is never standard output, and may be closed before it is read.
func onTerminal(t *testing.T, run func(terminal *os.File)) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no terminals here:", err)
	}
	defer screen.Close()
	testkit.Must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	testkit.Must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	testkit.Must(t, err)
	go func() {
		defer terminal.Close()
		run(terminal)
	}()
	shown, _ := io.ReadAll(screen) // It ends with an error, when the terminal is closed.
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestColourOnTerminalOnly(t *testing.T) {
	p := newEchoProject(t)
	testkit.Tree{"r.md": "A new rule."}.Write(t, p.dir)
	escapes := regexp.MustCompile("\x1b\\[\\d+m")
	for args, status := range map[string]int{"help": 0, "list": 0, "explain camera": 0, "--dry-run": 0, "check": 1, "prompt nobody": 2} {
		shown := func(noColour, term string) string {
			t.Setenv("NO_COLOR", noColour)
			t.Setenv("TERM", term)
			return onTerminal(t, func(terminal *os.File) { cli.Main(append(strings.Fields(args), "-C", p.dir), nil, terminal, terminal) })
		}
		coloured := shown("", "xterm")
		stdout, stderr := p.run(t, status, "", strings.Fields(args)...)
		piped := stdout + stderr
		if args == "check" { // Its summary comes before the diff.
			summary, reasons, _ := strings.Cut(stderr, "\n")
			piped = summary + "\n" + stdout + reasons
		}
		if coloured == piped || escapes.ReplaceAllString(coloured, "") != piped {
			t.Errorf("%s: a terminal got %q, which is not %q in colour", args, coloured, piped)
		}
		if shown("1", "xterm") != piped || shown("", "dumb") != piped {
			t.Errorf("%s: colour in spite of NO_COLOR or TERM=dumb", args)
		}
	}
}

func TestEscapesAreShownOnATerminalOnly(t *testing.T) {
	p := newEchoProject(t)
	const rule = "Red \x1b[31m, a title \x1b]0;x\a, \u009b2J and \u202eright to left."
	testkit.Tree{"r.md": rule}.Write(t, p.dir)
	for args, status := range map[string]int{"check": 1, "prompt camera": 0} {
		shown := onTerminal(t, func(terminal *os.File) {
			cmd := skillgenProcess(p.dir, strings.Fields(args)...)
			cmd.Env, cmd.Stdout = append(cmd.Env, "NO_COLOR=1"), terminal
			_ = cmd.Run() // The piped run checks the status.
		})
		if !strings.Contains(shown, `Red \x1b[31m, a title \x1b]0;x\a, \u009b2J and \u202eright to left.`) {
			t.Errorf("%s: a terminal got %q", args, shown)
		}
		if piped, _ := p.run(t, status, "", strings.Fields(args)...); !strings.Contains(piped, rule) {
			t.Errorf("%s: a pipe got %q", args, piped)
		}
	}
}
