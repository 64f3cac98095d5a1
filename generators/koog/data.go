package koog

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/batch"
)

const (
	// A JVM method holds 64 KB of code, and a class 65,535 constants. So long
	// texts and long lists of files are cut into objects.
	linesPerObject = 2000
	filesPerObject = 500
	bytesPerObject = 250_000

	// IntelliJ does not index a source file above 2,500 KB, and then shows every
	// use of its declarations as an error.
	bytesPerSource = 2_000_000

	// Long lines of Base64 compile much faster than many short ones.
	bytesPerBase64Line = 3000
)

// object is a Kotlin object that holds a text, or finds files by their paths.
type object struct {
	Name   string
	Paths  []string // The files that it finds. With any, its lines are the branches of a `when`.
	Lines  []string // As Kotlin.
	base64 bool     // It decodes Base64.
}

// data declares the texts and files that are compiled in. Its methods return
// Kotlin expressions, and declare each text and file once.
type data struct {
	names        code.Names
	texts, files []object
	pieceTexts   map[string]embeddedPiece // By the path that prompts give.
	fileBytes    map[string]string        // By the same paths.
}

type embeddedPiece struct{ text, expression string }

func newData() *data {
	names := code.Names{"skillgenfiles": true} // The run-time code has that one.
	return &data{names: names, pieceTexts: map[string]embeddedPiece{}, fileBytes: map[string]string{}}
}

// text returns an expression for a text that is no file.
func (d *data) text(name, text string) string { return d.declare(&d.texts, name, text) }

// piece returns an expression for the text of a piece.
func (d *data) piece(tile *handoff.Tile, piece *handoff.Piece) string {
	located := tile.Locate(piece.Path)
	if _, declared := d.pieceTexts[located]; !declared {
		d.pieceTexts[located] = embeddedPiece{piece.Text, d.text("text "+piece.ID, piece.Text)}
	}
	return d.pieceTexts[located].expression
}

// lookups returns the objects that find the given files.
func (d *data) lookups(name string, files []handoff.File) (objects []string) {
	for chunk := range slices.Chunk(files, filesPerObject) {
		lookup := object{Name: d.names.New("SkillgenFilesOf", name)}
		for _, file := range chunk {
			if d.fileBytes[file.Path] == "" {
				d.fileBytes[file.Path] = d.file(file)
			}
			lookup.Paths = append(lookup.Paths, file.Path)
			lookup.Lines = append(lookup.Lines, quote.Kotlin(file.Path)+" -> "+d.fileBytes[file.Path])
			lookup.base64 = lookup.base64 || !file.IsText()
		}
		d.files = append(d.files, lookup)
		objects = append(objects, lookup.Name)
	}
	return objects
}

// file returns an expression for the bytes of a file.
func (d *data) file(file handoff.File) string {
	name := "file " + path.Base(path.Dir(file.Path)) + " " + path.Base(file.Path)
	if !file.IsText() {
		return "Base64.Mime.decode(" + d.declare(&d.files, name, base64Lines(file.Data)) + ")"
	}
	// A piece's own file is its text with front matter, so that text is not repeated.
	piece, isPiece := d.pieceTexts[file.Path]
	if before, after, found := strings.Cut(file.Data, piece.text); isPiece && found {
		terms := []string{d.declare(&d.files, name, before), piece.expression, quote.Kotlin(after)}
		return "(" + strings.Join(terms, " + ") + ").encodeToByteArray()"
	}
	return d.declare(&d.files, name, file.Data) + ".encodeToByteArray()"
}

func base64Lines(data string) string {
	var lines []string
	for chunk := range slices.Chunk([]byte(data), bytesPerBase64Line) {
		lines = append(lines, base64.StdEncoding.EncodeToString(chunk))
	}
	return strings.Join(lines, "\n")
}

// declare adds to objects those that hold a text, one literal for each line.
// Where that takes several, one more joins them.
func (d *data) declare(objects *[]object, name, text string) string {
	const longestInline = 100
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = quote.Kotlin(line)
	}
	if len(lines) == 1 && len(text) <= longestInline {
		return lines[0]
	}
	for {
		var parts []string
		for _, chunk := range batch.Split(lines, func(line string) int { return len(line) }, linesPerObject, bytesPerObject) {
			part := object{Name: d.names.New("Skillgen", name), Lines: chunk}
			*objects = append(*objects, part)
			parts = append(parts, part.Name+".text")
		}
		if len(parts) == 1 {
			return parts[0]
		}
		lines = parts
	}
}

// source is the data of one source file.
type source struct {
	Visibility string
	Objects    []object
}

// UsesBase64 reports whether the file must import the decoder.
func (s source) UsesBase64() bool {
	return slices.ContainsFunc(s.Objects, func(o object) bool { return o.base64 })
}

// layOut puts everything in the main source file while that stays small.
// Otherwise the pieces' files go to further source files.
func (d *data) layOut() (main source, parts []source) {
	all := slices.Concat(d.texts, d.files)
	if len(d.files) == 0 || len(splitIntoSources(all)) == 1 {
		return source{"private", all}, nil
	}
	for _, objects := range splitIntoSources(d.files) {
		parts = append(parts, source{"internal", objects})
	}
	return source{"internal", d.texts}, parts
}

func splitIntoSources(objects []object) [][]object {
	return batch.Split(objects, object.size, len(objects), bytesPerSource)
}

// size estimates the bytes of source that the object takes.
func (o object) size() int {
	const aroundObject, aroundLine = 200, 10
	return aroundObject + handoff.Text(o.Lines).Len() + handoff.Text(o.Paths).Len() + aroundLine*(len(o.Lines)+len(o.Paths))
}
