package scaffold

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/source"
)

// bundleDir returns a folder for the bundle that git does not ignore, or "".
func (d *Draft) bundleDir() string {
	for _, dir := range []string{".skillgen/tiles", "skillgen-tiles"} {
		if !d.ignored(dir + "/SKILL.md") {
			return dir
		}
	}
	return ""
}

// bundleAwaited turns the bundle on if a tile is yet to be installed where git ignores it.
func (d *Draft) bundleAwaited(tiles []*source.Tile) {
	for _, t := range tiles {
		willBeIgnored := func(install string) bool {
			return slices.ContainsFunc(d.sources, func(project string) bool {
				return source.IsTesslProject(d.disk, project) && d.ignored(path.Join(project, install, t.Name, "SKILL.md"))
			})
		}
		if t.Origin == source.Missing && slices.ContainsFunc(disk.InstallDirs, willBeIgnored) {
			d.bundle = d.bundleDir()
			return
		}
	}
}
