package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/words"
)

// IsPackage reports whether dir is a tile, a plugin or a marketplace.
func IsPackage(d *disk.FS, dir string) bool {
	return hasManifest(d, dir) || d.Has(path.Join(dir, Marketplace))
}

func hasManifest(d *disk.FS, dir string) bool {
	return slices.ContainsFunc(layout.Manifests, func(name string) bool { return d.Has(path.Join(dir, name)) })
}

// readJSON reads a manifest. If there is none, both doc and problem are nil.
func readJSON(d *disk.FS, name string) (in disk.Input, doc *jsonc.Doc, problem *diag.Problem) {
	in, err := d.ReadText(name)
	if disk.Missing(err) {
		return in, nil, nil
	}
	if err != nil {
		return in, nil, disk.Problem(diag.Pos{File: in.Name}, in.Name, err)
	}
	doc, problem = jsonc.Parse(in.Name, in.Text)
	if problem != nil {
		return in, nil, cmp.Or(checkout.Placeholder(d, in.Real, in.Text), problem)
	}
	return in, doc, nil
}

// openManifest reports whether the tile has a manifest, be it broken.
func (t *Tile) openManifest() bool {
	for _, format := range layout.Manifests {
		name := path.Join(t.Dir, format)
		// Most installed tiles lack the hidden folders, and asking is cheaper than searching.
		if dir := path.Dir(name); t.Origin == Installed && dir != t.Dir && t.disk.Lacks(dir) {
			continue
		}
		in, doc, problem := readJSON(t.disk, name)
		if doc == nil && problem == nil {
			continue
		}
		t.Manifest, t.ManifestText = in.Name, in.Text
		if problem != nil {
			t.fail(problem)
			return true
		}
		m := &manifest{t, doc}
		m.readAbout(doc.Root)
		if format == layout.ClaudePlugin {
			t.readPlugin(m)
		} else {
			m.readTile(format)
		}
		t.Declares = t.Problems.Failed()
		return true
	}
	return false
}

// manifest is a JSON file that declares a tile's entries.
type manifest struct {
	*Tile
	doc *jsonc.Doc
}

func (m *manifest) get(v *hujson.Value, key string) *hujson.Value {
	return m.doc.Get(v, key, &m.Problems)
}

func (m *manifest) text(v *hujson.Value, key string) string { return jsonc.String(m.get(v, key)) }

// readAbout reads the name, the version and the summary in an object.
func (m *manifest) readAbout(about *hujson.Value) {
	m.Version = m.text(about, "version")
	summary := cmp.Or(m.text(about, "summary"), m.text(about, "description"))
	m.Summary = strings.ReplaceAll(words.OneLine(summary), "\x00", "")
	if m.Origin != WorkingTree { // An installed tile is named by its folder, as tessl.json names it.
		return
	}
	v := m.get(about, "name")
	name := strings.TrimSpace(jsonc.String(v))
	if name == "" {
		return
	}
	if !strings.Contains(name, "/") {
		name = localWorkspace + name
	}
	if !validName(name) {
		m.fail(diag.Errorf(m.doc.Pos(v), "%q is not a tile's name", name).Hint("write it as workspace/name"))
		return
	}
	m.Name, m.named = name, true
}

// eachPath reads "rules" or "skills" in any of their shapes: a map from key to
// entry, a list of entries, or one path. It calls add with each path.
func (m *manifest) eachPath(v *hujson.Value, like Entry, add func(name string, like Entry)) {
	if !jsonc.IsObject(v) {
		for _, item := range jsonc.Items(v) {
			like.Key = m.text(item, "name")
			m.onePath(item, like, add)
		}
		return
	}
	keys := map[string]bool{}
	for key, item := range jsonc.Members(v) {
		if keys[key] {
			m.fail(diag.Errorf(m.doc.Pos(item), "the key %q appears twice", key).Hint("keep one of them"))
		}
		keys[key], like.Key = true, key
		m.onePath(item, like, add)
	}
}

func (m *manifest) onePath(item *hujson.Value, like Entry, add func(name string, like Entry)) {
	v := item
	if jsonc.IsObject(item) {
		like.alwaysApply = m.text(item, "alwaysApply")
		v = cmp.Or(m.get(item, "rules"), m.get(item, "path"), item)
	}
	like.pos = func() diag.Pos { return m.doc.Pos(v) }
	if v.Value.Kind() != '"' {
		m.fail(diag.Errorf(like.pos(), "this entry gives no path").Hint(`write {"rules": "rules/NAME.md"} or {"path": "skills/NAME/SKILL.md"}`))
		return
	}
	written := jsonc.String(v)
	rel, err := disk.Clean(written)
	switch {
	case err != nil:
		m.fail(diag.Errorf(like.pos(), "the path %q %v", written, err).Hint("write it relative to the tile, with forward slashes"))
	case disk.Escapes(rel):
		m.fail(diag.Errorf(like.pos(), "the path %q leaves the tile", written).Hint("move the file into the tile"))
	default:
		add(path.Join(m.Dir, rel), like)
	}
}
