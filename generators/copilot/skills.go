package copilot

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/generators/internal/survey"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/skillindex"
)

const (
	maxSkillName        = 64
	maxSkillDescription = 1024
)

var validSkillName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._:-]*$`)

// catalog is the skills and commands that the CLI can preload for an agent. It goes by
// the name in a skill's front matter, so the first lookup reads them all.
type catalog struct {
	*model
	plugin *survey.Plugin // Nil for the project's own agents.
	// byName has the skills that a name may be meant for, in the order in which they win.
	byName func() map[string][]*skill
	skills func() []*skill
	strays *skillindex.Index
}

type skill struct {
	name   string
	folder string // The name that Claude Code knows it by.
	body   generators.Passage
	hidden bool          // The model cannot call it, though it can be preloaded.
	fault  *survey.Fault // Why the CLI skips it, or nil.
}

func (m *model) catalog(plugin *survey.Plugin) *catalog {
	if m.catalogs[plugin] == nil {
		c := &catalog{model: m, plugin: plugin, strays: skillindex.OfProject(m.tree.FS)}
		c.skills, c.byName = sync.OnceValue(c.read), sync.OnceValue(c.index)
		m.catalogs[plugin] = c
	}
	return m.catalogs[plugin]
}

// files returns the skills and commands in the order in which they win.
func (c *catalog) files() (files []string) {
	add := func(dir string, found []string) {
		for _, file := range found {
			if path.Base(file) == layout.SkillFile && !strings.Contains(strings.TrimPrefix(file, dir), "/.") {
				files = append(files, file)
			}
		}
	}
	for _, dir := range c.inStarts(skillDirs) {
		add(dir, survey.SkillsIn(c.tree.FS, dir))
	}
	if c.plugin != nil {
		for _, dir := range c.plugin.Skills {
			add(dir, survey.Skills(c.tree.FS, dir))
		}
	}
	entries, _ := disk.ListIn(c.tree.FS, claudeCommandsDir)
	for _, entry := range entries {
		if path.Ext(entry.Name()) == ".md" {
			files = append(files, path.Join(claudeCommandsDir, entry.Name()))
		}
	}
	return files
}

func (c *catalog) read() []*skill {
	files := c.files()
	skills := make([]*skill, len(files))
	par.Each(files, func(i int, file string) { skills[i] = readSkill(c.tree.FS, survey.Read(c.tree.FS, file)) })
	return skills
}

func (c *catalog) index() map[string][]*skill {
	byName := map[string][]*skill{}
	for _, s := range c.skills() {
		for _, name := range slices.Compact([]string{s.name, s.folder}) {
			byName[name] = append(byName[name], s)
		}
	}
	return byName
}

// lookUp returns the skill that the CLI preloads for a name, or else the one that the
// name was meant for, or nil. It skips the files for which absent is true, if set.
func (c *catalog) lookUp(name string, absent func(string) bool) (intended *skill) {
	for _, s := range c.byName()[name] {
		switch {
		case absent != nil && absent(s.body.Path):
		case s.name == name && s.fault == nil:
			return s
		case intended == nil:
			intended = s
		}
	}
	return intended
}

func readSkill(fsys fs.FS, file survey.File) *skill {
	folder := survey.FolderName(file.Path)
	if path.Dir(file.Path) == claudeCommandsDir {
		folder = strings.TrimSuffix(path.Base(file.Path), ".md")
	}
	s := &skill{name: folder, folder: folder, body: generators.Passage{Path: file.Path, Text: strings.TrimSpace(file.Text)}}
	doc, fault := parse(fsys, file, codeSkillInvalid, nil, isSkillKey)
	if !strings.HasPrefix(file.Text, "---") && path.Base(file.Path) != layout.SkillFile && file.Err == nil {
		return s // A command needs no front matter.
	}
	if doc == nil {
		doc = front.Read(file.Path, file.Decoded(), nil)
		if doc == nil {
			s.fault = survey.Faultf(codeSkillInvalid, handoff.Pos{File: file.Path}, "it has no front matter").
				Hint("open the file with `---`, a `name`, a `description` and `---`, each on a line")
			s.fault = cmp.Or(survey.Unreadable(file, codeSkillInvalid), s.fault)
			return s
		}
	}
	s.name, s.hidden = doc.Name(folder), doc.Value("disable-model-invocation") == true
	s.body.Text, s.body.Line = doc.Body, doc.BodyLine
	s.fault = cmp.Or(fault, mistyped(file, doc.Matter, skillTypes, codeSkillInvalid), outOfBounds(doc.Matter, s.name))
	return s
}

func outOfBounds(m *frontmatter.Matter, name string) *survey.Fault {
	if len(name) > maxSkillName || !validSkillName().MatchString(name) {
		return survey.Faultf(codeSkillInvalid, m.Pos("name"), "its name %q is not up to 64 ASCII letters, digits and hyphens", name).
			Hint("give it such a `name`, and list it by that")
	}
	if length := utf8.RuneCountInString(m.String("description")); length > maxSkillDescription {
		return survey.Faultf(codeSkillInvalid, m.Pos("description"), "its description has %d characters, and the limit is %d", length, maxSkillDescription).
			Hint("shorten the description")
	}
	return nil
}
