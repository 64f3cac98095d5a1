package fix

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/markdown"
	"github.com/skillgen/skillgen/internal/par"
)

// obstacle says why a fix may not be applied, or returns "".
func obstacle(d *disk.FS, fix *diag.Fix) string {
	if fix.Refusal != "" {
		return fix.Refusal
	}
	if len(fix.Edits) > 0 {
		if why := notUsers(d, fix.Edits[0].Start.File); why != "" {
			return why
		}
		switch file, _ := d.Read(fix.Edits[0].Start.File, disk.MaxInput, nil); {
		case !utf8.Valid(file.Data):
			return "the file is not UTF-8"
		case conflict.Count(file.Text()) > 0:
			return "the file has a git merge conflict"
		}
	}
	if fix.From == "" {
		return ""
	}
	if why := cmp.Or(notUsers(d, fix.From), notUsers(d, fix.To)); why != "" {
		return why
	}
	move := realMove(d, fix)
	return disk.Once(d, move, func() string { return cannotMove(d, move) })
}

// notUsers says why a path is not the user's own to change, or returns "".
func notUsers(d *disk.FS, name string) string {
	resolved, err := d.Real(name)
	if err != nil {
		return name + " leads out of the repository"
	}
	for dir := resolved; !layout.IsRoot(dir); dir = path.Dir(dir) {
		base := path.Base(dir)
		switch {
		case layout.IsToolState(base), strings.HasPrefix(base, layout.TesslLinkPrefix):
			return resolved + " is installed, and the next install would undo a change"
		case d.Holds(dir, ".git"):
			return resolved + " belongs to another repository"
		}
	}
	file, _ := d.Read(resolved, disk.MaxInput, nil) // A folder, or a path that is still free, has no text.
	if outputs := generated.In(d); outputs.Has(name, file.Text()) || outputs.Lists(resolved) {
		return "skillgen writes " + resolved
	}
	return ""
}

func cannotMove(d *disk.FS, m disk.Move) string {
	respells := disk.Fold(m.From) == disk.Fold(m.To)
	switch resolved, _ := d.Real(m.From); {
	case d.Holds(path.Dir(m.To), path.Base(m.To)), !respells && d.Has(m.To):
		return m.To + " is taken"
	case resolved != m.From:
		return m.From + " is a link"
	case d.IgnoredBy(m.To) != "" && d.IgnoredBy(m.From) == "":
		return "git ignores " + m.To
	}
	for _, name := range filesOf(d, m.From) {
		resolved, _ := d.Real(name)
		if resolved != name {
			return name + " is a link, which might then lead nowhere"
		}
		if why := notUsers(d, name); why != "" {
			return why
		}
		if pointsAmiss(d, name, m) {
			return name + " names a file by a path that would then be wrong"
		}
	}
	if name := pointsAt(d, m); name != "" {
		return name + " points to where it is now"
	}
	return ""
}

// filesOf returns the files in a folder, or else name itself.
func filesOf(d *disk.FS, name string) []string {
	if d.IsDir(name) {
		return disk.Files(d, name)
	}
	return []string{name}
}

// pointsAmiss reports whether a file that moves has the old path of what moves, or a
// relative path to a file that stays.
func pointsAmiss(d *disk.FS, name string, m disk.Move) bool {
	in, _ := d.ReadText(name) // What is no text names nothing.
	if strings.Contains(in.Text, m.From) {
		return true
	}
	if path.Dir(m.From) == path.Dir(m.To) {
		return false
	}
	if name == m.From && slices.ContainsFunc(markdown.Links(in.Text), func(link markdown.Link) bool { return link.Path() != "" }) {
		return true
	}
	return climbsTo(name, in.Text, func(meant string) bool { return !disk.Within(m.From, meant) && !d.Lacks(meant) })
}

// climbsTo reports whether one of a file's paths that start with "../" is wanted.
func climbsTo(name, text string, wanted func(meant string) bool) bool {
	return slices.ContainsFunc(upwards().FindAllString(text, -1), func(written string) bool {
		return wanted(path.Join(path.Dir(name), strings.TrimRight(written, ".")))
	})
}

var upwards = lazy.Regexp(`(?:\.\./)+[\pL\pN_./-]+`)

// pointsAt returns a link that leads into what moves, or a file that has its path, or "".
func pointsAt(d *disk.FS, m disk.Move) (found string) {
	ending := ""
	if d.IsDir(m.From) {
		ending = "/" // Without it, that is only the name under which a skill was listed.
	}
	short := path.Join(path.Base(path.Dir(m.From)), path.Base(m.From))
	moves := func(name string) bool { return disk.Within(m.From, name) }
	for _, p := range pointers(d) {
		if moves(p.Path) {
			continue
		}
		if p.Link && moves(p.target) {
			return p.Path
		}
		if !strings.Contains(p.text, path.Base(m.From)) {
			continue
		}
		relative, above := disk.Rel(path.Dir(p.Path), m.From)
		fromAbove := above && path.Dir(p.Path) != "." && strings.Contains(p.text, relative+ending)
		if fromAbove || strings.Contains(p.text, m.From) || strings.Contains(p.text, short+ending) || climbsTo(p.Path, p.text, moves) {
			return p.Path
		}
	}
	return ""
}

// pointer is a link, or a file in which a path may matter.
type pointer struct {
	layout.Entry
	target, text string
}

type pointersKey struct{}

// pointers returns the project's links, and the files that clients and skillgen read:
// Markdown, and settings.
func pointers(d *disk.FS) []pointer {
	return disk.Once(d, pointersKey{}, func() (all []pointer) {
		layout.Walk(d, func(e layout.Entry) bool {
			isSetting := slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".sh"}, path.Ext(e.Base))
			if e.Link || !e.Dir && (layout.IsMarkdown(e.Base) || isSetting) {
				all = append(all, pointer{Entry: e})
			}
			return !e.Sample
		})
		par.Each(all, func(i int, p pointer) {
			file, _ := d.Read(p.Path, disk.MaxInput, nil) // A folder has no text.
			all[i].text = file.Text()
			if p.Link {
				all[i].target, _ = d.Real(p.Path)
			}
		})
		return all
	})
}
