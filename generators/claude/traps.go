package claude

import (
	"regexp"
	"strings"
	"sync"
)

// Claude Code's limits. It passes over what is beyond them in silence.
const (
	maxAgentFile = 1 << 20   // Bytes in an agent's file.
	maxSkillFile = 1_000_000 // Bytes in a skill that is preloaded.
	maxPreloads  = 32        // Names under `skills`, whether or not they are found.
)

// effect is what a preload does with a piece of a skill's text.
type effect int

const (
	runs     effect = iota // It runs a command, and puts its output there.
	removes                // It drops text, since a preload has no arguments.
	fills                  // It fills in a variable, as the skill's author means it to.
	mayAlter               // Some versions alter it, or this one does something like it.
)

// preloadTraps are the spellings that a preload does not deliver as they are.
// The generator inlines a skill that has any of them. Audit names those of which
// the effect is certain, so of two rows that match the exact one comes first.
var preloadTraps = []struct {
	mark    string // In every match, for a quick search.
	pattern func() *regexp.Regexp
	effect  effect
	why     string // For `skillgen explain`; %s is the match.
}{
	{"!`", lazy("(?:^|\\s)(!`[^`]+`)"), runs, "a preload would run a command in it"},
	{"```!", lazy("(?s)(```!.*?```)"), runs, "a preload would run a command in it"},
	{"!`", lazy("(!`)"), mayAlter, "a preload would run a command in it"},
	{"```!", lazy("(```!)"), mayAlter, "a preload would run a command in it"},
	{"$ARGUMENTS", lazy(`(?:^|[^\\])(\$ARGUMENTS)(?:$|[^\[])`), removes, "a preload would replace %s"},
	{"$ARGUMENTS", lazy(`(\$ARGUMENTS)`), mayAlter, "a preload would replace %s"},
	{"${CLAUDE_", lazy(`(\$\{CLAUDE_)(?:SKILL_DIR|PROJECT_DIR|SESSION_ID|EFFORT)\}`), fills, "a preload would replace %s"},
	{"${CLAUDE_", lazy(`(\$\{CLAUDE_)`), mayAlter, "a preload would replace %s"},
	{"$", lazy(`(\$[0-9])`), mayAlter, "a preload could alter %s"},
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// preloadTrap says why a preload might not deliver text as it is, or returns "".
func preloadTrap(text string) string {
	for _, trap := range preloadTraps {
		if !strings.Contains(text, trap.mark) {
			continue
		}
		if match := trap.pattern().FindStringSubmatch(text); match != nil {
			return strings.Replace(trap.why, "%s", match[1], 1)
		}
	}
	return ""
}

// findEffect returns the range of the first spelling in text that has an effect, or nil.
func findEffect(text string, wanted effect) []int {
	for _, trap := range preloadTraps {
		if trap.effect != wanted || !strings.Contains(text, trap.mark) {
			continue
		}
		if match := trap.pattern().FindStringSubmatchIndex(text); match != nil {
			return match[2:4]
		}
	}
	return nil
}
