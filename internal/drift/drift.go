// Package drift records in the lock what a generation was made from, and says what has
// changed since.
//
// Both kinds of check make the same records of the inputs, and compare them with the
// lock in the same way. A full check also has the rendered files, and [Engine.Explain]
// gives each difference its causes. [Engine.FromLock] does without rendering: a cause is
// drift by itself there, and the outputs are compared with their digests.
//
// A record has two kinds of digest. Those of whole values (digest.go) see every change to
// the plan. Those of single files (inputs.go) and tiles let a cause name its input.
package drift

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/git"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/ownership"
	"github.com/skillgen/skillgen/internal/render"
	"github.com/skillgen/skillgen/internal/source"
)

// Engine compares one project with its lock, for one run.
type Engine struct {
	Disk    *disk.FS
	Config  *config.Config
	Catalog *source.Catalog
	Targets *render.Targets
	Stored  *lock.Stored
	Files   *ownership.Files
	Force   bool // Inputs that the lock shows to be an accident are accepted.
	NoTiles bool // A tile that was installed need not be.
}

// Drift is a file that is not as it should be, and why.
type Drift struct {
	Path   string       `json:"path"`
	Target string       `json:"target"`
	State  output.State `json:"state"`
	Reason string       `json:"reason"`
	Diff   string       `json:"diff"` // Left empty, since all diffs together can be too large to hold.
}

// CompareLock returns the change that makes next the project's lock, if it needs one.
func (e *Engine) CompareLock(next lock.Lock) ([]*output.Change, diag.List) {
	text := next.String()
	if text == e.Stored.Text() {
		return nil, nil
	}
	if problem := lock.CheckSize(text); problem != nil {
		return nil, diag.List{problem}
	}
	file := generators.File{Path: lock.File, Content: handoff.Text{text}}
	return output.Compare(e.Disk, []*output.Artifact{{File: file, IsLock: true}})
}

// WithoutUpgrade drops the change to the lock if it only adds the fields that an earlier
// release did not record. A project whose outputs are right has no drift for that.
func (e *Engine) WithoutUpgrade(changes []*output.Change, next lock.Lock) []*output.Change {
	i := slices.IndexFunc(changes, func(c *output.Change) bool { return c.IsLock })
	if i < 0 {
		return changes
	}
	old := e.Stored.Lock()
	earlier := lock.Lock{Targets: map[string]*lock.Record{}, Bundle: next.Bundle.Like(old.Bundle)}
	for name, record := range next.Targets {
		earlier.Targets[name] = record.Like(old.Targets[name])
	}
	if earlier.String() != charset.LF(e.Stored.Text()) {
		return changes
	}
	return slices.Delete(changes, i, i+1)
}

// WithoutConvertedScripts drops the changes to scripts whose CRLF comes from the
// checkout. Where git does not say, the lock's own line ends show such a checkout.
func (e *Engine) WithoutConvertedScripts(changes []*output.Change) []*output.Change {
	var scripts []string
	for _, c := range changes {
		if c.LineEndsOnly {
			scripts = append(scripts, c.Path)
		}
	}
	origins := checkout.NewIndex(e.Disk).CRLFOrigins(scripts)
	return slices.DeleteFunc(changes, func(c *output.Change) bool {
		if !c.LineEndsOnly {
			return false
		}
		if origin := origins[c.Path]; origin != 0 {
			return origin != git.Committed
		}
		return strings.HasSuffix(e.Stored.Text(), "\r\n")
	})
}
