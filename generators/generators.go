package generators

import (
	"io/fs"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
)

// Generator makes one platform's files.
type Generator interface {
	// Target describes the platform.
	Target() Target
	// Generate renders the plan. Each option has passed its Check. An option that
	// is left out has its default: see [Target.WithDefaults].
	Generate(plan *handoff.Plan, options Options) Output
}

// Target is a platform's name and settings. Only Name is required.
type Target struct {
	Name    string // Its key under `targets` in skillgen.yaml.
	Summary string // One line, for help and the schema.
	Options []Option

	// BuiltIn are the names of the client's own agents, which win over a project's.
	BuiltIn []string
	// Warnings are the codes of its warnings, which `allow` accepts.
	Warnings []string
	// PromptLimit is the size in bytes above which a prompt may not arrive, or 0.
	// `init` gives a larger agent its skills on demand.
	PromptLimit int
	// HidesIgnored says that its agents cannot read a file that git ignores.
	HidesIgnored bool
	// Places are where its files are by default. They are searched for files
	// that are left over, which the lock alone would miss after a crash.
	Places []Place
}

// Output is all that a generator makes of a plan.
type Output struct {
	Files      []File
	Deliveries []Delivery
	Problems   Problems // If one is an error, no file is written.
}

// Problems is a list of errors and warnings. Its methods Errorf and Warnf take
// a [handoff.Pos] and a format, and return the problem, whose Hint sets a remedy
// and whose WithCode sets its code.
type Problems = diag.List

// File is one generated file.
type File struct {
	Path    string // Relative to the project root, with forward slashes.
	Kind    Kind
	Content handoff.Text // With LF line ends, unless it is Raw.
	Mode    fs.FileMode  // Of a Raw file. Only whether it is executable counts.
}

// Delivery says how one section travels to one agent, and why.
type Delivery struct {
	Agent   *handoff.Agent
	Section *handoff.Section
	Route   Route
	Path    string // The file that carries it.
	Why     string
}

// Route is a way for a section to travel.
type Route string

// The routes.
const (
	Inlined   Route = "inlined"   // It is in the agent's own prompt.
	Preloaded Route = "preloaded" // The client loads it from a file of its own at each spawn.
	Embedded  Route = "embedded"  // It is compiled into the program.
	RunTime   Route = "run-time"  // The program reads the installed files.
	Hooked    Route = "hook"      // A hook hands it to the agent as that starts.
)

// Deliver records that all of an agent's sections take one route.
func (o *Output) Deliver(agent *handoff.Agent, route Route, path, why string) {
	for _, s := range agent.Sections {
		o.Deliveries = append(o.Deliveries, Delivery{agent, s, route, path, why})
	}
}
