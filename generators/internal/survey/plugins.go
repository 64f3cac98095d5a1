package survey

import (
	"cmp"
	"encoding/json"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/disk"
)

// Plugins are the plugins in a repository that one client can load. It is safe for
// concurrent use.
type Plugins struct {
	// All searches the whole project. Of plugins with one name it gives the shallowest.
	All func() []*Plugin

	tree     generators.Tree
	formats  []Format
	mu       sync.Mutex
	declared map[string][]*Plugin // By the folder that declares them.
}

// NewPlugins takes the client's formats, the one that it prefers first.
func NewPlugins(tree generators.Tree, formats ...Format) *Plugins {
	p := &Plugins{tree: tree, formats: formats, declared: map[string][]*Plugin{}}
	p.All = sync.OnceValue(p.search)
	return p
}

func (p *Plugins) search() (plugins []*Plugin) {
	taken := map[string]bool{}
	for _, folder := range p.tree.Folders() {
		for _, plugin := range p.declaredIn(folder) {
			if !taken[plugin.Name] {
				plugins, taken[plugin.Name] = append(plugins, plugin), true
			}
		}
	}
	return plugins
}

// Named returns the plugin with that name, or nil.
func (p *Plugins) Named(name string) *Plugin {
	if i := slices.IndexFunc(p.All(), func(plugin *Plugin) bool { return plugin.Name == name }); i >= 0 {
		return p.All()[i]
	}
	return nil
}

// Owner returns the plugin that has file among its agents, or nil. It looks only
// into the folders above the file.
func (p *Plugins) Owner(file string) *Plugin {
	for _, folder := range slices.Backward(slices.Collect(upward(path.Dir(file)))) {
		for _, plugin := range p.declaredIn(folder) {
			if plugin.loads(file) {
				return plugin
			}
		}
	}
	return nil
}

// Omitted returns the Markdown in a plugin's usual folder of agents that no plugin loads.
// Of the plugins that share a folder, only the first has any.
func (p *Plugins) Omitted(plugin *Plugin) []string {
	if plugin.places[plugin.AgentsDir()] || p.firstIn(plugin.Dir) != plugin {
		return nil
	}
	return slices.DeleteFunc(Markdown(p.tree.FS, plugin.AgentsDir()), func(file string) bool { return p.Owner(file) != nil })
}

func (p *Plugins) firstIn(dir string) *Plugin {
	return p.All()[slices.IndexFunc(p.All(), func(plugin *Plugin) bool { return plugin.Dir == dir })]
}

// Places returns where the plugins have their agents.
func (p *Plugins) Places() (places []client.Place) {
	for _, plugin := range p.All() {
		for _, place := range plugin.Agents {
			places = append(places, client.Place{Path: place, Plugin: plugin.Dir})
		}
	}
	return places
}

// upward yields a name and the folders above it, as far as the project root.
func upward(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(name) && name != "." && path.Base(name) != ".." {
			name = path.Dir(name)
		}
	}
}

// declaredIn returns the plugins of a folder's marketplaces, and then the folder itself
// if it is one.
func (p *Plugins) declaredIn(folder string) []*Plugin {
	p.mu.Lock()
	defer p.mu.Unlock()
	plugins, known := p.declared[folder]
	if known {
		return plugins
	}
	for _, format := range p.formats {
		plugins = append(plugins, p.marketplace(folder, format)...)
	}
	if format, found := p.formatOf(folder); found {
		plugins = append(plugins, readPlugin(p.tree.FS, folder, manifest{}, format))
	}
	p.declared[folder] = plugins
	return plugins
}

// formatOf returns the format of the manifest that the client reads in a folder.
func (p *Plugins) formatOf(folder string) (format Format, found bool) {
	for _, format := range p.formats {
		if p.has(folder, format, manifestFile) && (format.Home != "." || p.isNamed(folder)) {
			return format, true
		}
	}
	return Format{}, false
}

// isNamed tells a manifest in a plugin's own folder from other programs' files of that name.
func (p *Plugins) isNamed(folder string) bool {
	var m manifest
	_ = json.Unmarshal([]byte(Read(p.tree.FS, path.Join(folder, manifestFile)).Text), &m) // It keeps what it could decode.
	return m.Name != ""
}

// has goes by the folder's listing first, which a walk has read already.
func (p *Plugins) has(folder string, format Format, file string) bool {
	name := path.Join(format.Home, file)
	first, _, _ := strings.Cut(name, "/")
	return Has(p.tree.FS, folder, first) && Exists(p.tree.FS, path.Join(folder, name))
}

// marketplace returns the plugins that a folder's marketplace has in the repository.
func (p *Plugins) marketplace(folder string, format Format) (plugins []*Plugin) {
	const file = "marketplace.json"
	if !p.has(folder, format, file) {
		return nil
	}
	var market struct {
		Metadata struct{ PluginRoot string }
		Plugins  []struct {
			manifest
			Source any // A map for a plugin that is elsewhere.
		}
	}
	fsys := p.tree.FS
	_ = json.Unmarshal([]byte(Read(fsys, path.Join(folder, format.Home, file)).Text), &market) // It keeps what it could decode.
	for _, entry := range market.Plugins {
		source, isPath := entry.Source.(string)
		dir := path.Join(folder, source)
		if !Exists(fsys, dir) {
			dir = path.Join(folder, market.Metadata.PluginRoot, source)
		}
		if !isPath || disk.Escapes(dir) || !Exists(fsys, dir) {
			continue
		}
		own, _ := p.formatOf(dir)
		plugin := readPlugin(fsys, dir, entry.manifest, cmp.Or(own, format))
		plugin.Homes = append(plugin.Homes, format.Home)
		plugins = append(plugins, plugin)
	}
	return plugins
}
