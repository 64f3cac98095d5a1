package source

import (
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/seal"
)

// Record returns what the lock keeps of a loaded tile, for [Catalog.AddBundle].
func (t *Tile) Record() lock.Installed {
	record := lock.Installed{Name: t.Name, Version: t.Version, Listed: t.Dependency.String(), Summary: t.Summary, Description: t.Describe()}
	firstWith := map[string]string{} // Skills that name each other all have the same files.
	for _, e := range t.Entries {
		entry := lock.Entry{Key: e.Key, OtherKeys: e.otherKeys, AlwaysApply: e.alwaysApply, Empty: e.Piece == nil, Found: e.found}
		file := t.Rel(e.path)
		if e.Piece != nil {
			file = t.Rel(e.Piece.Path) // As the disk spells it, and so its copy.
		}
		if e.Skill {
			entry.Skill = file
		} else {
			entry.Rule = file
		}
		if e.Title != e.Alias {
			entry.Title = e.Title
		}
		if files := e.recordedFiles(); files != nil {
			key := seal.Sum(files...)
			if entry.FilesOf = firstWith[key]; entry.FilesOf == "" {
				entry.Files, firstWith[key] = files, file
			}
		}
		record.Entries = append(record.Entries, entry)
	}
	return record
}

// recordedFiles returns the paths in the tile of a piece's files, or nil if no agent gets it.
func (e *Entry) recordedFiles() (files []string) {
	t := e.Tile
	switch {
	case e.Piece == nil || e.Piece.Folder == nil:
	case t.Bundled():
		return t.bundled.files[t.Rel(e.Piece.Path)]
	default:
		for _, file := range e.Piece.Folder.Files {
			files = append(files, t.Rel(file.Path))
		}
	}
	return files
}
