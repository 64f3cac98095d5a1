package output

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
)

// The digest of a Raw file opens with one of these.
const (
	plainLabel      = "raw "
	executableLabel = "executable "
)

// IsRaw reports whether a digest is that of a Raw file.
func IsRaw(digest string) bool {
	return strings.HasPrefix(digest, plainLabel) || MarksExecutable(digest)
}

// MarksExecutable reports whether a digest is that of an executable Raw file.
func MarksExecutable(digest string) bool { return strings.HasPrefix(digest, executableLabel) }

// SumRaw returns the digest of a file's content. Line ends do not count in text,
// since git may change them at a checkout.
func SumRaw(data string) string {
	if strings.Contains(data, "\r\n") && isText(data) {
		data = strings.ReplaceAll(data, "\r\n", "\n")
	}
	return seal.Sum(data)
}

// HasSum reports whether one of the digests of a Raw file is for the content with that sum.
func HasSum(digests []string, sum string) bool {
	return slices.ContainsFunc(digests, func(digest string) bool { return strings.HasSuffix(digest, sum) })
}

// isText also accepts text in an 8-bit encoding, as git does.
func isText(data string) bool {
	isControl := func(r rune) bool { return r < '\t' || '\r' < r && r < ' ' }
	return handoff.File{Data: data}.IsText() || !strings.ContainsFunc(data, isControl)
}

// raw compares a Raw file. One that is already as it should be is taken over.
func (c *Change) raw(d *disk.FS) {
	c.New = c.Content
	if c.Content == nil {
		c.State = c.judgeRaw(Stale)
		return
	}
	data := c.Content.String()
	sum := SumRaw(data)
	c.Digest = plainLabel + sum
	if c.wantsExecutable(d) {
		c.Digest = executableLabel + sum
	}
	switch {
	case !c.Existed:
		c.State = Missing
	case c.Old != data && SumRaw(c.Old) != sum:
		c.State = c.judgeRaw(Outdated)
	default:
		c.compareMode(d)
		c.compareLineEnds(data)
	}
}

// wantsExecutable goes by the lock where neither the disk nor git can tell, so that
// the lock is the same there.
func (c *Change) wantsExecutable(d *disk.FS) bool {
	if isExecutable(c.Mode) || checkout.ShowsModes(d) {
		return isExecutable(c.Mode)
	}
	_, tracked := d.Git.Executable(d.FromTop(c.real))
	return !tracked && slices.ContainsFunc(c.written(), MarksExecutable)
}

func (c *Change) compareMode(d *disk.FS) {
	if isExecutable(c.oldMode) != MarksExecutable(c.Digest) && checkout.ShowsModes(d) {
		c.State, c.ModeOnly = Outdated, true
	}
}

// compareLineEnds finds a script that CRLF keeps from running, although data has none.
func (c *Change) compareLineEnds(data string) {
	isScript := strings.HasPrefix(data, "#!") || slices.Contains([]string{".sh", ".bash", ".zsh"}, path.Ext(c.Path))
	if c.State == "" && isScript && len(c.Old) > len(data) && !strings.Contains(data, "\r\n") {
		c.State, c.LineEndsOnly = Outdated, true
	}
}

// judgeRaw returns ifIntact for a file that is as skillgen wrote it, and "" for
// a leftover that is not skillgen's.
func (c *Change) judgeRaw(ifIntact State) State {
	switch {
	case c.wasWritten(c.Old):
		return ifIntact
	case c.Content == nil && !c.Listed:
		return ""
	case c.written() == nil:
		return Foreign
	}
	return c.judgeAltered(c.Old, c.Content)
}

// wasWritten reports whether skillgen has written data to the path of a Raw file.
func (a *Artifact) wasWritten(data string) bool {
	sum := SumRaw(data)
	return HasSum([]string{a.Digest}, sum) || HasSum(a.written(), sum) || HasSum(a.Unlisted(a.Path), sum)
}

// written returns the digests on record for a Raw file, under any spelling of its path.
func (a *Artifact) written() []string {
	digests := a.Written(a.Path)
	for _, former := range a.formerPaths {
		digests = slices.Concat(digests, a.Written(former))
	}
	return digests
}
