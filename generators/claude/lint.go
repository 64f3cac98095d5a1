package claude

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
)

// askUser is a tool that no sub-agent has, even when it is listed.
const askUser = "AskUserQuestion"

// denial marks a line that warns against the tool, and so does not rely on it.
var denial = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(never|not|n't|avoid|without|\bno)\W+((use|call|invoke|using|calling|invoking|the)\W+)*` + askUser +
		`|` + askUser + `\W+((tool|is|are)\W+)*(unavailab|absent|missing|not\b|isn't|cannot|can't|does not|doesn't)`)
})

func lint(s *handoff.Section, problems *generators.Problems) {
	if s.Index {
		return
	}
	for _, piece := range s.Pieces {
		if piece.Fork.File != "" {
			problems.Warnf(piece.Fork, "%s is a `context: fork` skill, but a sub-agent gets it as plain instructions, with no fork", piece.ID).
				WithCode(codeFork).Hint("give it an agent of its own, or exclude it")
		}
		if at := findAskUser(piece.Text); at >= 0 {
			problems.Warnf(piece.Pos(at), "%s relies on %s, which a sub-agent cannot use", piece.ID, askUser).
				WithCode(codeAskUser).Hint("tell the agent in its prompt to put questions in its report, or exclude the piece")
		}
	}
}

// findAskUser returns the offset at which text first relies on the tool, or -1.
func findAskUser(text string) int {
	if !strings.Contains(text, askUser) {
		return -1
	}
	at := 0
	for line := range strings.Lines(text) {
		i := strings.Index(line, askUser)
		if i >= 0 && !denial().MatchString(line) {
			return at + i
		}
		at += len(line)
	}
	return -1
}
