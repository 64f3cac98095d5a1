package claude

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/repair"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lazy"
)

// missing says why there is no skill of that name.
func (c *auditor) missing(listed string, own *survey.Plugin) lookup {
	name, prefix := listed, ""
	if plugin := c.pluginOf(name, own); plugin != nil && name != inPlugin(plugin, "") {
		own, prefix = plugin, inPlugin(plugin, "")
		name = strings.TrimPrefix(name, prefix)
	}
	dir := skillsDir
	if own != nil {
		dir = own.SkillsDir()
	} else if len(c.tree.Starts) > 0 && survey.Exists(c.tree.FS, path.Join(c.tree.Starts[0], skillsDir)) {
		dir = path.Join(c.tree.Starts[0], skillsDir)
	}
	name = strings.TrimSuffix(strings.ReplaceAll(name, ":", "/"), "/"+layout.SkillFile)
	if fault := c.notAFolder(path.Join(dir, name)); fault != nil {
		return lookup{fault: fault}
	}
	if nested := c.nested(dir, name); nested != nil {
		return c.tooDeep(listed, name, dir, nested, own)
	}
	var known []string
	for _, e := range c.shelf(own).entries {
		if e.read() != nil {
			known = append(known, strings.TrimPrefix(e.name, inPlugin(own, "")))
		}
	}
	if right := survey.Respelt(strings.TrimPrefix(listed, prefix), known); right != "" {
		fault := survey.Faultf(codeSkillMissing, handoff.Pos{}, "the skill's name is %s", right).Hint("list it as %s", prefix+right)
		return lookup{fault: fault, listAs: prefix + right}
	}
	return lookup{fault: survey.Missing(codeSkillMissing, name, dir, c.strays.First(path.Base(name)), known)}
}

// retired matches a folder in which a skill is kept out of use.
var retired = lazy.Regexp(`(?i)/([_.][^/]*|archived?|backups?|deprecated|disabled|drafts?|legacy|old|retired)/`)

// tooDeep is the lookup of a skill that has files too deep in dir.
func (c *auditor) tooDeep(listed, name, dir string, files []string, own *survey.Plugin) lookup {
	from := path.Dir(files[0])
	fault := survey.Missing(codeSkillNested, name, dir, files[0], nil)
	fault.Message = "it is in " + from + ", and only the folders directly in " + dir + " are skills"
	switch {
	case len(files) > 1:
		return lookup{fault: diag.Attach(fault, repair.Refusal("several skills have that name"))}
	case retired().MatchString(strings.TrimPrefix(files[0], dir)):
		return lookup{fault: diag.Attach(fault, repair.Refusal("the skill may have been put away on purpose"))}
	case own != nil:
		return lookup{fault: diag.Attach(fault, repair.Refusal("the plugin's manifest could name the folder as well"))}
	}
	found := lookup{fault: diag.Attach(fault, repair.Move(from, path.Join(dir, path.Base(from)), nil))}
	if listed != path.Base(from) {
		found.listAs = path.Base(from)
	}
	return found
}

// nested returns the files of the skills with that name that are too deep in dir.
func (c *auditor) nested(dir, name string) (files []string) {
	ending := "/" + name + "/" + layout.SkillFile
	for _, file := range c.below(dir) {
		if strings.HasSuffix(file, ending) && path.Dir(path.Dir(file)) != dir {
			files = append(files, file)
		}
	}
	return files
}

// below returns all the Markdown in a folder of skills, also within each skill.
func (c *auditor) below(dir string) []string {
	if _, known := c.walked[dir]; !known {
		c.walked[dir] = survey.Markdown(c.tree.FS, dir)
	}
	return c.walked[dir]
}

// notAFolder explains something that is where a skill's folder should be.
func (c *auditor) notAFolder(folder string) *survey.Fault {
	fault := func(format string) *survey.Fault {
		return survey.Faultf(codeSkillMissing, handoff.Pos{}, format, folder)
	}
	info, err := fs.Stat(c.tree.FS, folder)
	switch {
	case errors.Is(err, disk.ErrOutside):
		return fault("%s leads out of the repository, so a clone lacks it").Hint("replace the link with the skill itself")
	case err != nil && survey.Has(c.tree.FS, path.Dir(folder), path.Base(folder)):
		return fault("%s is a link to nothing").Hint("restore what it points at, or put the skill itself in its place")
	case err != nil && survey.Exists(c.tree.FS, folder+".md"):
		want := path.Join(folder, layout.SkillFile)
		return diag.Attach(fault("%s.md is a file, and a skill is a folder").Hint("move it to %s", want), repair.Move(folder+".md", want, nil))
	case err == nil && !info.IsDir():
		return fault("%s is a file, as a link is in a clone with core.symlinks=false").Hint("put the skill's folder in its place, or clone with links")
	}
	return nil
}
