package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/git"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// Drift is a file that is not as it should be, and why.
type Drift struct {
	Path   string       `json:"path"`
	Target string       `json:"target"`
	State  output.State `json:"state"`
	Reason string       `json:"reason"`
	Diff   string       `json:"diff"`
}

// cause is an input that differs from the lock. One without a name affects all.
type cause struct{ name, words string }

// causes compares two records of a target's inputs.
func (p *Project) causes(old, current *lock.Target) (found []cause) {
	switch {
	case old == nil:
		return []cause{{"", "the lock has no record of this target"}}
	case current == nil:
		return []cause{{"", "the target is turned off"}}
	case old.Config != current.Config:
		found = append(found, cause{"", "the configuration" + parenthesis(p.Config.File) + " changed"})
	}
	// What a new configuration adds or drops needs no mention of its own.
	reconfigured := found != nil
	for _, name := range union(old.Prompts, current.Prompts) {
		if was, is := old.Prompts[name], current.Prompts[name]; was != is && was != "" && is != "" {
			found = append(found, cause{name, "the prompt file " + name + " changed"})
		}
	}
	for _, name := range union(old.Tiles, current.Tiles) {
		was, had := old.Tiles[name]
		is, has := current.Tiles[name]
		words := ""
		switch {
		case was == is || had != has && reconfigured:
			continue
		case !had:
			words = "is new"
		case !has:
			words = "is gone"
		case was.Listed != is.Listed && was.Listed == listedLocal:
			words = "left the working tree"
		case was.Listed != is.Listed && is.Listed == listedLocal:
			words = "is now in the working tree"
		case was.Version != is.Version:
			words = "changed" + parenthesis(cmp.Or(was.Version, "no version")+" to "+cmp.Or(is.Version, "no version"))
		case was.Listed != is.Listed:
			words = "changed in " + source.ProjectFile + parenthesis(cmp.Or(was.Listed, "unlisted")+" to "+cmp.Or(is.Listed, "unlisted"))
		default:
			words = "changed"
		}
		found = append(found, cause{name, "the tile " + name + " " + words})
	}
	if found == nil && old.Dependencies != current.Dependencies {
		found = append(found, cause{"", "the dependencies in " + source.ProjectFile + " changed"})
	}
	return found
}

func parenthesis(s string) string {
	if s == "" {
		return ""
	}
	return " (" + s + ")"
}

func union[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// blame words the causes that bear on a file with the given inputs, or all of
// them if none is known to.
func blame(causes []cause, inputs map[string]bool) string {
	var own, all []string
	for _, c := range causes {
		if slices.Contains(all, c.words) {
			continue
		}
		if all = append(all, c.words); c.name == "" || inputs[c.name] {
			own = append(own, c.words)
		}
	}
	if own == nil {
		own = all
	}
	return words.ShortList(own)
}

// DriftReasons says why each of the result's changes is due.
func (p *Project) DriftReasons(r *Result) []Drift {
	if len(r.Changes) == 0 {
		return []Drift{}
	}
	old := p.oldLock()
	byTarget := map[string][]cause{}
	for _, name := range union(old, r.lock) {
		byTarget[name] = p.causes(old[name], r.lock[name])
		byTarget[""] = append(byTarget[""], byTarget[name]...) // The lock has no target.
	}
	inputs := p.inputs(r.rendered)
	drifts := make([]Drift, len(r.Changes))
	for i, c := range r.Changes {
		why := blame(byTarget[c.Target], inputs[c.Path])
		if entry := old[c.Target]; c.State == output.Missing && (c.Record || entry != nil && entry.Outputs[c.Path] != "") {
			why = ""
		}
		if c.Kind == generators.Merge && c.State == output.Outdated {
			why = cmp.Or(why, otherEntries)
		}
		state := c.State
		if c.Record && conflict.Count(c.Old) > 0 {
			state = output.Conflicted
		}
		drifts[i] = Drift{Path: c.Path, Target: c.Target, State: state, Reason: reason(state, why)}
	}
	p.noteIgnored(drifts)
	return drifts
}

// inputs returns the tiles and prompt files that go into each output.
func (p *Project) inputs(rendered []Rendered) map[string]map[string]bool {
	prompts := map[string]string{}
	for _, a := range p.Config.Agents {
		prompts[a.Name] = a.PromptFile.Text
	}
	inputs := map[string]map[string]bool{}
	for _, r := range rendered {
		for _, d := range r.Deliveries {
			if inputs[d.Path] == nil {
				inputs[d.Path] = map[string]bool{}
			}
			inputs[d.Path][d.Section.Tile.Name] = true
			if d.Route != generators.Preloaded {
				inputs[d.Path][prompts[d.Agent.Name]] = true
			}
		}
	}
	return inputs
}

// otherEntries is the reason for hook entries that differ though no input does.
// They have no seal, which would tell the two cases apart.
const otherEntries = "its hook entries were changed by hand, or come from another version of skillgen"

func reason(state output.State, why string) string {
	switch state {
	case output.Edited:
		return "edited by hand"
	case output.Foreign:
		return "not written by skillgen"
	case output.Conflicted:
		return "it has a merge conflict"
	case output.Missing:
		return strings.TrimSuffix("missing: "+why, ": ")
	case output.Stale:
		return strings.TrimSuffix("no longer generated: "+why, ": ")
	}
	return cmp.Or(why, "it comes from another commit, or from another version of skillgen")
}

const ignoreRemedy = "mend .gitignore or, for .claude/skills, set `inline: true` under the target claude"

// ignored returns the rule by which git ignores each of names.
func (p *Project) ignored(names []string) map[string]string {
	if p.Disk.Repo == "" {
		return nil
	}
	resolved := make([]string, len(names))
	par.Each(names, func(i int, name string) {
		resolved[i], _ = p.Disk.Real(name) // Git refuses a path through a link.
	})
	rules := git.Ignored(p.Disk, slices.DeleteFunc(slices.Clone(resolved), func(name string) bool { return name == "" }))
	byName := map[string]string{}
	for i, name := range names {
		if rule := rules[resolved[i]]; rule != "" {
			byName[name] = rule
		}
	}
	return byName
}

func (p *Project) noteIgnored(drifts []Drift) {
	var missing []string
	for _, d := range drifts {
		if d.State == output.Missing {
			missing = append(missing, d.Path)
		}
	}
	rules := p.ignored(missing)
	for i, d := range drifts {
		if rule := rules[d.Path]; rule != "" {
			drifts[i].Reason += "; git ignores it (" + rule + "): " + ignoreRemedy
		}
	}
}

// WarnIgnored warns of the new files that git would keep from a teammate, once
// for each rule that ignores some.
func (p *Project) WarnIgnored(r *Result) (problems diag.List) {
	var created []string
	for _, c := range r.Changes {
		if !c.Existed {
			created = append(created, c.Path)
		}
	}
	rules, byRule := p.ignored(created), map[string][]string{}
	for _, name := range created {
		if rule := rules[name]; rule != "" {
			byRule[rule] = append(byRule[rule], name)
		}
	}
	for rule, names := range byRule {
		what := "this file"
		if len(names) > 1 {
			what += " and " + words.Count(len(names)-1, "other")
		}
		problems.Warnf(diag.Pos{File: names[0]}, "git ignores %s (%s), so a fresh clone would not get the whole handoff", what, rule).WithCode(diag.GitIgnored).Hint(ignoreRemedy)
	}
	return p.finish(problems, diag.File, nil)
}
