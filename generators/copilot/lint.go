package copilot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/markdown"
)

const sizeRemedy = "move large skills to the agent's `on_demand`, or split the agent"

func checkSize(agent preload.Agent, file generators.File, problems *generators.Problems) {
	if !agentfile.Fits(file.Content, maxAgentFile) {
		// Like Copilot's other limits it only warns, since it is not every client's.
		problems.Warnf(agent.Pos, "agent %q: %s would have %d bytes with CRLF line ends, and the Copilot CLI drops a file of over %d bytes%s",
			agent.Name, file.Path, agentfile.SizeWithCRLF(file.Content), maxAgentFile, largestPieces(agent.Agent)).
			WithCode(codeFileSize).Hint(sizeRemedy)
		return
	}
	// What is preloaded counts, because it fills the model's context as a body does.
	own := *agent.Agent
	own.Prompt = strings.TrimSuffix(own.Prompt, own.Inherited)
	if longerThan(own.SystemPrompt(), maxBody-agentfile.BodyOverhead) {
		problems.Warnf(agent.Pos, "agent %q: its Copilot prompt has %d bytes, which is over the documented limit of 30,000 characters%s",
			agent.Name, agentfile.BodyOverhead+agent.SystemPrompt().Len(), largestPieces(agent.Agent)).WithCode(codeSize).Hint(sizeRemedy)
	}
}

// longerThan reports whether text has more characters than limit. It counts no further.
func longerThan(text handoff.Text, limit int) bool {
	if text.Len() <= limit {
		return false
	}
	for _, part := range text {
		limit -= utf8.RuneCountInString(part)
		if limit < 0 {
			return true
		}
	}
	return false
}

// largestPieces returns the end of a message, or "" if there is no piece.
func largestPieces(a *handoff.Agent) string {
	var pieces []*handoff.Piece
	for _, s := range a.Sections {
		pieces = append(pieces, s.Pieces...)
	}
	if pieces == nil {
		return ""
	}
	slices.SortStableFunc(pieces, func(x, y *handoff.Piece) int { return len(y.Text) - len(x.Text) })
	var largest []string
	for _, piece := range pieces[:min(len(pieces), 3)] {
		largest = append(largest, fmt.Sprintf("%s (%d)", piece.ID, len(piece.Text)))
	}
	return "; the largest: " + strings.Join(largest, ", ")
}

var toolReference = outsideCode(`(#tool:[\w./-]*\w)`)

func checkToolReferences(plan *handoff.Plan, problems *generators.Problems) {
	find := agentfile.Finder(func(text string) []int { return findInProse(text, "#tool:", toolReference) })
	intended := map[handoff.Pos]bool{}
	for _, a := range plan.Agents {
		intended[a.Pos] = writtenForCopilot(a)
	}
	for _, found := range find.InPlan(plan) {
		if !intended[found.Pos] {
			problems.Warnf(found.Pos, "%s holds %s, which VS Code rewrites", found.Owner, found.Trap).
				WithCode(codeToolReference).Hint("put it in backticks, or add the code to `allow` if that is what you want")
		}
	}
}

// outsideCode compiles, on first use, a pattern whose one group does not match
// within a code span.
func outsideCode(pattern string) func() *regexp.Regexp {
	return lazy.Regexp("``.*?``|`[^`]*`|" + pattern)
}

// findInProse returns the range of the first match outside code, or nil. Every
// match contains mark, which makes the search quick.
func findInProse(text, mark string, pattern func() *regexp.Regexp) []int {
	if !strings.Contains(text, mark) {
		return nil
	}
	var fence markdown.Fence
	at := 0
	for line := range strings.Lines(text) {
		if !fence.In(line) && strings.Contains(line, mark) {
			for _, match := range pattern().FindAllStringSubmatchIndex(line, -1) {
				if match[2] >= 0 {
					return []int{at + match[2], at + match[3]}
				}
			}
		}
		at += len(line)
	}
	return nil
}
