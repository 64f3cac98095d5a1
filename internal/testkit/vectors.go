// Package testkit holds what the tests of several packages share: the test
// vectors that keep every language's code in step, and ways to lay out a project.
package testkit

import (
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"strings"
	"unicode/utf16"
)

var (
	//go:embed echo.json
	echoJSON []byte
	//go:embed pieces.json
	piecesJSON []byte
)

// The sections of the agent that the echo vectors are about.
const (
	EchoRules = "acme/camera"
	EchoSkill = "acme/camera/frame_skip"
)

// Echo is a reply, the faults that every verifier must find in it, and what is
// left of it without its echo.
type Echo struct{ Name, Reply, Faults, Stripped string }

// IDs returns what the faults of one kind name: missing, stale or unexpected.
func (e Echo) IDs(kind string) (ids []string) {
	for fault := range strings.SplitSeq(e.Faults, "; ") {
		if id, ok := strings.CutPrefix(fault, kind+" "); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// Echoes returns the echo vectors, with the sections' hashes filled in.
func Echoes(rulesHash, skillHash string) []Echo {
	vectors := decode[Echo](echoJSON)
	fill := strings.NewReplacer("{rules}", rulesHash, "{RULES}", strings.ToUpper(rulesHash), "{skill}", skillHash)
	for i := range vectors {
		vectors[i].Reply = fill.Replace(vectors[i].Reply)
		vectors[i].Stripped = fill.Replace(vectors[i].Stripped)
	}
	return vectors
}

// Piece is a file, and the text that every reader must get from it.
type Piece struct{ Name, Encoding, File, Text string }

// Pieces returns the vectors for reading a piece.
func Pieces() []Piece { return decode[Piece](piecesJSON) }

// Encode returns s in utf-8, or with a byte order mark in utf-8-bom, utf-16le or utf-16be.
func Encode(s, encoding string) string {
	order, wide := map[string]binary.AppendByteOrder{"utf-16le": binary.LittleEndian, "utf-16be": binary.BigEndian}[encoding]
	if encoding != "utf-8" {
		s = "\uFEFF" + s
	}
	if !wide {
		return s
	}
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func decode[T any](data []byte) (vectors []T) {
	if err := json.Unmarshal(data, &vectors); err != nil {
		panic(err)
	}
	return vectors
}

// LoopingReplies returns what a model that loops can send. Each would keep a
// verifier busy for minutes if its time grew with the square of the length.
func LoopingReplies(receipt string) (replies []string) {
	const size = 200_000
	for _, unit := range []string{
		"skills_echo", "skills echo: ", "a", "1", " ", "\n", `\`, "(", "|", "`", "@12345678", receipt + ". ",
		"x skills_echo: " + receipt + " y", `,"skills_echo":[`, "skills_missing ", "x skills_missing: 'a' ",
		`{"skills_echo":"` + receipt + `","skills_missing":[`,
	} {
		replies = append(replies, "SKILLS_ECHO: "+receipt+" "+strings.Repeat(unit, size/len(unit))+" "+receipt)
	}
	return replies
}
