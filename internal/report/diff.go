package report

import (
	"crypto/rand"
	"strings"

	"github.com/skillgen/skillgen/internal/diff"
)

// pauseCommands keeps GitHub's runner from carrying out a workflow command that a
// user's text quotes.
func (out *Printer) pauseCommands() (resume func()) {
	if out.Format != GitHub {
		return func() {}
	}
	token := "skillgen-" + strings.ToLower(rand.Text())
	out.stdout.printf("::stop-commands::%s\n", token)
	return func() { out.stdout.printf("::%s::\n", token) }
}

// printDiff prints a diff as it is or, on a terminal, for people.
func (out *Printer) printDiff(text string) {
	if !out.stdout.terminal {
		_, _ = out.stdout.WriteString(text)
		return
	}
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	for line := range strings.Lines(out.stdout.visible(diff.Readable(text))) {
		out.stdout.printf("%s\n", out.stdout.paint(styles[line[0]], strings.TrimSuffix(line, "\n")))
	}
}
