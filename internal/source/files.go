package source

import (
	"maps"
	"slices"
	"sync"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// The limits on the files of one piece.
const (
	MaxFileSize  = 32 << 20
	MaxFilesSize = 128 << 20
	MaxFiles     = 5000 // Folders count too.
)

// FileInfo is one file of a piece, without its content.
type FileInfo struct {
	Path string
	Size int64
}

// pieceFiles is what an entry has learnt of its files.
type pieceFiles struct {
	listed, read               sync.Once
	list                       []FileInfo
	folder                     handoff.Folder
	listProblems, readProblems diag.List
}

// ListFiles returns the paths and sizes of the piece's files, by path. It opens
// only the texts that may name further files. It is safe for concurrent use.
func (e *Entry) ListFiles() ([]FileInfo, diag.List) {
	e.Tile.Load()
	f := e.files
	f.listed.Do(func() {
		if e.Piece == nil {
			return
		}
		var sizes map[string]int64
		sizes, f.listProblems = gather(e)
		for _, name := range slices.Sorted(maps.Keys(sizes)) {
			f.list = append(f.list, FileInfo{name, sizes[name]})
		}
	})
	return f.list, f.listProblems
}

// Files returns the piece's files, its own among them. The folder is never nil,
// and is incomplete if there is an error. It is safe for concurrent use.
func (e *Entry) Files() (*handoff.Folder, diag.List) {
	list, problems := e.ListFiles()
	f := e.files
	f.read.Do(func() {
		f.readProblems = slices.Clone(problems)
		if problems.Failed() {
			return
		}
		for _, info := range list {
			if info.Path == e.own.Path {
				f.folder.Files = append(f.folder.Files, e.own)
				continue
			}
			file, problem := e.Tile.readFile(info.Path)
			f.readProblems.Add(problem)
			if problem == nil && !isGenerated(file.Data) {
				f.folder.Files = append(f.folder.Files, file)
			}
		}
	})
	return &f.folder, f.readProblems
}

// isGenerated reports whether skillgen wrote the whole of a file. The header is
// at the top; a text that has it further down only quotes it.
func isGenerated(content string) bool {
	const header = 400
	return seal.Marked(content[:min(len(content), header)])
}

func fileOf(name string, read disk.File) handoff.File {
	return handoff.File{Path: name, Data: read.Text(), Executable: read.Mode&0o100 != 0}
}

// readFile reads a file once, however many of the tile's pieces have it.
func (t *Tile) readFile(name string) (handoff.File, *diag.Problem) {
	if known, ok := t.contents.Load(name); ok {
		return known.(handoff.File), nil
	}
	read, err := t.disk.Read(name, MaxFileSize, nil)
	if err != nil {
		return handoff.File{}, disk.Problem(diag.Pos{File: name}, name, err)
	}
	file := fileOf(name, read)
	if problem := checkout.Placeholder(t.disk, read.Real, file.Data); problem != nil {
		return file, problem
	}
	t.contents.Store(name, file)
	return file, nil
}
