package source

import (
	"path"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/jsonc"
	"github.com/skillgen/skillgen/internal/lazy"
)

// Marketplace is the file in which a folder lists Claude plugins.
const Marketplace = ".claude-plugin/marketplace.json"

// address matches a source such as github:owner/name or a URL. One letter is a drive.
var address = lazy.Regexp(`^[a-z]{2,}:`)

// offer is a plugin's entry in a marketplace.
type offer struct {
	file   disk.Input
	doc    *jsonc.Doc
	entry  *hujson.Value
	atRoot bool // The plugin's folder is the marketplace's.
}

// readMarketplace returns the plugins that are in the marketplace in dir, opened.
// One that is fetched from elsewhere has an object or an address for its source, and is left out.
func (c *Catalog) readMarketplace(dir string) (tiles []*Tile, problem *diag.Problem) {
	in, doc, problem := readJSON(c.disk, path.Join(dir, Marketplace))
	if doc == nil {
		return nil, problem
	}
	get := func(v *hujson.Value, key string) *hujson.Value { return doc.Get(v, key, &c.problems) }
	base := jsonc.String(get(get(doc.Root, "metadata"), "pluginRoot"))
	sharing := map[string]int{}
	for _, entry := range jsonc.Items(get(doc.Root, "plugins")) {
		source := get(entry, "source")
		if source == nil || source.Value.Kind() != '"' || address().MatchString(jsonc.String(source)) {
			continue
		}
		written := jsonc.String(source)
		if !strings.HasPrefix(written, ".") {
			written = path.Join(base, written)
		}
		folder, problem := c.pluginFolder(dir, written, doc.Pos(source))
		t := c.localTile(folder, folderName(folder))
		t.offer = &offer{in, doc, entry, folder == dir}
		if problem != nil { // As with any broken tile, it matters only to those who use it.
			t.opened.Do(func() {
				t.readOffer()
				t.fail(problem)
			})
		}
		t.Open()
		tiles = append(tiles, t)
		sharing[folder]++
	}
	for _, t := range tiles {
		if sharing[t.Dir] > 1 { // One manifest cannot name them all.
			(&manifest{t, doc}).readAbout(t.offer.entry)
		}
	}
	return tiles, nil
}

func (c *Catalog) pluginFolder(dir, written string, pos diag.Pos) (string, *diag.Problem) {
	rel, err := disk.Clean(written)
	if err != nil || disk.Escapes(rel) {
		return dir, diag.Errorf(pos, "the source %q is not within the marketplace", written).Hint(`write a path such as "./plugins/NAME"`)
	}
	folder, err := c.disk.Find(path.Join(dir, rel))
	if err == nil {
		_, err = c.disk.List(folder)
	}
	if err != nil {
		return folder, checkout.Problem(c.disk, pos, folder, err)
	}
	return folder, nil
}

// readOffer takes the marketplace's entry for the manifest of a plugin that has none.
func (t *Tile) readOffer() {
	t.Manifest, t.ManifestText = t.offer.file.Name, t.offer.file.Text
	(&manifest{t, t.offer.doc}).readAbout(t.offer.entry)
}
