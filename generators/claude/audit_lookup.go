package claude

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/skillindex"
)

// orAdopt is the remedy that leaves a skill as it is: a generated agent gets it anyway.
const orAdopt = ", or move the agent's file to agents/ and list that under `adopt` in skillgen.yaml"

// auditor is the model with what only an audit needs: the reasons for a loss, and the
// setups for a proof.
type auditor struct {
	*model
	strays *skillindex.Index
	walked map[string][]string // By folder: see below.
	setups map[any]*generators.Setup
	// loadable are the plugins that the client does not refuse.
	loadable func() []*survey.Plugin
}

func newAuditor(tree generators.Tree) *auditor {
	c := &auditor{model: newModel(tree), strays: skillindex.OfProject(tree.FS), walked: map[string][]string{}, setups: map[any]*generators.Setup{}}
	c.loadable = sync.OnceValue(func() []*survey.Plugin {
		return slices.DeleteFunc(slices.Clone(c.plugins.All()), func(plugin *survey.Plugin) bool { return refusalOf(tree.FS, plugin).loss != nil })
	})
	return c
}

// lookup is what a name under `skills` stands for. With no field set, it is one
// of Claude Code's own skills.
type lookup struct {
	skill   *skillText
	fault   *survey.Fault
	outside bool       // It depends on which plugins the user has installed.
	listAs  string     // The name under which the agent would get the skill, after the fault's own fix.
	rival   *skillText // Another plugin's skill, which the agent would get in another order.
}

// find looks a name up for an agent of the plugin own, or of the project if that is
// nil, and says why the skill does not arrive.
func (c *auditor) find(name string, own *survey.Plugin) lookup {
	switch found, bundled := c.lookUp(name, own, nil); {
	case bundled:
		return shadowed(cmp.Or(found, c.ownSkill(name, own)))
	case found != nil && own != nil && found.plugin == own && !strings.Contains(name, ":"):
		return c.amongPlugins(name, found)
	case found != nil:
		return lookup{skill: found, fault: c.skipped(found)}
	}
	inOthers := first(nil, c.endingIn(name, c.plugins.All()))
	switch {
	case c.isForeign(name), own != nil && inOthers != nil:
		return lookup{outside: true}
	case inOthers != nil:
		fault := survey.Faultf(codeSkillMissing, handoff.Pos{}, "it is in %s, in a plugin that the project does not turn on", path.Dir(inOthers.path))
		return lookup{fault: fault.Hint("add the plugin to `enabledPlugins` in %s, or copy the skill to %s", projectSettings, skillsDir)}
	}
	lost := c.missing(name, own)
	if lost.listAs == "" && diag.FixOf(lost.fault) == nil && lost.fault.Code == codeSkillMissing && c.enablesOutsidePlugin() {
		return lookup{outside: true}
	}
	return lost
}

// enablesOutsidePlugin reports whether the settings turn on a plugin that the repository lacks.
func (c *auditor) enablesOutsidePlugin() bool {
	for id, value := range c.settings().EnabledPlugins {
		if name, _, _ := strings.Cut(id, "@"); value != false && c.plugins.Named(name) == nil {
			return true
		}
	}
	return false
}

// ownSkill returns a plugin's skill of that name, or nil. So it does if own is nil.
func (c *auditor) ownSkill(name string, own *survey.Plugin) *skillText {
	if own == nil {
		return nil
	}
	return first(nil, c.shelf(own).byName[inPlugin(own, name)])
}

// amongPlugins is the lookup of a plugin's own skill by its bare name, which means that
// of the first plugin to have one.
func (c *auditor) amongPlugins(name string, own *skillText) lookup {
	found := lookup{skill: own, fault: c.skipped(own)}
	earlier := true
	for _, plugin := range c.loadable() {
		earlier = earlier && plugin != own.plugin
		other := c.ownSkill(name, plugin)
		switch {
		case other == nil:
		case earlier && other.Body != own.Body:
			fault := survey.Faultf(codeSkillClash, handoff.Pos{}, "it gets %s, if that plugin is loaded first", other.path).Hint("list it as %s", own.name)
			return lookup{skill: own, fault: fault, listAs: own.name}
		case earlier:
			earlier = false
		case other.Body != own.Body && found.rival == nil:
			found.rival, found.listAs = other, own.name
		}
	}
	return found
}

// shadowed is the lookup of a bundled skill's name, which s may have wanted.
func shadowed(s *skillText) lookup {
	if s == nil {
		return lookup{}
	}
	fault := survey.Faultf(codeSkillMissing, s.Pos("name"), "Claude Code's own skill of that name is loaded instead of %s", s.path)
	if s.plugin != nil {
		fault.Code = codeSkillClash
	}
	return lookup{skill: s, fault: fault.Hint("list it as %s", s.name), listAs: s.name}
}

// isForeign reports whether name is that of a skill in a plugin that the
// repository lacks. `group:skill` for a nested folder only looks like one.
func (c *auditor) isForeign(name string) bool {
	nested := path.Join(skillsDir, strings.ReplaceAll(name, ":", "/"), layout.SkillFile)
	return strings.Contains(name, ":") && c.pluginOf(name, nil) == nil && !survey.Exists(c.tree.FS, nested)
}

// skipped says why Claude Code does not preload a skill that it finds, or returns nil.
func (c *auditor) skipped(s *skillText) *survey.Fault {
	const hiding = "disable-model-invocation"
	switch {
	case s.file.Size > maxSkillFile:
		return survey.Faultf(codeSkillSize, s.Pos(""), "%s has %d bytes, and the limit is %d", s.path, s.file.Size, maxSkillFile).
			Hint("move a part of it into other files, and link to them")
	case s.file.Err != nil || strings.Contains(s.file.Text[:min(len(s.file.Text), 8)], "\x00"):
		return survey.Unreadable(s.file, codeSkillUnread)
	case isOn(s.Value(hiding)):
		fault := survey.Faultf(codeSkillHidden, s.Pos(hiding), "the skill sets `%s`", hiding).
			Hint("remove line %d of %s"+orAdopt, s.Pos(hiding).Line, s.path)
		return diag.Attach(fault, repair.Refusal("without that line, any agent could start the skill by itself"))
	case s.plugin != nil && s.err != nil:
		fault := survey.Faultf(codeSkillHidden, s.Pos(""), "a plugin's skill needs a `description`, and the front matter of %s is not valid YAML", s.path)
		return diag.Attach(fault.Hint("put the value in 'single quotes', or indent its lines below `key: |`"), s.file.Repair(nil).Syntax())
	case s.plugin != nil && !s.isDescribed():
		return survey.Faultf(codeSkillHidden, s.Pos("description"), "a plugin's skill needs a `description`, and the client finds none").
			Hint("open %s with three lines: `---`, `description:` with what it is for, and `---`", s.path)
	case s.isConditional():
		fault := survey.Faultf(codeSkillPaths, s.Pos("paths"), "the skill has `paths`, and such a skill is never preloaded").
			Hint("remove `paths` from %s"+orAdopt, s.path)
		return diag.Attach(fault, repair.Refusal("without `paths`, the skill would be offered for every file"))
	case s.plugin == nil && c.settings().hides(s.name):
		return survey.Faultf(codeSkillHidden, handoff.Pos{}, "`skillOverrides` sets it to %q", c.settings().SkillOverrides[s.name]).
			Hint("remove that entry from %s", c.settings().path)
	}
	return nil
}
