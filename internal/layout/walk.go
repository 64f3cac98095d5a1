package layout

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

var (
	installedOrBuilt = []string{
		"vendor", "venv", ".venv", "site-packages", ".tox", "worktrees", ".worktrees", "Pods",
		"build", "dist", "out", "target", "obj", ".gradle", ".next", ".nuxt", ".cache", ".terraform",
	}
	samples = []string{"test", "tests", "__tests__", "testdata", "fixtures", "__fixtures__", "evals", "examples"}
	// forOthers may have skills that the project hands out, but no agents that it runs.
	forOthers = []string{"example", "fixture", "samples", "template", "templates", "third_party", "third-party", "vendored"}
)

// Entry is a file, a folder or a link that [Walk] has come to.
type Entry struct {
	disk.Entry
	Sample    bool   // It is, or is in, a folder of tests or examples.
	IgnoredBy string // For a folder or a link, the line by which git ignores it.
}

// Walk is the one walk of a whole project. It skips dependencies, build output
// and what cannot be listed. It enters a folder if visit returns true, but never a
// link, nor a folder that git ignores.
func Walk(fsys fs.FS, visit func(Entry) (enter bool)) { WalkIn(fsys, ".", visit) }

// WalkIn is the part of [Walk] below dir. It takes dir for no folder of samples.
func WalkIn(fsys fs.FS, dir string, visit func(Entry) (enter bool)) {
	d, _ := fsys.(*disk.FS)
	inSamples := map[string]bool{}
	_ = disk.Walk(fsys, dir, func(found disk.Entry) disk.Step { // It has no error that a later read would not give.
		e := Entry{Entry: found, Sample: len(inSamples) > 0 && inSamples[path.Dir(found.Path)]}
		if e.Err != nil || IsToolState(e.Base) || e.isOneOf(installedOrBuilt) {
			return disk.Skip
		}
		e.Sample = e.Sample || e.isOneOf(samples)
		if d != nil && (e.Dir || e.Link) {
			e.IgnoredBy = d.LeftOutBy(e.Path)
		}
		if !visit(e) || !e.Dir || e.Link || e.IgnoredBy != "" {
			return disk.Skip
		}
		if e.Sample {
			inSamples[e.Path] = true
		}
		return disk.Enter
	})
}

// isOneOf reports whether e is a folder with one of the names, in its usual meaning.
// Among skills, plugins and source packages, "build" and "test" are topics.
func (e Entry) isOneOf(names []string) bool {
	if !e.Dir || !slices.Contains(names, e.Base) {
		return false
	}
	inSources := strings.Contains("/"+e.Path, "/src/") && !slices.Contains(samples, e.Base)
	isTopic := IsSkillsFolder(Collection(e.Path)) || path.Base(path.Dir(e.Path)) == "plugins" || inSources
	return !isTopic
}

type foldersKey struct{}

// Folders returns the project root and its own folders, the shallowest first, without
// tests, examples, templates and others' code. Of a folder that git ignores it has only
// the top. The caller must not change the result.
func Folders(fsys fs.FS) []string {
	return disk.Once(fsys, foldersKey{}, func() []string {
		var folders []string
		Walk(fsys, func(e Entry) bool {
			isOwn := !e.Sample && !e.isOneOf(forOthers)
			if e.Dir && !e.Link && isOwn {
				folders = append(folders, e.Path)
			}
			return isOwn
		})
		return append([]string{"."}, ShallowFirst(folders)...)
	})
}

// ShallowFirst sorts paths by their depth, and returns them.
func ShallowFirst(names []string) []string {
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return names
}
