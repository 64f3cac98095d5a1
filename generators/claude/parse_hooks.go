package claude

import (
	"slices"
	"unicode"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/frontmatter"
)

// brokenHooks says why Claude Code drops an agent for its hooks, or returns nil.
// It forgives mistakes, except in the hooks that could have blocked a tool.
func (p parsed) brokenHooks(file survey.File) *survey.Fault {
	events, isMap := p.Value("hooks").([]handoff.Field)
	if !isMap && p.Value("hooks") != nil {
		fault := survey.Faultf(codeDropped, p.Pos("hooks"), "its `hooks` is not a map of events").
			Hint("remove `hooks`, or put its entries under an event such as `Stop:`")
		return diag.Attach(fault, file.Repair(nil).Empty("hooks"))
	}
	elsewhere := slices.DeleteFunc(slices.Clone(p.Fields), func(f handoff.Field) bool { return f.Key == "hooks" || f.Key == "metadata" })
	if stray, found := findField(elsewhere, isStrayList, isEvent); found {
		fault := survey.Faultf(codeDropped, stray.Pos, "it has a list under a key `hooks` that belongs to no event").
			Hint("rename that key, or move it under `metadata`")
		remarks := slices.DeleteFunc(elsewhere, func(f handoff.Field) bool { return !front.IsLabel(f.Key) })
		if remark, found := findField(remarks, isStrayList, isEvent); found && remark.Pos == stray.Pos { // Any other may be meant as a guard.
			fault = diag.Attach(fault, file.Repair(nil).CommentOut(stray))
		}
		return fault
	}
	for _, event := range events {
		if !isGuard(event) {
			elsewhere = append(elsewhere, event)
		} else if !front.Every(event.Value, isMatcher) {
			return survey.Faultf(codeDropped, event.Pos, "its %s hook is malformed", event.Key).
				Hint("write each entry as `- {matcher: TOOL, hooks: [{type: command, command: COMMAND}]}`")
		}
	}
	if guard, found := findField(elsewhere, isGuard, isGuard); found {
		return survey.Faultf(codeDropped, guard.Pos, "its %s hook is not directly under `hooks`", guard.Key).
			Hint("indent it one step below a top-level `hooks:`")
	}
	return nil
}

// isGuard reports whether a field has hooks that could block a tool.
func isGuard(field handoff.Field) bool {
	list, isList := field.Value.([]any)
	empty := field.Value == nil || isList && len(list) == 0
	return !empty && (field.Key == "PreToolUse" || field.Key == "PermissionRequest")
}

func isStrayList(field handoff.Field) bool {
	list, _ := field.Value.([]any)
	return field.Key == "hooks" && len(list) > 0
}

// isEvent goes by the capital, since each version adds events.
func isEvent(field handoff.Field) bool { return field.Key != "" && unicode.IsUpper(rune(field.Key[0])) }

// findField returns the first field at any depth in value that is wanted. It does not
// look into one that is closed.
func findField(value any, wanted, closed func(handoff.Field) bool) (handoff.Field, bool) {
	inner, _ := value.([]any)
	fields, _ := value.([]handoff.Field)
	for _, field := range fields {
		if wanted(field) {
			return field, true
		}
		if !closed(field) {
			inner = append(inner, field.Value)
		}
	}
	for _, item := range inner {
		if field, found := findField(item, wanted, closed); found {
			return field, true
		}
	}
	return handoff.Field{}, false
}

func isMatcher(entry []handoff.Field) bool {
	hooks, _ := frontmatter.Lookup(entry, "hooks")
	matcher, _ := frontmatter.Lookup(entry, "matcher")
	_, isList := matcher.Value.([]any)
	return !isList && front.Every(hooks.Value, front.IsHook)
}
