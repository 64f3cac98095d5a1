package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/toolset"
)

// checkLimits returns an error if a copy of the agent could have a tool that its
// author, or Claude Code, keeps from it.
func (r readings) checkLimits() *diag.Problem {
	return cmp.Or(format.CheckLimits(r.written), checkDenials(r.written), checkMode(r.written), r.checkAgreement())
}

var denialRule = lazy.Regexp(`^(mcp__[\w*.-]+|[A-Za-z]\w*)(\(.*\))?$`)

// checkDenials refuses what would deny nothing. In `tools` such a slip only narrows.
func checkDenials(doc *front.Document) *diag.Problem {
	const key, remedy = "disallowedTools", "write it as a list of Claude Code's names, as in `disallowedTools: [Write, Bash]`"
	value := doc.Value(key)
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	if len(front.Strings(value)) != len(items) {
		return front.Unclear(doc.Pos(key), "`%s` is not a list of names", key).Hint(remedy)
	}
	for _, written := range front.Names(value) {
		name := toolName(written)
		row, _ := tools.Find(name)
		spelling := cmp.Or(row.Name, meantTool(name), name)
		if !denialRule().MatchString(written) || spelling != name {
			return front.Unclear(doc.Pos(key), "%+q in `%s` denies nothing", written, key).Hint(remedy)
		}
	}
	return nil
}

// checkMode refuses what was meant as plan mode, and is not.
func checkMode(doc *front.Document) *diag.Problem {
	const key = "permissionMode"
	mode := strings.ToLower(fmt.Sprint(doc.Value(key)))
	if doc.Value(key) != "plan" && (strings.Contains(mode, "plan") || strings.Contains(mode, "read")) {
		return front.Unclear(doc.Pos(key), "Claude Code has no such `%s`", key).Hint("write `%s: plan` for an agent that only reads", key)
	}
	return nil
}

// checkAgreement refuses a file that Claude Code loads with fewer tools than it
// seems to give, as its repair of the YAML or a `---` within a line can cause.
func (r readings) checkAgreement() *diag.Problem {
	if r.seen.Document == r.written || r.seen.String("description") == "" {
		return nil
	}
	seen, written := readAccess(r.seen.Fields).portable(), readAccess(r.written.Fields).portable()
	lacks := func(tool handoff.Tool) bool { return !toolset.Has(seen, tool) }
	if seen == nil || written != nil && !slices.ContainsFunc(written, lacks) {
		return nil
	}
	if r.seen.cut.File != "" {
		return front.Unclear(r.seen.cut, "Claude Code ends the front matter at this `---`").Hint("write fewer than three hyphens in a row there")
	}
	return front.Unclear(r.written.Blame(r.written.Pos("tools")), "this line is not valid YAML, so Claude Code reads fewer than the file names").
		Hint("put the value in 'single quotes', or indent its lines below `key: |`")
}
