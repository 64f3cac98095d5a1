package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/words"
)

// Claude Code takes each word of a list of tools for a name. This file is for what else
// authors mean by them.

var plainWord = lazy.Regexp(`^[A-Za-z][A-Za-z_-]*$`)

// longName is a tool's name with what it works on, as other clients have it: read_file.
var longName = lazy.Regexp(`^(?:file)?(read|write|edit)(?:files?)?$|^(grep|glob)search$`)

// meantTool returns the tool whose name differs from a word at most in letter case, in a
// mark between its parts, or as a [longName] does. It returns "" if there is none.
func meantTool(word string) string {
	letters := strings.ReplaceAll(words.Slug(word), "-", "")
	row, known := tools.Find(longName().ReplaceAllString(letters, "$1$2"))
	if !known || !row.Gives() || !plainWord().MatchString(word) {
		return ""
	}
	return row.Name
}

// misspelt returns the right spelling of each such word in a field's value, unless the
// value has that too. A phrase, such as "no bash", is no misspelling.
func misspelt(value any) map[string]string {
	listed := namesOnly(value)
	right := map[string]string{}
	for _, written := range listed {
		name := toolName(written)
		if meant := meantTool(name); meant != "" && meant != name && !slices.Contains(listed, meant) {
			right[name] = meant
		}
	}
	return right
}

// foreign returns the names in a field's value that no version of Claude Code has, such as
// run_command: its own tools start with a capital, and a server's with [mcpPrefix].
func foreign(value any) []string {
	return slices.DeleteFunc(namesOnly(value), func(written string) bool {
		name := toolName(written)
		_, known := tools.Find(name)
		isIdle := slices.ContainsFunc(idleTools, func(idle string) bool { return strings.EqualFold(idle, name) })
		return known || isIdle || meantTool(name) != "" || strings.HasPrefix(name, mcpPrefix) || written[0] < 'a' || written[0] > 'z'
	})
}

// namesOnly returns the names in a field's value, or nil if it has a phrase.
func namesOnly(value any) []string {
	listed := front.Names(value)
	if slices.ContainsFunc(front.Strings(value), hasPhrase) || slices.ContainsFunc(listed, isNegation) {
		return nil
	}
	return listed
}

// hasPhrase reports whether a word that names no tool shares its place between commas.
func hasPhrase(text string) bool {
	isOther := func(name string) bool { return !strings.Contains(name, ")") && meantTool(name) == "" }
	return slices.ContainsFunc(strings.Split(text, ","), func(item string) bool {
		names := front.Names(item)
		return len(names) > 1 && slices.ContainsFunc(names, isOther)
	})
}

func isNegation(word string) bool {
	return slices.Contains([]string{"no", "not", "never", "except", "excluding", "without", "but", "don't"}, strings.ToLower(word))
}

// checkExceptions finds a tool that a list names in order to forbid it, and so gives.
func checkExceptions(pos diag.Pos, a access) *diag.Problem {
	i := slices.IndexFunc(a.allowed, isNegation)
	if i < 0 {
		return nil
	}
	for _, written := range a.allowed[i+1:] {
		if tool := meantTool(toolName(written)); tool != "" && a.has(tool) {
			return front.Unclear(pos, "%q means nothing in `tools`, so the agent has %s", a.allowed[i], tool).
				Hint("list only the tools that it may use, or put the others under `disallowedTools`")
		}
	}
	return nil
}
