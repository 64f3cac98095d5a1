package resolve

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
)

// pickListed looks up the skills that an adopted agent's file lists. Those that
// can be delivered have their paths by now.
func (r *resolver) pickListed(who string, names []config.Name) (matches []match) {
	for _, name := range names {
		if source.IsPath(name.Text) {
			matches = append(matches, r.atPath(name, true)...)
			continue
		}
		why, remedy := WhyNotFound(r.Catalog, name, r.Config.File)
		r.problems.Errorf(name.Pos, "%s lists the skill %q, which %s", who, name.Text, why).Hint("%s", remedy)
	}
	return matches
}

// WhyNotFound completes "the skill, which" for a name that an adopted agent's file
// lists and that stands for no input.
func WhyNotFound(catalog *source.Catalog, name config.Name, configFile string) (why, remedy string) {
	if clashing := catalog.ListedSkills(name.Text, name.Pos.File); len(clashing) > 1 {
		return "is in several tiles: " + strings.Join(entryNames(clashing), ", "),
			fmt.Sprintf("write it as TILE:%s; or exclude it in %s, and give its full name under `skills` there", name.Text, configFile)
	}
	exclude := fmt.Sprintf("put `exclude: {skills: [%s]}` on this agent in %s", name.Text, configFile)
	found, ignoredBy := catalog.Stray(name.Text, true)
	switch {
	case ignoredBy != "":
		return "git ignores (" + ignoredBy + ")", fmt.Sprintf("%s; or, if it is not private, add %s to `sources` there", exclude, found)
	case found != "":
		return "is in no source", fmt.Sprintf("it is in %s: add %s to `sources` in %s", found, path.Dir(found), configFile)
	}
	return "exists nowhere in the project", cmp.Or(installRemedy(catalog), "add the skill or remove it here; or "+exclude)
}

// checkAdopted warns of what an agent that is adopted in place has on the other platforms,
// and not on its own.
func (r *resolver) checkAdopted(a *config.Agent, p picked, own choice) {
	const move = "move the file to a folder such as agents/ and list that under `adopt`, to have it generated for every target"
	home := a.Original.Home
	if !slices.Contains(r.Targets, home) || a.Targets != nil && !slices.Contains(a.Targets, home) {
		return
	}
	hook, canHook := r.Hooks[home]
	what, remedy := "what "+r.Config.File+" adds to it", move
	lacksText := !hook.On && (a.Entry.Prompt != "" || len(r.additions(a, p, own).entries) > 0)
	switch {
	case lacksText && canHook:
		remedy = "set `hooks: true` under the target " + home + "; or " + move
	case lacksText:
	case a.Entry.Description != "" || a.Entry.Tools != nil || a.Entry.Fields[home] != nil:
		what = "a description, tool or field from " + r.Config.File
	default:
		return
	}
	r.problems.Warnf(a.Pos, "agent %q: %s does not reach %s, which runs this file as it is", a.Name, what, home).WithCode(diag.OriginalOnly).Hint("%s", remedy)
}
