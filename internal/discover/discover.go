// Package discover proposes the sources of a project that has no configuration yet.
//
// It searches all but dependencies and build output, and lists the sources that give
// each skill once. It leaves out, each with its reason: copies and links, skills among
// tests or examples or within another skill, those that a plugin does not list, what
// git ignores, and projects of their own.
package discover

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/frontmatter"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/source"
)

// Result is what [Sources] found.
type Result struct {
	Sources []string  // Folders and globs, for `sources`. It is empty if the project has nothing.
	LeftOut []LeftOut // By path.
}

// LeftOut is a skill's folder, or a whole project, that the sources do not give.
type LeftOut struct {
	Path string
	Reason
}

// Reason says why something is left out.
type Reason struct {
	Kind Kind
	Why  string // A clause, such as "it is the same skill as skills/lint".
}

// Kind is what the reasons that differ only in a path have in common.
type Kind int

// The kinds of reason. The zero value is none.
const (
	Ignored Kind = iota + 1
	Repeated
	Sample
	Inner
	Unlisted
	OtherProject
	Outside
	NoSource
)

// discoverer chooses the sources for what a survey found.
type discoverer struct {
	*survey
	sources   []string
	manifests map[string]string // Those of the packages that were considered, by folder.
	given     map[string]bool   // The folders of the skills that the sources give.
	covered   map[string]string // The folder that gives a skill, by its fingerprint.
}

// Sources returns the sources that give each skill in the project once. It takes
// nothing that skillgen wrote or git ignores.
func Sources(d *disk.FS) Result {
	f := &discoverer{survey: surveyOf(d), manifests: map[string]string{}, given: map[string]bool{}, covered: map[string]string{}}
	if source.IsTesslProject(d, ".") {
		f.sources = []string{"."}
	}
	for _, dir := range f.packages {
		f.addPackage(dir)
	}
	f.addFolders()

	found := Result{Sources: f.shortened()}
	for _, dir := range slices.Sorted(maps.Keys(f.leftOut)) {
		if !f.given[dir] {
			found.LeftOut = append(found.LeftOut, LeftOut{dir, f.leftOut[dir]})
		}
	}
	return found
}

// skillsIn returns the folders of the skills that dir gives as a source.
func (f *discoverer) skillsIn(dir string) (skills []string, hasPieces bool) {
	for _, t := range source.TilesIn(f.disk, f.generated, dir) {
		hasPieces = hasPieces || t.Declares
		for _, e := range t.Entries {
			if e.Skill && !f.isGenerated(e.Path()) {
				skills = append(skills, path.Dir(e.Path()))
			}
		}
	}
	return skills, hasPieces
}

// addPackage takes a tile, a plugin or a marketplace, unless it has nothing new.
func (f *discoverer) addPackage(dir string) {
	tiles := source.TilesIn(f.disk, f.generated, dir)
	if len(tiles) == 1 && f.manifests[tiles[0].Dir] != "" { // Its marketplace gives it.
		return
	}
	for _, t := range tiles {
		f.manifests[t.Dir] = t.Manifest
	}
	skills, hasPieces := f.skillsIn(dir)
	if hasPieces && (skills == nil || slices.ContainsFunc(skills, f.isNew)) {
		f.take(dir, skills)
	}
}

// addFolders covers the remaining skills: by whole folders where these bring
// nothing twice, the fullest first, and else one by one.
func (f *discoverer) addFolders() {
	counts := map[string]int{}
	for _, skill := range f.skills {
		if manifest := f.omittingManifest(skill); manifest != "" && f.isNew(skill) {
			f.leftOut[skill] = Reason{Unlisted, manifest + " does not list it"}
		} else {
			counts[layout.Collection(skill)]++
		}
	}
	folders := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], f.links[a]-f.links[b], strings.Count(a, ".")-strings.Count(b, "."), cmp.Compare(a, b))
	})
	for _, dir := range folders {
		f.takeIfNew(dir)
	}
	for _, skill := range f.skills {
		if !f.given[skill] && f.leftOut[skill].Kind == 0 && !f.takeIfNew(skill) {
			f.leftOut[skill] = f.whyNot(skill)
		}
	}
}

// omittingManifest returns the manifest that has skipped a skill, or "". A
// repository that is a package has other skills too, for its own work.
func (f *discoverer) omittingManifest(skill string) string {
	for dir := skill; !layout.IsHiddenOrToolState(path.Base(dir)); dir = path.Dir(dir) {
		if manifest := f.manifests[dir]; manifest != "" {
			return manifest
		}
		if dir == "skills" {
			return f.manifests["."]
		}
	}
	return ""
}

func (f *discoverer) takeIfNew(dir string) bool {
	skills, _ := f.skillsIn(dir)
	unwanted := func(skill string) bool { return !f.isNew(skill) || f.leftOut[skill].Kind != 0 }
	if skills == nil || slices.ContainsFunc(skills, unwanted) {
		return false
	}
	f.take(dir, skills)
	return true
}

func (f *discoverer) take(dir string, skills []string) {
	f.sources = append(f.sources, dir)
	for _, skill := range skills {
		f.given[skill] = true
		f.covered[f.fingerprint(skill)] = cmp.Or(f.covered[f.fingerprint(skill)], skill)
	}
}

func (f *discoverer) isNew(skill string) bool { return f.covered[f.fingerprint(skill)] == "" }

// fingerprint is what the copies of a skill, and the links to it, have in common.
func (f *discoverer) fingerprint(skill string) string {
	resolved, _ := f.disk.Real(skill)
	return disk.Fold(path.Base(resolved)) + "\n" + frontmatter.Split("", f.read(path.Join(skill, layout.SkillFile))).Text
}

func (f *discoverer) whyNot(skill string) Reason {
	if original := f.covered[f.fingerprint(skill)]; original != "" {
		return Reason{Repeated, "it is the same skill as " + original}
	}
	return Reason{NoSource, "no source gives it alone: name it under `skills` as ./" + path.Join(skill, layout.SkillFile)}
}

// shortened returns the sources in order, with a glob for those that differ in one
// folder's name, where that glob gives no more than they do.
func (f *discoverer) shortened() []string {
	sources := slices.Compact(slices.Sorted(slices.Values(f.sources)))
	tried := map[string]bool{}
	for _, dir := range slices.Clone(sources) {
		parts := strings.Split(dir, "/")
		for i := 1; i < len(parts); i++ {
			pattern := path.Join(path.Join(parts[:i]...), "*", path.Join(parts[i+1:]...))
			if tried[pattern] {
				continue
			}
			tried[pattern] = true
			matches := slices.DeleteFunc(source.Glob(f.disk, pattern), func(match string) bool {
				_, hasPieces := f.skillsIn(match)
				return !hasPieces && !source.IsTesslProject(f.disk, match)
			})
			rest := slices.DeleteFunc(slices.Clone(sources), func(dir string) bool { return slices.Contains(matches, dir) })
			if len(matches) > 1 && len(rest)+len(matches) == len(sources) {
				sources = slices.Concat(rest, []string{pattern})
			}
		}
	}
	slices.Sort(sources)
	return sources
}
