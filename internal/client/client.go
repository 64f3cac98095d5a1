// Package client is how the commands ask what a client does with a project. The
// answers come from one [Model] for each client, in its platform's folder.
package client

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// Model is what one client makes of one project. It reads nothing until it is asked,
// and each file once. Only InPlugin and ReadAgent are safe for concurrent use.
type Model interface {
	// Places returns where the client looks for agents, its own folder first. It
	// searches the whole project for plugins.
	Places() []Place
	// InPlugin reports whether the client would load a file as a plugin's agent.
	InPlugin(file string) bool
	// ReadAgent is that of [generators.Reader]. It gives the agent's abilities.
	ReadAgent(file, text string) (*generators.AgentFile, generators.Problems)
	// Skill returns the file that the client takes for a name that an agent's file
	// lists, even if it then fails to preload it; or "". It answers as if the files
	// for which absent is true were not there.
	Skill(name, agentFile string, absent func(file string) bool) string
}

// Referrer is a [Model] of a client whose agent files can name other agents.
type Referrer interface {
	// MapReferences returns a copy of an agent's fields, with each such name replaced.
	MapReferences(fields []handoff.Field, rename func(name string, pos handoff.Pos) string) []handoff.Field
}

// Inspector is a [generators.Auditor] that also judges what is no agent.
type Inspector interface {
	Inspect(tree generators.Tree) Inspection
}

// Inspection is what is wrong with a project beside its agents.
type Inspection struct {
	Version  string    // The client for which the rules hold, with its version.
	Findings diag.List // An error among them is a loss.
	Bare     []string  // The files that were meant as agents, and have no front matter of one.
}

// Place is a file, or a folder that may not exist, from which a client loads agents.
type Place struct {
	Path   string
	Plugin string // The folder of the plugin that it belongs to, or "".
}

// Modeler is a [generators.Reader] that has a model of its client.
type Modeler interface {
	Model(tree generators.Tree) Model
}

// Client is a platform that can read its own agent files.
type Client struct {
	Model
	generators.Layout
	Target string
}

// All returns the platforms' clients, as if they were started in the folder dir.
func All(d *disk.FS, platforms []generators.Generator, dir string) (clients []Client) {
	tree := Tree(d, dir)
	for _, g := range platforms {
		reader, ok := g.(generators.Reader)
		if !ok {
			continue
		}
		c := Client{Model: plain{reader}, Layout: reader.Layout(), Target: g.Target().Name}
		if modeler, ok := g.(Modeler); ok {
			c.Model = modeler.Model(tree)
		}
		clients = append(clients, c)
	}
	return clients
}

// Tree returns the project as a client sees it that is started in the folder dir.
func Tree(d *disk.FS, dir string) generators.Tree {
	return generators.Tree{FS: d, Starts: d.Above(dir), Folders: func() []string { return layout.Folders(d) }}
}

// plain is the model of a client of which only the layout is known.
type plain struct{ generators.Reader }

func (p plain) Places() []Place { return []Place{{Path: p.Layout().AgentDir}} }

func (plain) InPlugin(string) bool { return false }

func (plain) Skill(string, string, func(string) bool) string { return "" }
