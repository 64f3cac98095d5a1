package source

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

const fixLink = "fix or remove it; if it leads into .tessl, run `tessl install`"

// finder finds the files of rules and skills in folders.
type finder struct {
	disk       *disk.FS
	pos        func() diag.Pos   // Where the folder is named.
	tesslLinks bool              // Follow Tessl's links. A tile must not, or it would have another's skills.
	foundAt    map[*Entry]string // The path by which a search came to each entry.
	problems   diag.List
	ignored    string // A line of an ignore file that has kept something from it.
}

// depthBelow returns how far below dir to look for skills. A whole repository
// has examples and tests further down.
func depthBelow(dir string) int {
	if layout.IsRoot(dir) {
		return 1
	}
	return layout.MaxSkillDepth
}

// isFolder reports whether name, which exists, is a folder, and else says why not.
func (f *finder) isFolder(name string) bool {
	_, err := f.disk.List(name)
	if err == nil {
		return true
	}
	_, problem := checkout.StandIn(f.disk, name)
	switch {
	case problem != nil:
		f.problems.Add(problem)
	case !disk.Missing(err):
		f.problems.Add(disk.Problem(f.pos(), name, err))
	case f.dangles(name):
		f.problems.Errorf(f.pos(), "the link %s leads nowhere", name).Hint(fixLink)
	default:
		f.problems.Errorf(f.pos(), "%s is neither a Markdown file nor a folder", name).Hint("name a .md file")
	}
	return false
}

func (f *finder) dangles(name string) bool {
	resolved, err := f.disk.Real(name)
	return err == nil && !f.disk.Has(resolved)
}

// isInput notes why, if name is none.
func (f *finder) isInput(name string) bool {
	rule := f.disk.LeftOutBy(name)
	f.ignored = cmp.Or(f.ignored, rule)
	return rule == ""
}

// walk is [disk.Walk] over the inputs, less what is hidden or a tool's own.
func (f *finder) walk(dir string, visit func(disk.Entry) disk.Step) {
	f.walkAll(dir, func(e disk.Entry) disk.Step {
		if layout.IsHiddenOrToolState(e.Base) {
			return disk.Skip
		}
		return visit(e)
	})
}

// walkAll is walk with what is hidden.
func (f *finder) walkAll(dir string, visit func(disk.Entry) disk.Step) {
	report := func(dir string, err error) {
		if err != nil && !disk.Missing(err) {
			f.problems.Add(disk.Problem(f.pos(), dir, err))
		}
	}
	report(dir, disk.Walk(f.disk, dir, func(e disk.Entry) disk.Step {
		report(e.Path, e.Err)
		isTessls := !f.tesslLinks && strings.HasPrefix(e.Base, layout.TesslLinkPrefix)
		if e.Err != nil || isTessls || layout.IsToolState(e.Base) || !f.isInput(e.Path) {
			return disk.Skip
		}
		return visit(e)
	}))
}

// skillIn returns the file of the skill in dir, if there is one and it is an input.
func (f *finder) skillIn(dir string) []string {
	if file := layout.SkillFileIn(f.disk, dir); file == "" || !f.isInput(file) {
		return nil
	}
	return []string{path.Join(dir, layout.SkillFile)}
}

// skills returns the SKILL.md in dir, or else those below it, down to depth. What
// is below a skill is its own, unless dir is known to be a collection.
func (f *finder) skills(dir string, depth int, collection bool) (files []string) {
	room := map[string]int{} // How far the search may go below each folder.
	enter := func(dir string, depth int, collection bool) disk.Step {
		files = append(files, f.skillIn(dir)...)
		switch {
		case !layout.HasSkill(f.disk, dir):
		case collection, layout.IsSkillsFolder(dir):
			depth = min(depth, 1)
		default:
			depth = 0
		}
		room[dir] = depth
		if depth == 0 {
			return disk.Skip
		}
		return disk.Enter
	}
	if enter(dir, depth, collection) == disk.Skip {
		return files
	}
	f.walk(dir, func(e disk.Entry) disk.Step {
		if !f.isFolderEntry(e, true) {
			return disk.Skip
		}
		return enter(e.Path, room[path.Dir(e.Path)]-1, false)
	})
	return files
}

// rules returns the Markdown files in and below dir that are no part of a skill.
func (f *finder) rules(dir string) (files []string) {
	if layout.HasSkill(f.disk, dir) {
		return nil
	}
	f.walk(dir, func(e disk.Entry) disk.Step {
		if !e.Dir && layout.IsMarkdown(e.Base) {
			files = append(files, e.Path)
		} else if f.isFolderEntry(e, false) && !layout.HasSkill(f.disk, e.Path) {
			return disk.Enter
		}
		return disk.Skip
	})
	return files
}

// isFolderEntry reports e.Dir. It also reports a link, or a file in the place of
// one, that no rule or skill can be read from.
func (f *finder) isFolderEntry(e disk.Entry, skill bool) bool {
	switch {
	case e.Dir, layout.IsMarkdown(e.Base):
	case !e.Link:
		f.refuseStandIn(e.Path, skill)
	case f.dangles(e.Path):
		f.warnOfDangling(e.Path, skill)
	default:
		if _, err := f.disk.Real(e.Path); err != nil {
			f.problems.Add(disk.Problem(f.pos(), e.Path, err))
		}
	}
	return e.Dir
}

func (f *finder) warnOfDangling(name string, skill bool) {
	f.problems.Warnf(diag.Pos{File: name}, "the link %s leads nowhere, so no %s is read from it", name, Kind(skill)).
		WithCode(diag.DanglingLink).Hint(fixLink)
}

// refuseStandIn reports a file that should have been a link to a folder of pieces.
func (f *finder) refuseStandIn(name string, skill bool) {
	inRoot := layout.IsRoot(path.Dir(name))
	if inRoot && path.Ext(name) != "" { // Not worth opening: a repository's root is full of small files.
		return
	}
	target, problem := checkout.StandIn(f.disk, name)
	switch {
	case problem == nil:
	case layout.HasSkill(f.disk, target), !inRoot && f.disk.IsDir(target):
		f.problems.Add(problem)
	case !f.disk.Has(target):
		f.warnOfDangling(name, skill)
	}
}

// becauseIgnored returns the end of a message about a search that found nothing, or "".
func (f *finder) becauseIgnored() string {
	if f.ignored == "" {
		return ""
	}
	return ", apart from what git ignores (" + f.ignored + ")"
}
