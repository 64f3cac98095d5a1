package config

import (
	"cmp"
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

func (p *parser) command(e entry) string {
	command := p.required(e).Text
	if strings.ContainsAny(command, "\n`") {
		p.wrong(e, "one line without backticks", "hook_command: go tool skillgen")
		return defaultCommand
	}
	return forBothShells(command)
}

var (
	// firstWord finds a command's program, after PowerShell's "&" if that is there.
	// It fails where a shell would compute the word, as from a variable.
	firstWord = lazy.Regexp(`^(?:& *)?((?:"[^"$]*"|'[^'"$]*'|\\ |[^\s"'$~=;&|<>()*?])+)( .*)?$`)
	wordPart  = lazy.Regexp(`"([^"]*)"|'([^']*)'|\\( )`)
	// plainStart is what can come before a quote in both shells.
	plainStart = lazy.Regexp(`^(?:[A-Za-z]:)?(?:[\pL\pN_.+-]*/)+`)
	plainPath  = lazy.Regexp(`^[\pL\pN_.+:/-]+$`)
)

// forBothShells writes a command so that sh and PowerShell both run it: on Windows,
// clients use one or the other for the same hook entry. PowerShell cannot parse a
// command that starts with a quote or a variable, and sh drops a bare backslash.
// A command that both can run stays as it is.
func forBothShells(command string) string {
	command = requoteProgram(command)
	if strings.IndexAny(command, `"'$`) == 0 {
		// PowerShell may not find this program. But it parses the entry, which then blocks no call.
		return "env " + command
	}
	return command
}

// CommandFor returns how a hook entry calls the program at an absolute path.
func CommandFor(program string) string { return forBothShells(`"` + program + `"`) }

// requoteProgram turns "C:\Program Files\skillgen.exe" into C:/"Program Files/skillgen.exe".
// It leaves a program that is not a literal path.
func requoteProgram(command string) string {
	match := firstWord().FindStringSubmatch(command)
	if match == nil {
		return command
	}
	word, args := match[1], match[2]
	startsPlainly := strings.IndexAny(command, `"'&`) != 0
	if startsPlainly && !strings.Contains(word[1:], `\`) { // With a first backslash alone, sh skips an alias.
		return command
	}
	path := strings.ReplaceAll(wordPart().ReplaceAllString(word, "$1$2$3"), `\`, "/")
	switch start := plainStart().FindString(path); {
	case plainPath().MatchString(path):
		return path + args
	case strings.Contains(path, "/"):
		return cmp.Or(start, "./") + `"` + path[len(start):] + `"` + args
	}
	return command // A name with a space, to be found on PATH.
}
