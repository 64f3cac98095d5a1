package source

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

// isGlob reports whether name is a pattern. A folder may well be called [id].
func isGlob(d *disk.FS, name string) bool {
	return strings.ContainsAny(name, "*?[") && !d.Has(name)
}

// glob returns the names that match a pattern, sorted. Each part is matched as by
// [path.Match], in any letter case, and "**" stands for any number of folders. As
// in a shell, a hidden name matches only a part that starts with a dot.
func (c *Catalog) glob(pattern string) []string {
	names := []string{"."}
	for part := range strings.SplitSeq(pattern, "/") {
		var next []string
		for _, dir := range names {
			next = append(next, c.match(dir, part)...)
		}
		slices.Sort(next)
		names = slices.Compact(next)
	}
	return names
}

func (c *Catalog) match(dir, part string) (names []string) {
	if !strings.ContainsAny(part, "*?[") {
		if name, err := c.disk.Find(path.Join(dir, part)); err == nil {
			return []string{name}
		}
		return nil
	}
	entries, err := c.disk.List(dir)
	if part == "**" && err == nil {
		names = []string{dir}
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		matches, _ := path.Match(disk.Fold(part), disk.Fold(entry.Name())) // A bad pattern matches nothing.
		switch {
		case isHiddenName(entry.Name()) && part[0] != '.':
		case part == "**" && entry.IsDir():
			names = append(names, c.match(name, part)...)
		case part != "**" && matches:
			names = append(names, name)
		}
	}
	return names
}
