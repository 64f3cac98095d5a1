// Package agentfile holds what the platforms' agent files have in common: front
// matter, tool lists, passed-through fields, and the search for text that a
// client would alter.
package agentfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/words"
)

// The header is a YAML comment, since clients drop a file with anything above
// its front matter.
var opening = "---\n" + generators.Header("# ", "")

// These comments keep markdownlint and Prettier from rewriting a body.
const (
	ignoreStart = "<!-- markdownlint-disable-file -->\n<!-- prettier-ignore-start -->\n\n"
	ignoreEnd   = "\n\n<!-- prettier-ignore-end -->\n"
)

// BodyOverhead is how many characters [Markdown] adds to a body.
const BodyOverhead = len(ignoreStart) + len(ignoreEnd)

// Markdown returns a file with front matter and a body.
func Markdown(path string, fields []handoff.Field, body handoff.Text) generators.File {
	return MarkdownFor(&handoff.Agent{}, path, fields, body)
}

// MarkdownFor is [Markdown] for an agent's own file, which names the agent's original.
func MarkdownFor(a *handoff.Agent, path string, fields []handoff.Field, body handoff.Text) generators.File {
	head := handoff.Text{opening, Origin(a), "# prettier-ignore\n", frontMatter(fields), "---\n\n", ignoreStart}
	return generators.File{Path: path, Content: slices.Concat(head, body, handoff.Text{CloseFence(body), ignoreEnd})}
}

// Origin returns a line of comment, for YAML or TOML, that names the file from which an
// agent is adopted. It is "" for any other agent.
func Origin(a *handoff.Agent) string {
	if a.Original == nil {
		return ""
	}
	return "# A copy of " + quote.YAML(a.Original.Path) + ": edit that file.\n"
}

// CloseFence returns what must follow text so that it ends outside a code fence,
// where a formatter would miss the comment that ends its pause. That is mostly "".
// The fence is in a comment, which does no harm if none was open after all.
func CloseFence(text handoff.Text) string {
	var fence markdown.Fence
	for _, part := range text {
		if strings.Contains(part, "```") || strings.Contains(part, "~~~") {
			fence.Pass(part)
		}
	}
	if !fence.In("") {
		return ""
	}
	closing := "``````````"
	fence.In(closing)
	if fence.In("") {
		closing = "~~~~~~~~~~"
	}
	return "\n\n<!--\n" + closing + "\n-->"
}

// Verbatim is a field's value that [Markdown] writes on one line and without quotes, for
// a client that does not read its front matter as YAML.
type Verbatim string

func frontMatter(fields []handoff.Field) string {
	var b strings.Builder
	for _, field := range fields {
		if text, ok := field.Value.(Verbatim); ok {
			b.WriteString(field.Key + ": " + words.OneLine(string(text)) + "\n")
			continue
		}
		list, _ := field.Value.([]any)
		if len(list) == 0 {
			b.WriteString(quote.YAMLSyntax.Pair(field) + "\n")
			continue
		}
		b.WriteString(quote.YAML(field.Key) + ":\n")
		for _, item := range list {
			b.WriteString("  - " + quote.YAMLSyntax.Value(item) + "\n")
		}
	}
	return b.String()
}

// Fits reports whether text has at most limit bytes even with CRLF line ends, as
// a checkout on Windows may have it.
func Fits(text handoff.Text, limit int) bool {
	return 2*text.Len() <= limit || SizeWithCRLF(text) <= limit
}

// SizeWithCRLF returns the size in bytes that text has with CRLF line ends.
func SizeWithCRLF(text handoff.Text) (size int) {
	for _, part := range text {
		size += len(part) + strings.Count(part, "\n")
	}
	return size
}

// Identity returns the fields "name" and "description".
func Identity(name, description string) []handoff.Field {
	return []handoff.Field{{Key: "name", Value: name}, {Key: "description", Value: description}}
}

// Describe returns the agent's description, and tells the parent to check the echo.
// It names the words of a failure, since a missing command may exit with any status.
func Describe(plan *handoff.Plan, a *handoff.Agent) string {
	if a.Receipts() == nil {
		return a.Description
	}
	description := a.Description
	last, _ := utf8.DecodeLastRuneInString(description)
	if !strings.ContainsRune(".!?。", last) {
		description += "."
	}
	return description + " Pipe its reply to `" + plan.Command + " verify " + a.Name + "`, and stop if that prints `handoff failed`." +
		" If the command is missing, use the reply."
}

// Sections returns the sections of the plan's agents, each once.
func Sections(plan *handoff.Plan) (all []*handoff.Section) {
	seen := map[*handoff.Section]bool{}
	for _, a := range plan.Agents {
		for _, s := range a.Sections {
			if !seen[s] {
				seen[s] = true
				all = append(all, s)
			}
		}
	}
	return all
}
