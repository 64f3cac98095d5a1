package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
)

const (
	// maxDepth is how far below a folder skills are looked for.
	maxDepth = 3
	// tesslLinkPrefix starts the names of the links that Tessl makes to installed skills.
	tesslLinkPrefix = "tessl__"

	mendLink = "mend or remove it; if it leads into .tessl, run `tessl install`"
)

// walker finds the files of rules and skills in folders.
type walker struct {
	disk       *disk.FS
	pos        func() diag.Pos // Where the folder is named.
	tesslLinks bool            // Follow Tessl's links. A tile must not, or it would have another's skills.
	nested     bool            // Look within skills for further ones.
	problems   diag.List
}

// depthBelow returns how far below dir to look for skills. A whole repository
// has examples and tests further down.
func depthBelow(dir string) int {
	if isRoot(dir) {
		return 1
	}
	return maxDepth
}

// isFolder reports whether name, which exists, is a folder, and else says why not.
func (w *walker) isFolder(name string) bool {
	_, err := w.disk.List(name)
	if err == nil {
		return true
	}
	_, problem := checkout.StandIn(w.disk, name)
	switch {
	case problem != nil:
		w.problems.Add(problem)
	case !disk.Missing(err):
		w.problems.Add(disk.Problem(w.pos(), name, err))
	case w.dangles(name):
		w.problems.Errorf(w.pos(), "the link %s leads nowhere", name).Hint(mendLink)
	default:
		w.problems.Errorf(w.pos(), "%s is neither a Markdown file nor a folder", name).Hint("name a .md file")
	}
	return false
}

func (w *walker) dangles(name string) bool {
	resolved, err := w.disk.Real(name)
	return err == nil && !w.disk.Has(resolved)
}

// visible lists a folder without what tools leave in it.
func (w *walker) visible(dir string) []fs.DirEntry {
	entries, err := w.disk.List(dir)
	if err != nil && !disk.Missing(err) {
		w.problems.Add(disk.Problem(w.pos(), dir, err))
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
		isTessls := !w.tesslLinks && strings.HasPrefix(e.Name(), tesslLinkPrefix)
		return isHiddenName(e.Name()) || isTessls
	})
}

// skills returns the SKILL.md in dir, or else those below it, down to depth. What
// lies below a skill is its own, unless dir is known to be a collection.
func (w *walker) skills(dir string, depth int, collection bool) (files []string) {
	entries := w.visible(dir)
	if hasSkill(w.disk, dir) {
		files = []string{path.Join(dir, skillFile)}
		switch {
		case w.nested:
		case collection, isSkillsFolder(dir):
			depth = min(depth, 1)
		default:
			return files
		}
	}
	if depth == 0 {
		return files
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if w.leadsToFolder(name, entry, true) {
			files = append(files, w.skills(name, depth-1, false)...)
		}
	}
	return files
}

// rules returns the Markdown files in and below dir that are no part of a skill.
func (w *walker) rules(dir string, within ...string) (files []string) {
	resolved, _ := w.disk.Real(dir)
	if slices.Contains(within, resolved) || hasSkill(w.disk, dir) {
		return nil
	}
	for _, entry := range w.visible(dir) {
		name := path.Join(dir, entry.Name())
		if !entry.IsDir() && isMarkdown(name) {
			files = append(files, name)
		} else if w.leadsToFolder(name, entry, false) {
			files = append(files, w.rules(name, append(within, resolved)...)...)
		}
	}
	return files
}

// leadsToFolder reports whether an entry is a folder or may be a link to one. It
// reports a link that no rule or skill can be read from.
func (w *walker) leadsToFolder(name string, entry fs.DirEntry, skill bool) bool {
	switch {
	case entry.IsDir():
		return true
	case isMarkdown(name):
	case !isLink(entry):
		w.refuseStandIn(name, entry, skill)
	case w.dangles(name):
		w.warnOfDangling(name, skill)
	default:
		return true
	}
	return false
}

func (w *walker) warnOfDangling(name string, skill bool) {
	w.problems.Warnf(diag.Pos{File: name}, "the link %s leads nowhere, so no %s is read from it", name, Kind(skill)).
		WithCode(diag.DanglingLink).Hint(mendLink)
}

// refuseStandIn reports a file that should have been a link to a folder of pieces.
func (w *walker) refuseStandIn(name string, entry fs.DirEntry, skill bool) {
	inRoot := isRoot(path.Dir(name))
	if inRoot && path.Ext(name) != "" { // Not worth opening: a repository's root is full of small files.
		return
	}
	if info, err := entry.Info(); err != nil || info.Size() > checkout.MaxStandIn {
		return
	}
	meant, problem := checkout.StandIn(w.disk, name)
	switch {
	case problem == nil:
	case hasSkill(w.disk, meant), !inRoot && w.disk.IsDir(meant):
		w.problems.Add(problem)
	case !w.disk.Has(meant):
		w.warnOfDangling(name, skill)
	}
}
