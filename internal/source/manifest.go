package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/words"
)

const (
	tesslPlugin  = ".tessl-plugin/plugin.json"
	tileJSON     = "tile.json"
	claudePlugin = ".claude-plugin/plugin.json"
)

// Manifests are the files that make a folder a tile. The first one found counts.
var Manifests = []string{tesslPlugin, tileJSON, claudePlugin}

// Open reads the tile's manifest, once.
func (t *Tile) Open() {
	t.opened.Do(func() {
		switch {
		case t.Origin == Missing:
			t.fail(diag.Errorf(t.Pos(), "the tile %s is not installed", t.Name))
		case t.openManifest():
		case t.Origin == WorkingTree:
			t.openFolder()
		default:
			t.fail(diag.Errorf(t.Pos(), "%s has no %s or %s", t.Dir, tesslPlugin, tileJSON))
		}
		t.Declares = t.Declares || t.Entries != nil
	})
}

// openManifest reports whether the tile has a manifest, be it broken.
func (t *Tile) openManifest() bool {
	for _, kind := range Manifests {
		name := path.Join(t.Dir, kind)
		// Most installed tiles lack the hidden folders, and asking is cheaper than searching.
		if dir := path.Dir(name); t.Origin == Installed && dir != t.Dir && t.disk.Lacks(dir) {
			continue
		}
		in, err := t.disk.ReadText(name)
		if disk.Missing(err) {
			continue
		}
		t.Manifest, t.ManifestText = in.Name, in.Text
		if err != nil {
			t.fail(disk.Problem(t.Pos(), in.Name, err))
		} else if doc, problem := jsonc.Parse(in.Name, in.Text); problem != nil {
			t.fail(problem)
		} else {
			(&manifest{Tile: t, doc: doc, seen: map[declared]*Entry{}}).read(kind)
		}
		return true
	}
	return false
}

// manifest gathers a tile's entries.
type manifest struct {
	*Tile
	doc   *jsonc.Doc
	seen  map[declared]*Entry // A file that is declared twice counts once.
	below []string            // The subfolders of the folders of rules.
}

type declared struct {
	path  string
	skill bool
}

func (m *manifest) get(v *hujson.Value, key string) *hujson.Value {
	return m.doc.Get(v, key, &m.Problems)
}

func (m *manifest) read(kind string) {
	root := m.doc.Root
	m.Version = jsonc.String(m.get(root, "version"))
	m.Summary = words.OneLine(cmp.Or(jsonc.String(m.get(root, "summary")), jsonc.String(m.get(root, "description"))))
	m.Summary = strings.ReplaceAll(m.Summary, "\x00", "")
	if m.Origin == WorkingTree { // An installed tile is named by its folder, as tessl.json names it.
		m.readName(m.get(root, "name"))
	}
	if kind != claudePlugin {
		rules, steering := m.get(root, "rules"), m.get(root, "steering")
		m.declare(rules, Entry{})
		m.declare(steering, Entry{})
		// A tile.json may keep other files in rules/, so it has no defaults.
		if kind == tesslPlugin && rules == nil && steering == nil {
			m.byDefault("rules", Entry{})
		}
	}
	skills := m.get(root, "skills")
	m.declare(skills, Entry{Skill: true})
	if kind == claudePlugin || kind == tesslPlugin && skills == nil {
		m.byDefault("skills", Entry{Skill: true})
	}
	for _, dir := range m.below {
		m.warnUnread(dir, maxDepth)
	}
	m.Declares = m.Problems.Failed()
}

func (m *manifest) readName(v *hujson.Value) {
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
	m.Name = name
}

func validName(name string) bool {
	parts := strings.Split(name, "/")
	return len(parts) == 2 && !strings.ContainsFunc(name, unicode.IsControl) && !strings.Contains(name, `\`) &&
		!slices.ContainsFunc(parts, func(part string) bool { return strings.Trim(part, ". ") == "" })
}

// declare reads "rules" or "skills" in any of their shapes: a map from key to
// entry, a list of entries, or one path.
func (m *manifest) declare(v *hujson.Value, like Entry) {
	if !jsonc.IsObject(v) {
		for _, item := range jsonc.Items(v) {
			like.Key = jsonc.String(m.get(item, "name"))
			m.declareOne(item, like)
		}
		return
	}
	keys := map[string]bool{}
	for key, item := range jsonc.Members(v) {
		if keys[key] {
			m.fail(diag.Errorf(m.doc.Pos(item), "the key %q stands twice", key).Hint("keep one of them"))
		}
		keys[key], like.Key = true, key
		m.declareOne(item, like)
	}
}

func (m *manifest) declareOne(item *hujson.Value, like Entry) {
	v := item
	if jsonc.IsObject(item) {
		like.alwaysApply = jsonc.String(m.get(item, "alwaysApply"))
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
	case isMarkdown(rel):
		m.add(path.Join(m.Dir, rel), like)
	default:
		m.addFolder(path.Join(m.Dir, rel), like, true)
	}
}

func (m *manifest) byDefault(folder string, like Entry) {
	if dir := path.Join(m.Dir, folder); m.disk.Has(dir) {
		like.pos = m.Pos
		m.addFolder(dir, like, false)
	}
}

func (m *manifest) add(name string, e Entry) {
	if strings.ContainsFunc(name, unicode.IsControl) {
		m.fail(diag.Errorf(e.pos(), "the name %q holds a control character", name).Hint("rename it"))
		return
	}
	if first := m.seen[declared{name, e.Skill}]; first != nil {
		first.otherKeys = append(first.otherKeys, e.Key)
		return
	}
	m.seen[declared{name, e.Skill}] = &e
	e.Tile, e.path = m.Tile, name
	base := path.Base(name)
	e.Alias = strings.TrimSuffix(base, path.Ext(base))
	if dir := path.Dir(name); e.Skill && strings.EqualFold(base, skillFile) {
		if e.Alias = path.Base(dir); dir == m.Dir {
			e.Alias = m.ShortName() // The folder's name may be the checkout's.
		}
	}
	m.Entries = append(m.Entries, &e)
}
