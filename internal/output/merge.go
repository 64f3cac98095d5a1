package output

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/seal"
)

// merge puts hook entries into a JSON file, or takes them out. It edits the
// syntax tree, so the user's order, layout and comments stay.
func (c *Change) merge() *diag.Problem {
	if c.Content == nil && !strings.Contains(c.Old, seal.HookCommand("", c.Target)) {
		return nil
	}
	doc, problem := parseShared(c.Path, c.Old)
	if problem != nil {
		return problem
	}
	held := places(doc.Root, "", c.ours)
	// A user's file may hold just what skillgen puts first in one that it creates.
	// The hooks then go in front, which saves the file when they are taken out.
	users := c.Existed && (held == nil || firstKey(doc.Root) == "hooks")
	if c.Content == nil {
		if held != nil {
			strip(doc.Root, c.ours)
			if c.State = Stale; users || !onlyBookkeeping(doc.Root) {
				c.New = repack(c.Old, doc)
			}
		}
		return nil
	}
	patch, problem := jsonc.Parse(c.Path, c.Content.String())
	if problem != nil {
		return problem
	}
	wanted := places(patch.Root, "", c.ours)
	if c.Digest = seal.Sum(wanted...); slices.Equal(held, wanted) && covers(doc.Root, patch.Root, true) {
		return nil
	}
	if c.State = Outdated; held == nil {
		c.State = Missing
	}
	strip(doc.Root, c.ours)
	if problem := jsonc.NewEditor(doc, newline(c.Old)).Merge(patch.Root, !c.Existed); problem != nil {
		return problem
	}
	rest := doc.Root.Clone()
	if strip(&rest, c.ours); users && onlyBookkeeping(&rest) && firstKey(doc.Root) != "hooks" {
		slices.Reverse(doc.Root.Value.(*hujson.Object).Members)
	}
	c.New = repack(c.Old, doc)
	return nil
}

func parseShared(name, file string) (*jsonc.Doc, *diag.Problem) {
	if problem := refuseUTF16(name, file); problem != nil {
		return nil, problem
	}
	if file = strings.TrimPrefix(file, charset.BOM); strings.TrimSpace(file) == "" {
		file = "{}\n"
	}
	return jsonc.Parse(name, file)
}

func repack(old string, doc *jsonc.Doc) handoff.Text {
	if strings.HasPrefix(old, charset.BOM) {
		return handoff.Text{charset.BOM, doc.Root.String()}
	}
	return handoff.Text{doc.Root.String()}
}

func firstKey(v *hujson.Value) string {
	for key := range jsonc.Members(v) {
		return key
	}
	return ""
}

func (a *Artifact) ours(command string) bool {
	return seal.IsHookCommand(command, a.Target, a.Programs)
}

func commandOf(v *hujson.Value) string { return jsonc.String(jsonc.Member(v, "command")) }

// places lists where skillgen's entries stand, with which matcher and command. It
// looks exactly where strip does, or a run could find what it cannot remove.
func places(v *hujson.Value, at string, ours func(command string) bool) (found []string) {
	for key, value := range jsonc.Members(v) {
		if at != "" || key == "hooks" {
			found = append(found, places(value, at+"."+key, ours)...)
		}
	}
	if v.Value.Kind() == '[' {
		for _, item := range jsonc.Items(v) {
			at := at + "[" + jsonc.String(jsonc.Member(item, "matcher")) + "]"
			if command := commandOf(item); ours(command) {
				found = append(found, at+" "+command)
			} else if group := jsonc.Member(item, "hooks"); group != nil {
				found = append(found, places(group, at+".hooks", ours)...)
			}
		}
	}
	slices.Sort(found)
	return found
}

// covers reports whether v has all that patch has. So an entry to which the
// user has added a key, such as a timeout, is left alone.
func covers(v, patch *hujson.Value, top bool) bool {
	switch {
	case v.Value.Kind() != patch.Value.Kind():
		return false
	case jsonc.IsObject(patch):
		for key, want := range jsonc.Members(patch) {
			if have := jsonc.Member(v, key); (!top || jsonc.IsObject(want)) && (have == nil || !covers(have, want, false)) {
				return false
			}
		}
		return true
	case patch.Value.Kind() == '[':
		return !slices.ContainsFunc(jsonc.Items(patch), func(want *hujson.Value) bool {
			return !slices.ContainsFunc(jsonc.Items(v), func(have *hujson.Value) bool { return covers(have, want, false) })
		})
	}
	return jsonc.String(v) == jsonc.String(patch)
}

// strip removes skillgen's entries, and the containers that only they filled.
func strip(root *hujson.Value, ours func(command string) bool) {
	var emptied func(v *hujson.Value) bool
	emptied = func(v *hujson.Value) bool {
		if v.Value.Kind() != '[' {
			return jsonc.DeleteMembers(v, func(_ string, value *hujson.Value) bool { return emptied(value) })
		}
		return jsonc.DeleteItems(v, func(item *hujson.Value) bool {
			group := jsonc.Member(item, "hooks") // A matcher with its own list.
			return ours(commandOf(item)) || group != nil && emptied(group)
		})
	}
	jsonc.DeleteMembers(root, func(key string, value *hujson.Value) bool { return key == "hooks" && emptied(value) })
}

// onlyBookkeeping reports whether all that is left is what skillgen writes when
// it has to create the file.
func onlyBookkeeping(root *hujson.Value) bool {
	key := firstKey(root)
	return (key == "$schema" || key == "version") && len(root.Value.(*hujson.Object).Members) == 1 && root.IsStandard()
}
