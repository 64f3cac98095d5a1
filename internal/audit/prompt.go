package audit

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/toolset"
)

// checkReferences warns of the files that an agent's own prompt counts on, and will not have.
func checkReferences(d *disk.FS, agent *Agent) {
	for _, reference := range references(d, agent) {
		agent.Warnings.Warnf(agent.Prompt.Pos(reference.Offset), "agent %q does not get the text of %s: no client follows a reference in a prompt", agent.Name, reference.Path).
			WithCode(diag.Reference).Hint("put the text in the prompt, or give a plain path and tell the agent to read it")
	}
}

var (
	importLine = lazy.Regexp(`^\s*(?:[-*] +)?@([^\s@]+)\s*$`)
	saysRead   = lazy.Regexp(`(?i)\b(read|open|load|consult|view)`)
	// Files of these kinds are written to be part of a prompt.
	promptEndings = []string{".instructions.md", ".prompt.md", "/SKILL.md"}
)

// references returns the files that the prompt refers to as if that included them.
func references(d *disk.FS, agent *Agent) (found []mention) {
	text, dir := agent.Prompt.Text, path.Dir(agent.Prompt.Path)
	add := func(name string, offset int) {
		if !slices.ContainsFunc(found, func(m mention) bool { return m.Path == name }) {
			found = append(found, mention{Path: name, Offset: offset})
		}
	}
	toldToRead := func(name string, offset int) bool {
		return toolset.CanRead(agent.Tools) && saysRead().MatchString(strings.ReplaceAll(leadIn(text, offset), name, ""))
	}
	for _, reference := range markdown.FileReferences(text) {
		add(reference.Target, reference.Offset)
	}
	for _, imported := range imports(text) {
		if locate(d, imported.Path, dir, ".") != "" && !toldToRead(imported.Path, imported.Offset) {
			add(imported.Path, imported.Offset)
		}
	}
	for _, link := range markdown.Links(text) {
		if !isFileName(link.Path()) {
			continue
		}
		file := locate(d, link.Path(), dir, ".")
		forPrompts := slices.ContainsFunc(promptEndings, func(ending string) bool { return strings.HasSuffix(file, ending) })
		preloaded := slices.ContainsFunc(agent.Skills, func(s *generators.AuditedSkill) bool { return s.Body.Path == file })
		countsOnIt := forPrompts && !toldToRead(link.Target, link.Offset) || !toolset.CanRead(agent.Tools)
		if file != "" && countsOnIt && !preloaded {
			add(link.Path(), link.Offset)
		}
	}
	return found
}

// imports returns the paths that are alone on a line, after "@".
func imports(text string) (found []mention) {
	for offset, line := range proseLines(text, "@") {
		if match := importLine().FindStringSubmatchIndex(line); match != nil && isFileName(line[match[2]:match[3]]) {
			found = append(found, mention{Path: line[match[2]:match[3]], Offset: offset + match[2]})
		}
	}
	return found
}

// proseLines yields each line outside code fences that has clue, with its offset.
func proseLines(text, clue string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var fence markdown.Fence
		offset := 0
		for line := range strings.Lines(text) {
			if !fence.In(line) && strings.Contains(line, clue) && !yield(offset, line) {
				return
			}
			offset += len(line)
		}
	}
}

// leadIn returns the line at offset and, if that is an item of a list or a bare
// reference, the lines above it up to the sentence that introduces it.
func leadIn(text string, offset int) string {
	lines := []string{lineAt(text, offset)}
	for at := strings.LastIndexByte(text[:offset], '\n'); at > 0 && isItem(lines[len(lines)-1]); at = strings.LastIndexByte(text[:at], '\n') {
		lines = append(lines, lineAt(text, at))
	}
	return lines[0] + "\n" + lines[len(lines)-1]
}

var itemLine = lazy.Regexp(`^\s*($|[-*+|] |\d+\. |@|#file:|\[)`)

func isItem(line string) bool { return itemLine().MatchString(line) }
