package koog

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/lazy"
)

// folder is a tile as the Kotlin finds it on disk.
type folder struct {
	Object      string
	Tile        string
	Path        string   // As prompts give it.
	Candidates  []string // Where to look for it, in order.
	Fingerprint string   // Of its manifest, or "" if it has none.
	IsCopy      bool     // It is in the bundle.
	Remedy      string   // For a file that is missing.
	Pieces      []string // All that it declares, relative to Path.
}

func newFolder(object string, t *handoff.Tile) folder {
	f := folder{Object: object, Tile: t.Name, Path: t.Locate(t.Dir)}
	for _, p := range slices.Concat(t.Rules, t.Skills) {
		f.Pieces = append(f.Pieces, t.Rel(p.Path))
	}
	f.Candidates = []string{f.Path}
	if t.Bundle != "" {
		f.IsCopy = true
		f.Remedy = "run skillgen to restore the bundle"
		return f
	}
	f.Fingerprint = fingerprint(t)
	f.Remedy = "restore it"
	// An upgrade of Tessl moves a tile from one install folder to the other.
	plugins, tiles := ".tessl/plugins/"+t.Name, ".tessl/tiles/"+t.Name
	for _, installed := range []string{plugins, tiles} {
		project, isInstalled := strings.CutSuffix(t.Dir, installed)
		if !isInstalled {
			continue
		}
		f.Candidates = []string{project + plugins, project + tiles}
		f.Remedy = "run `tessl install " + t.Name + "` there"
		if project != "" {
			f.Remedy = "from there, go to `" + path.Clean(project) + "` and run `tessl install " + t.Name + "`"
		}
	}
	return f
}

// piece is what the Kotlin needs to find the files of a piece on disk. They are
// not listed here, so that generating need not read them, and so that a new one
// needs no rebuild.
type piece struct {
	Folder     string // Its tile's object.
	File       string // Relative to that folder.
	OwnsFolder bool
	Home       string // Kotlin for where it may name whole folders, or "" for its whole tile.
}

func newPiece(folder string, s *handoff.Section, p *handoff.Piece) piece {
	file := s.Tile.Rel(p.Path)
	dir := path.Dir(file)
	tileBase := strings.ToLower(path.Base(s.Tile.Dir))
	isPlain := s.Tile.Manifest == ""
	isProject := isPlain && (tileBase == "." || tileBase == "..")
	isOneSkill := isPlain && !isProject && tileBase != "skills"

	next := piece{Folder: folder, File: file, OwnsFolder: s.Skill && (dir != "." || isOneSkill)}
	switch {
	case !isProject, s.Skill && dir == ".":
	case dir == ".": // The project's own code is the agent's work, and no part of a rule.
		next.Home = "null"
	case s.Skill && path.Dir(dir) != ".":
		next.Home = quote.Kotlin(path.Dir(dir))
	default:
		next.Home = quote.Kotlin(dir)
	}
	return next
}

var (
	manifestToken   = lazy.Regexp(`"[^"\\]*(?:\\.[^"\\]*)*"|true|false|//[^\n]*|(?s:/\*.*?\*/)`)
	notAlphanumeric = lazy.Regexp(`[^A-Za-z0-9]+`)
)

// fingerprint hashes the letters and digits of a manifest's values, so that
// layout, comments and the kind of slash do not count. The Kotlin computes the same hash.
func fingerprint(t *handoff.Tile) string {
	if t.Manifest == "" {
		return ""
	}
	var values strings.Builder
	for _, token := range manifestToken().FindAllString(t.ManifestText, -1) {
		if !strings.HasPrefix(token, "/") {
			values.WriteString(token)
		}
	}
	kept := notAlphanumeric().ReplaceAllString(values.String(), "")
	sum := sha256.Sum256([]byte(strings.ToLower(kept)))
	return hex.EncodeToString(sum[:4])
}
