package copilot

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/markdown"
)

// maxInstructions is somewhat below the size that was seen to stop the CLI.
const maxInstructions = 100_000

var block = code.Template("copilot/instructions.md.tmpl")

// group is a heading and the references below it.
type group struct{ Name, References string }

func instructions(plan *handoff.Plan, problems *generators.Problems) generators.File {
	var (
		rules      []handoff.Text
		referenced []*handoff.Piece
		agents     []group
	)
	for _, s := range plan.Always {
		if s.Skill {
			continue
		}
		var safe []*handoff.Piece
		for i, rule := range s.Pieces {
			at, why := unsafeInBlock(rule.Text)
			if why == "" {
				_, why = unsafeInBlock(s.Leads[i])
			}
			if why == "" {
				safe = append(safe, rule)
				continue
			}
			referenced = append(referenced, rule)
			problems.Warnf(rule.Pos(at), "%s %s, so %s has it by reference only", rule.ID, why, instructionsPath).WithCode("copilot-by-reference").
				Hint("agents still get it whole; reword it to give it to the parent too")
		}
		if safe != nil {
			rules = append(rules, handoff.NewRules(s.Tile, safe).Body())
		}
	}
	for _, piece := range mainPieces(plan.Always) {
		if !slices.Contains(referenced, piece) {
			referenced = append(referenced, piece)
		}
	}
	for _, a := range plan.Agents {
		agents = append(agents, group{a.Name, references(mainPieces(a.Sections))})
	}
	// The rules come last: an open code fence in one would hide what follows.
	head := block(map[string]any{"Command": plan.Command, "Always": references(referenced), "Agents": agents})
	content := append(handoff.Join(handoff.Text{strings.TrimSuffix(head, "\n")}, handoff.Join(rules...)), "\n")
	if size := content.Len(); size > maxInstructions {
		problems.Warnf(handoff.Pos{File: instructionsPath}, "the block has %d bytes, which may be more than the model can take", size).WithCode("copilot-instructions-size").
			Hint("move rules from `always` to the agents that need them, or set `instructions: false`")
	}
	return generators.File{Path: instructionsPath, Kind: generators.Block, Content: content}
}

// mainPieces returns the skills or, where there are none, the rules.
func mainPieces(sections []*handoff.Section) (pieces []*handoff.Piece) {
	skills := slices.ContainsFunc(sections, func(s *handoff.Section) bool { return s.Skill })
	for _, s := range sections {
		if s.Skill == skills {
			pieces = append(pieces, s.Pieces...)
		}
	}
	return pieces
}

func references(pieces []*handoff.Piece) string {
	lines := make([]string, len(pieces))
	for i, piece := range pieces {
		lines[i] = markdown.FileReference("../" + piece.Path)
	}
	return strings.Join(lines, "\n")
}

var importOrCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("``.*?``|`[^`]*`|(?:^|[^\\w@/.])(@\\.\\.?/)")
})

// unsafeInBlock says why and where s cannot stand in the instructions, if so.
func unsafeInBlock(s string) (at int, why string) {
	for _, marker := range []string{generators.BlockBegin, generators.BlockEnd} {
		if i := strings.Index(s, marker); i >= 0 {
			return i, "quotes a block marker"
		}
	}
	var fence markdown.Fence
	for line := range strings.Lines(s) {
		if !fence.In(line) && strings.Contains(line, "@.") {
			for _, match := range importOrCode().FindAllStringSubmatchIndex(line, -1) {
				if match[2] >= 0 {
					return at + match[2], "has an @path that the Copilot CLI would import"
				}
			}
		}
		at += len(line)
	}
	return 0, ""
}
