package claude

import (
	"regexp"
	"strings"

	"github.com/skillgen/skillgen/internal/lazy"
)

// Claude Code's limits. It silently skips what is beyond them.
const (
	maxAgentFile = 1 << 20   // Bytes in an agent's file.
	maxSkillFile = 1_000_000 // Bytes in a skill that is preloaded.
	maxPreloads  = 32        // Names under `skills`, whether or not they are found.
)

// effect is what a preload does with a piece of a skill's text.
type effect int

const (
	runs      effect = iota // It runs a command, and puts its output there.
	removes                 // It drops text, since a preload has no arguments.
	unescapes               // It drops the backslash before an argument.
	mayAlter                // It fills in a variable, or only some versions or spellings are altered.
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
	{"!`", lazy.Regexp("(?:^|\\s)(!`[^`]+`)"), runs, "a preload would run a command in it"},
	{"```!", lazy.Regexp("(?s)(```!.*?```)"), runs, "a preload would run a command in it"},
	{"!`", lazy.Regexp("(!`)"), mayAlter, "a preload would run a command in it"},
	{"```!", lazy.Regexp("(```!)"), mayAlter, "a preload would run a command in it"},
	{"$ARGUMENTS", lazy.Regexp(`(?:^|[^\\])(\$ARGUMENTS)(?:$|[^\[])`), removes, "a preload would replace %s"},
	{"$ARGUMENTS", lazy.Regexp(`(\$ARGUMENTS)`), mayAlter, "a preload would replace %s"},
	{"${CLAUDE_", lazy.Regexp(`(\$\{CLAUDE_\w*\}?)`), mayAlter, "a preload would replace %s"},
	{`\$`, lazy.Regexp(`(?:^|[^\\])(\\\$(?:[0-9]|ARGUMENTS))`), unescapes, "a preload would alter %s"},
	{"$", lazy.Regexp(`(\$[0-9])`), mayAlter, "a preload could alter %s"},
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
		searched := text
		if trap.mark == "!`" {
			searched = withoutCodeSpans(text)
		}
		if match := trap.pattern().FindStringSubmatchIndex(searched); match != nil {
			return match[2:4]
		}
	}
	return nil
}

var codeSpan = lazy.Regexp("`[^`\n]+`")

// withoutCodeSpans blanks the code spans in which Claude Code runs no command.
func withoutCodeSpans(text string) string {
	blanked := []byte(text)
	for _, span := range codeSpan().FindAllStringIndex(text, -1) {
		if span[0] == 0 || text[span[0]-1] != '!' && text[span[0]-1] != '`' {
			copy(blanked[span[0]+1:], strings.Repeat(" ", span[1]-span[0]-2))
		}
	}
	return string(blanked)
}

// filledVariables are replaced in a preload, as a skill's author means them to be.
var filledVariables = []string{
	"${CLAUDE_SKILL_DIR}", "${CLAUDE_PROJECT_DIR}", "${CLAUDE_SESSION_ID}", "${CLAUDE_EFFORT}", "${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}",
}

// bundledSkills come with Claude Code. They lose to a project's folder of the
// same name, and beat a name in front matter.
var bundledSkills = []string{
	"claude-api", "code-review", "dataviz", "fewer-permission-prompts", "init", "keybindings-help", "loop",
	"plugin-authoring", "review", "run", "security-review", "simplify", "update-config", "workflow-authoring",
}
