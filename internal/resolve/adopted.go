package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
)

// pickListed looks up the skills that an adopted agent's file lists. Those that
// exist have their paths by now.
func (r *resolver) pickListed(who string, names []config.Name) (matches []match) {
	for _, name := range names {
		if source.IsPath(name.Text) {
			matches = append(matches, r.pieces(who, []config.Name{name}, true)...)
			continue
		}
		if namesakes := r.Catalog.Namesakes(name.Text); namesakes != nil {
			r.problems.Errorf(name.Pos, "%s lists the skill %q, which is in several tiles: %s", who, name.Text, strings.Join(namesakes, ", ")).
				Hint("write it as TILE:%s; or exclude it in %s, and give its full name under `skills` there", name.Text, r.Config.File)
			continue
		}
		r.suggested++
		if found := r.outsideSources(name.Text, true); found != "" {
			r.problems.Errorf(name.Pos, "%s lists the skill %q, which is in no source", who, name.Text).
				Hint("it lies in %s: add %s to `sources` in %s", path.Clean(found), path.Dir(found), r.Config.File)
			continue
		}
		problem := r.problems.Errorf(name.Pos, "%s lists the skill %q, which exists nowhere in the project", who, name.Text).
			Hint("add the skill or remove it here; or put `exclude: {skills: [%s]}` on this agent in %s", name.Text, r.Config.File)
		r.blameMissing(problem)
	}
	return matches
}

// checkAdopted warns of what an adopted agent has on one platform and not on another.
func (r *resolver) checkAdopted(a *config.Agent, p picked, own choice) {
	targets := slices.DeleteFunc(slices.Clone(r.Targets), func(target string) bool {
		return a.Targets != nil && !slices.Contains(a.Targets, target)
	})
	listed := entriesOf(p.listed)
	isAdded := func(e *source.Entry) bool {
		readByClient := !e.Skill && strings.HasPrefix(e.Piece.Path, a.Layout.RuleDir+"/")
		return !readByClient && !slices.Contains(listed, e)
	}
	adds := a.Amended || slices.ContainsFunc(own.entries, isAdded)
	if home := a.Original.Home; adds && slices.Contains(targets, home) {
		r.problems.Warnf(a.Pos, "agent %q: what %s adds to it does not reach %s, which runs this file as it is", a.Name, r.Config.File, home).
			WithCode(diag.OriginalOnly).Hint("move the file to a folder such as agents/ and `adopt` that, to have it generated for every target")
	}
	others := slices.DeleteFunc(targets, func(target string) bool { return target == a.Original.Format })
	if len(a.Untranslated) > 0 && len(others) > 0 {
		r.problems.Warnf(a.Pos, "agent %q: left out for %s: %s", a.Name, strings.Join(others, ", "), strings.Join(a.Untranslated, ", ")).
			WithCode(diag.Untranslated).Hint("set a target's own fields under the agent in %s, or put this code under `allow`", r.Config.File)
	}
}
