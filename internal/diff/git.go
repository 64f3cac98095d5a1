package diff

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

const binaryPatch = "GIT binary patch\n"

// Readable returns a diff without the encoded data of a binary file. The result
// is for people, and may not apply.
func Readable(diff string) string {
	if header, _, found := strings.Cut(diff, "\n"+binaryPatch); found {
		return header + "\nBinary files differ\n"
	}
	return diff
}

// needsGitFormat reports whether the change is more than lines can tell.
func needsGitFormat(a, b File) bool {
	newMode := b.Exists && a.Executable != b.Executable
	return newMode || a.Text == b.Text || isBinary(a.Text) || isBinary(b.Text)
}

func isBinary(data string) bool { return strings.IndexByte(data, 0) >= 0 || !utf8.ValidString(data) }

func writeGitFormat(out *strings.Builder, dir, name string, a, b File) {
	name = path.Join(dir, name)
	fmt.Fprintf(out, "diff --git %s %s\n", quote("a/"+name), quote("b/"+name))
	switch {
	case !a.Exists:
		fmt.Fprintf(out, "new file mode %s\n", b.mode())
	case !b.Exists:
		fmt.Fprintf(out, "deleted file mode %s\n", a.mode())
	case a.Executable != b.Executable:
		fmt.Fprintf(out, "old mode %s\nnew mode %s\n", a.mode(), b.mode())
	}
	switch {
	case a.Text == b.Text:
		out.WriteString("\n") // Or the next diff's header would seem to be more of this one.
	case isBinary(a.Text) || isBinary(b.Text):
		fmt.Fprintf(out, "index %x..%x\n%sliteral %d\n", a.objectID(), b.objectID(), binaryPatch, len(b.Text))
		writeBase85(out, deflate(b.Text))
	default:
		writeText(out, name, name, a, b)
	}
}

// Renamed is [Unified] for a file that moves. If it also changes, it must be text.
func Renamed(dir, from, to, a, b string) string {
	from, to = path.Join(dir, from), path.Join(dir, to)
	var out strings.Builder
	fmt.Fprintf(&out, "diff --git %s %s\nrename from %s\nrename to %s\n", quote("a/"+from), quote("b/"+to), quote(from), quote(to))
	if a == b {
		return out.String() + "\n" // Or the next diff's header would seem to be more of this one.
	}
	writeText(&out, from, to, File{Exists: true, Text: a}, File{Exists: true, Text: b})
	return out.String()
}

func (f File) mode() string {
	if f.Executable {
		return "100755"
	}
	return "100644"
}

// objectID is git's name for the content, by which it checks a binary patch.
func (f File) objectID() []byte {
	if !f.Exists {
		return make([]byte, sha1.Size)
	}
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00%s", len(f.Text), f.Text)
	return h.Sum(nil)
}

func deflate(data string) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = io.WriteString(w, data) // Writing to memory does not fail.
	_ = w.Close()
	return packed.Bytes()
}

// writeBase85 writes git's encoding, whose digits are not those of Ascii85. Each
// line opens with a letter for its number of bytes, and a blank line ends it all.
func writeBase85(out *strings.Builder, data []byte) {
	const (
		letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789" + letters + "!#$%&()*+-;<=>?@^_`{|}~"
	)
	for row := range slices.Chunk(data, len(letters)) {
		out.WriteByte(letters[len(row)-1])
		for group := range slices.Chunk(row, 4) {
			var padded [4]byte
			copy(padded[:], group)
			n := binary.BigEndian.Uint32(padded[:])
			for place := uint32(85 * 85 * 85 * 85); place > 0; place /= 85 {
				out.WriteByte(digits[n/place%85])
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}
