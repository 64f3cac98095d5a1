package claude

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/par"
)

// shelf is the skills and commands of the project, or of one plugin. It reads a file
// only once a lookup needs it.
type shelf struct {
	fsys     fs.FS
	plugin   *survey.Plugin
	entries  []*entry
	byName   index
	byEnding index        // By what follows any colon in the name.
	byTitle  func() index // By the name in the front matter, with the plugin's in front.
}

// index has the entries for each name in the order in which they win.
type index map[string][]*entry

// entry is a name that a skill's file may have.
type entry struct {
	name   string // With its plugin's in front, if it has one.
	path   string
	plugin *survey.Plugin
	read   func() *skillText // Nil if there is no such file.
}

// skillText is a skill or a command, once it is read.
type skillText struct {
	parsed
	*entry
	file survey.File
	body generators.Passage
}

// shelf returns the skills of a plugin, or of the project for nil.
func (m *model) shelf(plugin *survey.Plugin) *shelf {
	if known := m.shelves[plugin]; known != nil {
		return known
	}
	s := &shelf{fsys: m.tree.FS, plugin: plugin, byName: index{}, byEnding: index{}}
	s.byTitle = sync.OnceValue(s.readTitles)
	skills, commands := m.inStarts(skillsDir), m.inStarts(commandsDir)
	if plugin != nil { // A manifest's skills add to the usual folder.
		skills, commands = slices.Compact(append([]string{plugin.SkillsDir()}, plugin.Skills...)), plugin.Commands
	}
	for _, dir := range skills {
		s.addSkills(dir)
	}
	for _, dir := range commands {
		s.addCommands(dir)
	}
	m.shelves[plugin] = s
	return s
}

func (s *shelf) addSkills(dir string) {
	if s.plugin != nil && survey.Has(s.fsys, dir, layout.SkillFile) {
		name, file := path.Base(dir), path.Join(dir, layout.SkillFile)
		if dir == s.plugin.Dir { // That folder has another name once it is installed.
			name = cmp.Or(parseOnce(s.fsys, file, survey.Read(s.fsys, file).Text).String("name"), name)
		}
		s.add(name, file)
		return
	}
	folders, _ := disk.ListIn(s.fsys, dir)
	for _, folder := range folders {
		s.add(folder.Name(), path.Join(dir, folder.Name(), layout.SkillFile))
	}
}

func (s *shelf) addCommands(dir string) {
	for _, file := range survey.Files(s.fsys, dir) {
		name := strings.TrimSuffix(strings.TrimPrefix(file, dir+"/"), "/"+layout.SkillFile)
		if file == dir {
			name = path.Base(file)
		}
		s.add(strings.ReplaceAll(strings.TrimSuffix(name, ".md"), "/", ":"), file)
	}
}

func (s *shelf) add(name, file string) {
	e := &entry{name: inPlugin(s.plugin, name), path: file, plugin: s.plugin}
	e.read = sync.OnceValue(func() *skillText {
		// The listing tells SKILL.md from skill.md where the file system does not.
		if !survey.Has(s.fsys, path.Dir(file), path.Base(file)) {
			return nil
		}
		skill := &skillText{entry: e, file: survey.Read(s.fsys, file)}
		skill.parsed = parseOnce(s.fsys, file, skill.file.Text)
		skill.body = generators.Passage{Path: file, Text: skill.Body, Line: skill.BodyLine}
		return skill
	})
	s.entries, s.byName[e.name] = append(s.entries, e), append(s.byName[e.name], e)
	for _, ending, more := strings.Cut(e.name, ":"); more; _, ending, more = strings.Cut(ending, ":") {
		s.byEnding[ending] = append(s.byEnding[ending], e)
	}
}

// paths returns the files that the shelf may have, and those of them that the settings hide.
func (s *shelf) paths(settings agentSettings) (files []string, hidden map[string]bool) {
	hidden = map[string]bool{}
	for _, e := range s.entries {
		files, hidden[e.path] = append(files, e.path), settings.hides(e.name)
	}
	return files, hidden
}

func (s *shelf) readTitles() index {
	skills := slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return path.Base(e.path) != layout.SkillFile })
	par.Each(skills, func(_ int, e *entry) { e.read() })
	titles := index{}
	for _, e := range skills {
		if skill := e.read(); skill != nil {
			title := inPlugin(s.plugin, skill.String("name"))
			titles[title] = append(titles[title], e)
		}
	}
	return titles
}

func inPlugin(plugin *survey.Plugin, name string) string {
	if plugin == nil {
		return name
	}
	return plugin.Name + ":" + name
}

func (s *skillText) isDescribed() bool {
	_, isList := s.Value("description").([]any)
	written := s.Value("description") != nil && s.Value("description") != ""
	return written && !isList || s.String("when_to_use") != ""
}

func (s *skillText) isConditional() bool {
	limits := func(pattern string) bool { return pattern != "**" }
	return s.plugin == nil && layout.IsSkillFile(s.path) && slices.ContainsFunc(front.Names(s.Value("paths")), limits)
}
