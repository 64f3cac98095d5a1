package survey

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"strings"

	"github.com/skillgen/skillgen/generators/internal/front"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

const (
	// ClaudePlugin is the folder that holds the manifest of a plugin for Claude Code.
	ClaudePlugin = ".claude-plugin"

	manifestFile = "plugin.json"
)

// Format is one way to declare a plugin to a client.
type Format struct {
	Home string // The plugin's folder that holds the manifest, or a marketplace's file.
	// Standard is the client's folder of agents in a plugin whose manifest follows the
	// Agent Plugins standard. Such a manifest lists nothing.
	Standard string
}

// Plugin is a plugin in the repository. Its paths start at the project root.
type Plugin struct {
	Name, Dir string
	Agents    []string // Files or folders.
	Skills    []string // Skills' folders, or folders of them: the manifest's, or else the usual one.
	Commands  []string // Files or folders.
	// Homes are those of the formats in which it is declared: its marketplace's, and its manifest's.
	Homes []string

	manifest     manifest
	manifestPath string
	places       map[string]bool // Agents, as a set.
}

// manifest is the part of plugin.json, or of a marketplace's entry, that says
// what is loaded. Nothing in it starts a program.
type manifest struct {
	Schema   string `json:"$schema,omitempty"`
	Name     string `json:"name"`
	Agents   any    `json:"agents,omitempty"`
	Skills   any    `json:"skills,omitempty"`
	Commands any    `json:"commands,omitempty"`
}

// SkillsDir returns the plugin's usual folder of skills.
func (p *Plugin) SkillsDir() string { return path.Join(p.Dir, "skills") }

// AgentsDir returns its usual folder of agents, which a manifest may turn off.
func (p *Plugin) AgentsDir() string { return path.Join(p.Dir, "agents") }

// Manifest returns the path of the manifest that the client reads. It need not exist.
func (p *Plugin) Manifest() string { return path.Join(p.Dir, p.manifestPath) }

// loads reports whether file is among the plugin's agents.
func (p *Plugin) loads(file string) bool {
	for name := range upward(file) {
		if p.places[name] {
			return true
		}
	}
	return false
}

// readPlugin reads the plugin in dir. m is what a marketplace says of it, if any does.
func readPlugin(fsys fs.FS, dir string, m manifest, format Format) *Plugin {
	manifestPath := path.Join(format.Home, manifestFile)
	_ = json.Unmarshal([]byte(Read(fsys, path.Join(dir, manifestPath)).Text), &m) // A plugin needs no manifest.
	m.Name = cmp.Or(m.Name, path.Base(dir))
	usualAgents := "agents"
	if format.Standard != "" && strings.HasPrefix(m.Schema, "https://agent-plugins.org/") {
		m, usualAgents = manifest{Schema: m.Schema, Name: m.Name}, format.Standard
	}
	within := func(value any, usual string) (paths []string) {
		if value == nil {
			value = usual
		}
		for _, name := range front.Strings(value) {
			if !disk.Escapes(path.Clean(name)) {
				paths = append(paths, path.Join(dir, name))
			}
		}
		return paths
	}
	p := &Plugin{
		places: map[string]bool{},
		Name:   m.Name, Dir: dir, Homes: []string{format.Home}, manifest: m, manifestPath: manifestPath,
		Agents: within(m.Agents, usualAgents), Skills: within(m.Skills, "skills"), Commands: within(m.Commands, "commands"),
	}
	if m.Skills == nil && !Exists(fsys, p.SkillsDir()) && Has(fsys, dir, layout.SkillFile) {
		p.Skills = []string{dir}
	}
	for _, place := range p.Agents {
		p.places[place] = true
	}
	return p
}
