package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

var (
	// notOwn are the folders of dependencies, tools' state and build output.
	notOwn = []string{
		".git", ".tessl", "node_modules", "vendor", "venv", ".venv", "site-packages", "__pycache__", ".tox", "worktrees", ".worktrees",
		"build", "dist", "out", "target", "obj", ".gradle", ".next", ".nuxt", ".cache", ".terraform", "Pods",
	}
	// samples are the folders whose skills are there to be looked at, not used.
	samples = []string{"test", "tests", "__tests__", "testdata", "fixtures", "__fixtures__", "evals", "examples"}
	// configurations mark a project of its own.
	configurations = []string{"skillgen.yaml", "skillgen.yml"}
)

// survey is the skills and the packages in a project's folders.
type survey struct {
	disk     *disk.FS
	isOutput func(file string) bool

	skills   []string          // Their folders.
	packages []string          // The folders with a manifest or a marketplace, parents first.
	links    map[string]int    // How many of a collection's skills are links.
	leftOut  map[string]string // Why, by folder.
	texts    map[string]string
}

func surveyOf(d *disk.FS, isOutput func(file string) bool) *survey {
	s := &survey{disk: d, isOutput: isOutput, links: map[string]int{}, leftOut: map[string]string{}, texts: map[string]string{}}
	s.walk(".", "")
	return s
}

// walk surveys dir. If why is set, all that is in it is left out for that reason.
func (s *survey) walk(dir, why string) {
	has := func(name string) bool { return s.disk.Has(path.Join(dir, name)) }
	if dir != "." && slices.ContainsFunc(configurations, has) {
		s.leftOut[dir] = "it is a project with a configuration of its own"
		return
	}
	if dir != "." && has(ProjectFile) && why == "" {
		s.leftOut[path.Join(dir, ProjectFile)] = "its tiles are another project's: add " + dir + " to `sources` to use them"
	}
	isPackage := hasManifest(s.disk, dir) || has(Marketplace)
	if isPackage && why == "" {
		s.packages = append(s.packages, dir)
	}
	if hasSkill(s.disk, dir) {
		s.addSkill(dir, why)
		if dir != "." && !isPackage && !isSkillsFolder(dir) {
			why = cmp.Or(why, "it is a part of the skill "+dir)
		}
	}
	entries, _ := s.disk.List(dir) // What cannot be listed cannot be a source.
	for _, entry := range entries {
		base, name := entry.Name(), path.Join(dir, entry.Name())
		isGroup := why == "" && isSkillsFolder(collectionOf(name)) // Among skills, "build" and "test" are topics.
		switch {
		case isLink(entry):
			s.addLink(name, why)
		case !entry.IsDir(), base == "node_modules":
		case slices.Contains(notOwn, base) && !isGroup:
		case slices.Contains(samples, base) && !isGroup && why == "":
			s.walk(name, "it lies among tests or examples")
		default:
			s.walk(name, why)
		}
	}
}

// addLink takes a link to a skill's folder. A link to any other folder is not
// followed: what it leads to is surveyed under its own name.
func (s *survey) addLink(name, why string) {
	_, err := s.disk.Real(name)
	switch {
	case strings.HasPrefix(path.Base(name), tesslLinkPrefix):
	case isOutside(err) && isSkillsFolder(collectionOf(name)):
		s.leftOut[name] = "it is a link that leaves the repository"
	case hasSkill(s.disk, name):
		s.links[collectionOf(name)]++
		s.addSkill(name, why)
	}
}

func (s *survey) addSkill(dir, why string) {
	switch {
	case s.isGenerated(path.Join(dir, skillFile)):
	case why != "":
		s.leftOut[dir] = why
	default:
		s.skills = append(s.skills, dir)
	}
}

func (s *survey) isGenerated(file string) bool {
	return s.isOutput != nil && s.isOutput(file) || isGenerated(s.read(file))
}

// read returns "" for a file that cannot be read, which its tile will report.
func (s *survey) read(file string) string {
	text, known := s.texts[file]
	if !known {
		in, _ := s.disk.ReadText(file)
		text, s.texts[file] = in.Text, in.Text
	}
	return text
}
