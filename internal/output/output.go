// Package output holds rendered files against the disk, and writes what differs.
// It knows who owns each byte, and nothing of any platform.
//
// [Compare] only reads, and returns the changes. [Apply] makes them, and a diff
// shows the same ones, so `check` and `generate` cannot disagree.
package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/seal"
)

// maxLeftover bounds the reading of a file that is not compared with a new one.
const maxLeftover = 64 << 20

// Artifact is a file that should be there or, with nil Content, one that should
// no longer hold anything of skillgen's.
type Artifact struct {
	generators.File
	Target   string
	Programs []string // For a Merge: how its entries call skillgen, now or in the lock.
	Listed   bool     // For a leftover: the lock says that skillgen wrote it.
	Record   bool     // It is the lock, which has no seal and is always skillgen's.

	Digest string // Set by Compare for one that should be there, unless it is skipped.
	real   string
}

// State is what is found of an artifact.
type State string

// The states.
const (
	Missing    State = "missing"    // There is no such file, block or entry.
	Outdated   State = "outdated"   // It is as skillgen wrote it, from other inputs.
	Stale      State = "stale"      // It is as skillgen wrote it, and no longer wanted.
	Conflicted State = "conflicted" // It is skillgen's, with git conflict markers.
	Edited     State = "edited"     // It was skillgen's, and was changed by hand.
	Foreign    State = "foreign"    // It is someone else's.
)

// Change is a file to create, replace or remove.
type Change struct {
	*Artifact
	State   State
	Real    string // The path with links resolved.
	Existed bool
	Old     string
	New     handoff.Text // Nil to remove the file.

	mode fs.FileMode
}

// Refusal returns the error for a change that would lose someone's text, or nil.
func (c *Change) Refusal() *diag.Problem {
	pos := diag.Pos{File: c.Path}
	what, verb := "this file", "replace"
	if c.Kind == generators.Block {
		what, pos = "the skillgen block", diag.At(c.Path, c.Old, max(strings.Index(c.Old, generators.BlockBegin), 0))
	}
	if c.Content == nil {
		verb = "remove"
	}
	switch c.State {
	case Edited:
		return diag.Errorf(pos, "%s was edited by hand, so skillgen will not %s it", what, verb).WithCode(diag.Ownership).
			Hint("move the edit to the tile or the configuration, then run with --force; keep formatters off generated paths")
	case Foreign:
		return diag.Errorf(pos, "skillgen did not write %s, so it will not %s it", what, verb).WithCode(diag.Ownership).
			Hint("move it away, rename the agent or output, or run with --force; keep formatters off generated paths")
	}
	return nil
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Compare reads the artifacts' files, on all cores, and returns what must change.
func Compare(d *disk.FS, artifacts []*Artifact) (changes []*Change, problems diag.List) {
	changes, found := make([]*Change, len(artifacts)), make(diag.List, len(artifacts))
	par.Each(artifacts, func(i int, a *Artifact) {
		buf := buffers.Get().(*[]byte)
		defer buffers.Put(buf)
		changes[i], found[i] = a.compare(d, buf)
	})
	problems.Add(found...)
	return slices.DeleteFunc(changes, func(c *Change) bool { return c == nil }), problems
}

func (a *Artifact) compare(d *disk.FS, buf *[]byte) (*Change, *diag.Problem) {
	file, err := d.Read(a.Path, maxLeftover+2*int64(a.Content.Len()), *buf)
	if cap(file.Data) > cap(*buf) {
		*buf = file.Data
	}
	a.real = file.Real
	c := &Change{Artifact: a, Real: file.Real, Existed: err == nil, Old: file.Text(), mode: file.Mode}
	if problem := c.vet(err); problem != nil {
		if a.Content == nil && (!a.Listed || problem.Warning) {
			return nil, nil // It is not known to be skillgen's.
		}
		return nil, problem
	}
	if a.Content == nil && !c.Existed {
		return nil, nil
	}
	var problem *diag.Problem
	switch a.Kind {
	case generators.Block:
		problem = c.block()
	case generators.Merge:
		problem = c.merge()
	default:
		c.whole()
	}
	if problem != nil || c.State == "" {
		return nil, problem
	}
	if c.New == nil && c.Kind != generators.Whole && isLink(d, c.Path) {
		c.New = handoff.Text{""} // Removing the file would leave someone's link dangling.
		if c.Kind == generators.Merge {
			c.New = handoff.Text{"{}\n"}
		}
	}
	c.Old = strings.Clone(c.Old) // The buffer is used again.
	return c, nil
}

func isLink(d *disk.FS, name string) bool {
	info, err := os.Lstat(d.Abs(name))
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// vet says why the file cannot be written, given the error from reading it.
func (c *Change) vet(err error) *diag.Problem {
	pos := diag.Pos{File: c.Path}
	switch {
	case errors.Is(err, syscall.ENOTDIR) && c.Content != nil:
		return diag.Errorf(pos, "cannot write here, because a file stands where a folder is needed").Hint("move that file away")
	case err != nil && !disk.Missing(err):
		return disk.Problem(pos, c.Path, err)
	case disk.Escapes(c.Real):
		return disk.Problem(pos, c.Path, disk.ErrOutside)
	// Where git cannot make a link, it writes a file that holds the link's target.
	case c.Kind == generators.Block && (strings.EqualFold(path.Base(c.Real), "AGENTS.md") || c.Old == "../AGENTS.md"):
		return diag.Warnf(pos, "skipped, because it links to AGENTS.md, which skillgen never changes").WithCode(diag.LinkedInstructions).
			Hint("make it a file of its own, or turn the instructions off in the target's options")
	case protected(c.Real) || protected(c.Path) || !c.Record && strings.HasPrefix(c.Real, "skillgen.") && !strings.HasPrefix(c.Path, "skillgen."):
		return diag.Errorf(pos, "cannot write to %s, which skillgen never changes", c.Real).Hint("choose another path, or mend the link")
	}
	return nil
}

func protected(name string) bool {
	name = strings.TrimSuffix(name, "agents/agents.md") // An agent may be named "agents".
	for part := range strings.SplitSeq(name, "/") {
		for _, reserved := range []string{".tessl", "tessl.json", "AGENTS.md", ".git", stagingDir} {
			if strings.EqualFold(part, reserved) {
				return true
			}
		}
		if strings.HasPrefix(part, "tessl__") {
			return true
		}
	}
	return false
}

func (c *Change) whole() {
	if c.New = c.Content; c.Content != nil && !c.Record {
		c.New, c.Digest = seal.Apply(c.Path, c.Content)
	}
	switch {
	case !c.Existed:
		c.State = Missing
	case c.New != nil && equal(c.New, c.Old):
		return
	case c.Record:
		c.State = Outdated
	default:
		c.State = c.judge(c.Old, c.New)
	}
	c.New = likeLineEnds(c.Old, c.New)
}

// judge tells whose old is. It returns "" for a leftover that is not skillgen's.
func (c *Change) judge(old string, wanted handoff.Text) State {
	intact, marked := seal.Check(c.Path, old) != "", seal.Marked(old)
	if c.Kind == generators.Block {
		intact = intact || seal.CheckParts(c.Path, old).Header != ""
	}
	switch {
	case intact && wanted == nil:
		return Stale
	case intact:
		return Outdated
	case wanted == nil && (!marked || !c.Listed && c.Kind == generators.Whole):
		return "" // A copy that a user made has the mark too, but for another path.
	case !marked:
		return Foreign
	case conflict.Count(old) > conflict.Count(wanted.String()): // A rule may quote a conflict.
		return Conflicted
	}
	return Edited
}

// equal compares content with a file's, whichever line ends that has.
func equal(content handoff.Text, file string) bool {
	rest := file
	for _, part := range content {
		var ok bool
		if rest, ok = strings.CutPrefix(rest, part); !ok {
			return strings.Contains(file, "\r\n") && strings.ReplaceAll(file, "\r\n", "\n") == content.String()
		}
	}
	return rest == ""
}

// newline returns the line end of a file's first line.
func newline(file string) string {
	if first, _, found := strings.Cut(file, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// likeLineEnds keeps a file that was checked out with CRLF that way.
func likeLineEnds(old string, content handoff.Text) handoff.Text {
	if content == nil || newline(old) == "\n" {
		return content
	}
	return handoff.Text{strings.ReplaceAll(content.String(), "\n", "\r\n")}
}

// Clashes reports the compared artifacts that are one file, on any file system,
// and those that are among the inputs, which are named with links resolved.
func Clashes(artifacts []*Artifact, inputs []string) (problems diag.List) {
	owners := make(map[string]*Artifact, len(artifacts))
	for _, a := range artifacts {
		key := disk.Fold(a.real)
		if other := owners[key]; other != nil && key != "" {
			problems.Errorf(diag.Pos{File: a.Path}, "%s (for %s) and %s (for %s) are the same file", other.Path, other.Target, a.Path, a.Target).
				Hint("give one of them another path, or remove the link between them")
		}
		owners[key] = a
	}
	for _, input := range inputs {
		if a := owners[disk.Fold(input)]; a != nil && a.Digest != "" {
			problems.Errorf(diag.Pos{File: a.Path}, "%s is both an input and an output of the target %s", input, a.Target).
				Hint("move the text to a file of its own, since skillgen never reads its output back")
		}
	}
	return problems
}

// Spare drops the removals that would reach a wanted file through a link.
func Spare(removals []*Change, wanted []*Artifact) []*Change {
	if len(removals) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, a := range wanted {
		taken[a.real] = true
	}
	return slices.DeleteFunc(removals, func(c *Change) bool {
		drop := taken[c.Real]
		taken[c.Real] = true
		return drop
	})
}
