package ownership

import (
	"github.com/skillgen/skillgen/internal/bundle"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
)

// A stash, a reset or one side of a merge can take a copy out of the lock and leave
// the file. Such a stray is told from a user's own file by its content.

// bundleFiles returns the files in the bundle's folder. It follows no link.
func (f *Files) bundleFiles() (names []string) {
	if f.config.Bundle.Text == "" {
		return nil
	}
	_ = disk.Walk(f.disk, f.config.Bundle.Text, func(e disk.Entry) disk.Step { // What cannot be listed has no strays.
		if e.Link {
			return disk.Skip
		}
		if !e.Dir {
			names = append(names, e.Path)
		}
		return disk.Enter
	})
	return names
}

// strayDigests returns the digests that show a Raw file to be skillgen's although
// the lock lacks them: those in git's recent locks, and that of its original.
func (f *Files) strayDigests(name string) []string {
	digests := f.recent()[name]
	if data, found := f.originalOf(name); found {
		return append([]string{output.SumRaw(data)}, digests...)
	}
	return digests
}

// originalOf returns the content of the piece's file whose copy would have that name,
// whether or not an agent gets the piece.
func (f *Files) originalOf(name string) (data string, found bool) {
	tile, original := bundle.Origin(f.catalog, f.config.Bundle.Text, name)
	if tile == nil || f.disk.Lacks(original) || f.disk.SameFile(original, name) {
		return "", false
	}
	tile.Load()
	for _, e := range tile.Entries {
		folder, _ := e.Files() // The problems of a piece that no agent gets do not matter.
		for _, file := range folder.Files {
			if file.Path == original {
				return file.Data, true
			}
		}
	}
	return "", false
}

// recentOutputs returns the digests of the outputs in the locks that git has at hand.
func recentOutputs(d *disk.FS) map[string][]string {
	all := map[string][]string{}
	for _, text := range d.Git.NearVersions(d.FromTop(lock.File)) {
		version, _ := lock.Parse(text) // One that is broken lists nothing.
		for name, digests := range version.Outputs() {
			all[name] = append(all[name], digests...)
		}
	}
	return all
}
