// Package commit warns where git would not commit the outputs as skillgen wrote them.
package commit

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/git"
	"github.com/skillgen/skillgen/internal/output"
)

// Warn warns of what `git add` would miss of the files that were just written. It comes
// after the writing, since its remedies need those files. bundle is that folder, or "".
func Warn(d *disk.FS, bundle string, wanted []*output.Artifact, changes []*output.Change) diag.List {
	return slices.Concat(WarnOfModes(d, wanted), warnOfSpellings(d, changes), warnOfCopiedIgnores(d, bundle, wanted, changes))
}

// WarnOfModes is for a checkout in which git does not take executable bits from the disk.
func WarnOfModes(d *disk.FS, wanted []*output.Artifact) (problems diag.List) {
	index := checkout.NewIndex(d)
	for _, a := range wanted {
		if a.Kind != generators.Raw || d.Repo == "" || checkout.ShowsModes(d) {
			continue
		}
		executable := a.Mode&0o111 != 0
		if staged, _ := index.Executable(a.Path); staged == executable || d.IgnoredBy(a.Path) != "" {
			continue
		}
		flag := "-x"
		if executable {
			flag = "+x"
		}
		problems.Warnf(diag.Pos{File: a.Path}, "git would commit this file with the wrong executable bit, since it ignores file modes in this checkout").
			WithCode(diag.GitIndex).Hint("run `git add --chmod=%s` on it", flag)
	}
	return problems
}

func warnOfSpellings(d *disk.FS, changes []*output.Change) (problems diag.List) {
	for _, c := range changes {
		if c.RenamedTo != "" && d.Git.IgnoresCase() && d.Git.Tracks(d.FromTop(c.Path)) {
			problems.Warnf(diag.Pos{File: c.RenamedTo}, "git has this file as %s, and does not see a change of letter case here", c.Path).
				WithCode(diag.GitIndex).Hint("run `git rm --cached` on the old name, and then `git add` on the new one")
		}
	}
	return problems
}

// warnOfCopiedIgnores finds the copies that a piece's own .gitignore covers, now
// that it has been copied too. Their originals were added by force.
func warnOfCopiedIgnores(d *disk.FS, bundle string, wanted []*output.Artifact, changes []*output.Change) diag.List {
	isIgnoreFile := func(c *output.Change) bool { return c.IsCopy && path.Base(c.Path) == git.IgnoreFile }
	if !slices.ContainsFunc(changes, isIgnoreFile) {
		return nil
	}
	now := disk.Open(d.Root)
	defer now.Close()
	var names []string
	for _, a := range wanted {
		if disk.Within(now.FromTop(bundle), now.IgnoredBy(a.Path)) {
			names = append(names, a.Path)
		}
	}
	return warnIgnored(now, names, func([]string) string {
		return "that line is in the piece's own .gitignore: add the file with `git add --force`"
	})
}
