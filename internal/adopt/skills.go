package adopt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/skillindex"
	"github.com/skillgen/skillgen/internal/source"
)

// FindSkills replaces the names of the skills that adopted agents list with their
// paths, also where an agent's exclude or on_demand has them. A name that exists
// nowhere stays as it is, unless it is excluded.
func FindSkills(d *disk.FS, c *config.Config, catalog *source.Catalog, platforms []generators.Generator) {
	finder := &skillFinder{d, catalog, platforms, map[string][]client.Client{}, map[string]*skillindex.Index{}}
	for _, a := range c.Agents {
		var listed []config.Name
		for _, name := range a.Listed {
			isNamed := func(other config.Name) bool { return disk.Fold(other.Text) == disk.Fold(name.Text) }
			file := finder.find(name.Text, a)
			excluded := slices.ContainsFunc(a.Entry.NoSkills, isNamed)
			switch {
			case excluded && (file == "" || !picksSkills(a.Entry.Selection) && !picksSkills(c.Always)):
				// It is never read, so it may be broken.
				a.NoSkills = slices.DeleteFunc(slices.Clone(a.NoSkills), isNamed)
			case file != "":
				a.NoSkills = rename(a.NoSkills, isNamed, "./"+file)
				a.Selection.OnDemand = rename(a.Selection.OnDemand, isNamed, "./"+file)
				listed = append(listed, config.Name{Text: "./" + file, Pos: name.Pos})
			default:
				listed = append(listed, name)
			}
		}
		a.Listed = listed
		if a.Original != nil {
			finder.excludeCallable(a, picksSkills(a.Entry.Selection) || picksSkills(c.Always))
		}
	}
}

// picksSkills reports whether a selection may give a skill that an exclusion must also cover.
func picksSkills(s config.Selection) bool { return len(s.Tiles)+len(s.Skills)+len(s.OnDemand) > 0 }

// skillFinder finds the files of the skills that adopted agents list.
type skillFinder struct {
	disk      *disk.FS
	catalog   *source.Catalog
	platforms []generators.Generator
	clients   map[string][]client.Client   // By the folder in which they start.
	indexes   map[string]*skillindex.Index // By their folders.
}

// find returns the skill that the agent's own client takes. Where that has none, the
// other platforms should still get the one that the author meant: one that is nested
// in the client's folders, a source's, a command, one in the skills folder of the
// agent's plugin or of the project, or last a single file among the client's skills.
func (f *skillFinder) find(name string, a *config.Agent) string {
	project := ProjectOf(a.Original.Path, a.Layout)
	if found := f.client(a.Original.Format, project).Skill(name, a.Original.Path, f.isLeftOut); found != "" {
		return found
	}
	if former := f.catalog.FormerSkill(a.Name, name); former != nil {
		return former.Path()
	}
	for _, start := range f.disk.Above(project) {
		var dirs []string
		for _, dir := range a.Layout.SkillDirs {
			dirs = append(dirs, path.Join(start, dir))
		}
		if found := f.below(name, dirs...); found != "" {
			return found
		}
	}
	if found := f.catalog.ListedSkills(name, a.Original.Path); len(found) == 1 {
		return found[0].Path()
	}
	parent, _, _ := strings.Cut("./"+a.Original.Path, "/agents/")
	return cmp.Or(f.fileIn(name, a.Layout.CommandDir), f.below(name, path.Join(parent, "skills")), f.below(name, "skills"),
		f.fileIn(name, a.Layout.SkillDirs...))
}

// excludeCallable notes the skills that an adopted agent's client offers it, and that its
// entry excludes. If picks is set, such an exclusion may cover a selected skill too.
func (f *skillFinder) excludeCallable(a *config.Agent, picks bool) {
	for _, name := range a.Entry.NoSkills {
		file := f.callable(name.Text, a)
		if file == "" {
			continue
		}
		a.NoCallable = append(a.NoCallable, config.Name{Text: file, Pos: name.Pos})
		if !picks && !slices.ContainsFunc(a.Listed, func(listed config.Name) bool { return listed.Text == "./"+file }) {
			a.NoSkills = slices.DeleteFunc(slices.Clone(a.NoSkills), func(other config.Name) bool { return other.Text == name.Text })
		}
	}
}

// callable returns the file of the skill that an adopted agent's client offers under a
// name, or at the path of a skill's folder or file. It is "" if there is none.
func (f *skillFinder) callable(written string, a *config.Agent) string {
	place := strings.TrimSuffix(path.Clean(written), "/"+layout.SkillFile)
	name, start := path.Base(place), ProjectOf(a.Original.Path, a.Layout)
	for _, dir := range append(slices.Clone(a.Layout.SkillDirs), a.Layout.CommandDir) {
		if above, below, found := strings.Cut("./"+place, "/"+dir+"/"); found {
			start = path.Clean(above)
			if dir == a.Layout.CommandDir {
				name = strings.ReplaceAll(strings.TrimSuffix(below, ".md"), "/", ":")
			}
		}
	}
	file := f.client(a.Original.Format, start).Skill(name, a.Original.Path, f.isLeftOut)
	if written != name && place != file && place != path.Dir(file) {
		return ""
	}
	return file
}

func (f *skillFinder) client(target, start string) client.Client {
	if f.clients[start] == nil {
		f.clients[start] = client.All(f.disk, f.platforms, start)
	}
	clients := f.clients[start]
	return clients[slices.IndexFunc(clients, func(c client.Client) bool { return c.Target == target })]
}

func (f *skillFinder) isLeftOut(file string) bool { return f.disk.LeftOutBy(file) != "" }

// below returns the best skill of that name in dirs that is an input, or "".
func (f *skillFinder) below(name string, dirs ...string) string {
	key := strings.Join(dirs, "\x00")
	if f.indexes[key] == nil {
		f.indexes[key] = skillindex.Of(f.disk, dirs...)
	}
	for _, file := range f.indexes[key].Find(name) {
		if !f.isLeftOut(file) {
			return file
		}
	}
	return ""
}

// fileIn returns the first NAME.md in dirs that is an input, or "".
func (f *skillFinder) fileIn(name string, dirs ...string) string {
	for _, dir := range dirs {
		file := path.Join(dir, strings.ReplaceAll(name, ":", "/")+".md")
		if strings.HasPrefix(file, dir+"/") && f.disk.Has(file) && !f.isLeftOut(file) {
			return file
		}
	}
	return ""
}

// rename returns a copy of names in which those that match have the given text.
func rename(names []config.Name, matches func(config.Name) bool, text string) []config.Name {
	names = slices.Clone(names)
	for i, name := range names {
		if matches(name) {
			names[i].Text = text
		}
	}
	return names
}
