package bundle

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/output"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// Hide keeps the search for sources from finding the copies. A folder that is itself
// a skill or a tile stays in sight, so that [Bundle.CheckPlace] refuses it.
func Hide(d *disk.FS, c *config.Config, stored *lock.Stored) {
	dir := cmp.Or(formerFolder(d, c, stored), c.Bundle.Text)
	has := func(name string) bool { return d.Has(path.Join(dir, name)) }
	if dir != "" && !has(layout.SkillFile) && !slices.ContainsFunc(layout.Manifests, has) {
		d.Hide(dir)
	}
}

// formerFolder returns the folder of a bundle that has been moved or turned off,
// as long as copies are left in it.
func formerFolder(d *disk.FS, c *config.Config, stored *lock.Stored) string {
	unmoved := c.Bundle.Text != "" && stored.Mentions(SettingsDigest(c))
	if unmoved || !stored.Mentions(lock.Bundle) {
		return ""
	}
	old := stored.Peek().Bundle
	if old == nil {
		return ""
	}
	dir := old.Folder()
	if disk.Within(c.Bundle.Text, dir) {
		return ""
	}
	for name := range old.AllOutputs() {
		if !d.Lacks(name) {
			return dir
		}
	}
	return ""
}

// SettingsDigest returns the digest of the settings that the bundle depends on.
func SettingsDigest(c *config.Config) string { return c.Digest(generators.Target{}, nil) }

// CheckPlace refuses a bundle that holds an input, leads to one, or is among agents.
func (b *Bundle) CheckPlace(d *disk.FS, catalog *source.Catalog, platforms []generators.Generator, inputs []string) *diag.Problem {
	refuse := func(input string) *diag.Problem {
		return diag.Errorf(b.folder.Pos, "the bundle %s holds %s, which skillgen reads", b.folder.Text, input).
			WithCode(diag.Config).Hint("give the bundle a folder of its own, such as .skillgen/tiles, and name no source in it")
	}
	dir, _ := d.Real(b.folder.Text) // Comparing the copies reports any error.
	for _, g := range platforms {
		if reader, ok := g.(generators.Reader); ok && disk.Within(reader.Layout().AgentDir, dir) {
			return diag.Errorf(b.folder.Pos, "the bundle %s is where %s would take its skills for agents", b.folder.Text, g.Target().Name).
				WithCode(diag.Config).Hint("give the bundle a folder of its own, such as .skillgen/tiles")
		}
	}
	for _, input := range inputs {
		if disk.Within(dir, input) {
			return refuse(input)
		}
	}
	for _, t := range b.Plan.Tiles {
		original, _ := d.Real(t.Dir)
		copied, _ := d.Real(t.Bundle)
		if copied == original && copied != "" && !catalog.Get(t.Name).Bundled() {
			return refuse("a link to " + t.Dir)
		}
	}
	return nil
}

// CheckMove refuses to move the bundle to dir, or with "" to remove it, in a run that
// leaves some targets alone. Their prompts would point at copies that are gone.
func CheckMove(dir string, changes []*output.Change, stored *lock.Stored, inScope func(target string) bool) *diag.Problem {
	leavesOldPlace := func(c *output.Change) bool { return c.IsCopy && c.Listed && !disk.Within(dir, c.Path) }
	if !slices.ContainsFunc(changes, leavesOldPlace) {
		return nil
	}
	others := slices.DeleteFunc(stored.Lock().TargetNames(), inScope)
	if len(others) == 0 {
		return nil
	}
	return diag.Errorf(diag.Pos{File: lock.File}, "the bundle was moved or turned off, and --target would leave %s pointing at the old one", words.ShortList(others)).
		WithCode(diag.Usage).Hint("run `skillgen` once without --target")
}
