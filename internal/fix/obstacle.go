package fix

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lazy"
	"github.com/skillgen/skillgen/internal/markdown"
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
		if file, _ := d.Read(fix.Edits[0].Start.File, disk.MaxInput, nil); !utf8.Valid(file.Data) {
			return "the file is not UTF-8"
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
		if pointsOut(d, name, m) {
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

// pointsOut reports whether a file that moves has a relative path to one that stays.
func pointsOut(d *disk.FS, name string, m disk.Move) bool {
	if path.Dir(m.From) == path.Dir(m.To) {
		return false
	}
	in, _ := d.ReadText(name) // What is no text names nothing.
	if name == m.From && slices.ContainsFunc(markdown.Links(in.Text), func(link markdown.Link) bool { return link.Path() != "" }) {
		return true
	}
	return slices.ContainsFunc(upwards().FindAllString(in.Text, -1), func(written string) bool {
		meant := path.Join(path.Dir(name), strings.TrimRight(written, "."))
		return !disk.Within(m.From, meant) && !d.Lacks(meant)
	})
}

var upwards = lazy.Regexp(`(?:\.\./)+[\pL\pN_./-]+`)

// pointsAt returns a link that leads into what moves, or a file that has its path, or "".
// It reads the files that clients and skillgen do: Markdown, and settings.
func pointsAt(d *disk.FS, m disk.Move) (found string) {
	ending := ""
	if d.IsDir(m.From) {
		ending = "/" // Without it, that is only the name under which a skill was listed.
	}
	short := path.Join(path.Base(path.Dir(m.From)), path.Base(m.From))
	for _, e := range pointers(d) {
		if disk.Within(m.From, e.Path) {
			continue
		}
		if resolved, _ := d.Real(e.Path); e.Link && disk.Within(m.From, resolved) {
			return e.Path
		}
		text := disk.Once(d, textKey(e.Path), func() string {
			file, _ := d.Read(e.Path, disk.MaxInput, nil)
			return file.Text()
		})
		relative, above := disk.Rel(path.Dir(e.Path), m.From)
		isNear := above && path.Dir(e.Path) != "."
		if strings.Contains(text, m.From) || strings.Contains(text, short+ending) || isNear && strings.Contains(text, relative+ending) {
			return e.Path
		}
	}
	return ""
}

type (
	textKey     string
	pointersKey struct{}
)

// pointers returns the project's links, and the files in which a path may matter.
func pointers(d *disk.FS) []layout.Entry {
	return disk.Once(d, pointersKey{}, func() (entries []layout.Entry) {
		layout.Walk(d, func(e layout.Entry) bool {
			isSetting := slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".sh"}, path.Ext(e.Base))
			if e.Link || !e.Dir && (layout.IsMarkdown(e.Base) || isSetting) {
				entries = append(entries, e)
			}
			return !e.Sample
		})
		return entries
	})
}
