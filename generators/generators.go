// Package generators defines what a platform's generator is. Each platform has
// a package below this one.
//
// A generator is a pure function from a plan and its options to an [Output].
// It never reads the disk, so the same plan always gives the same bytes. It
// knows its own platform's traps, and where text could not arrive unchanged it
// takes another route or reports a problem.
//
// A platform's folder holds all that is known about it. Its generator may also
// implement optional interfaces, such as [Reader] and [Detector], and the
// commands find those by type. Packages agentfile and quote help to write one.
package generators

import (
	"io/fs"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/seal"
)

// Generator writes one platform's handoff artifacts.
type Generator interface {
	// Target describes the platform.
	Target() Target
	// Generate renders the plan. Each option has passed its Check. An option that
	// is left out has its default: see [Target.WithDefaults].
	Generate(plan *handoff.Plan, options Options) Output
}

// Target is a platform's name and settings.
type Target struct {
	Name    string
	Summary string
	Options []Option
	// BuiltIn are the names of the client's own agents, which beat a project's.
	BuiltIn []string
	// Warnings are the codes of its warnings, which `allow` accepts.
	Warnings []string
	// PromptLimit is the size in bytes above which a prompt may not arrive, or 0.
	// `init` gives a larger agent its skills on demand.
	PromptLimit int
	// HidesIgnored says that its agents cannot read a file that git ignores.
	HidesIgnored bool
	// Places are where its files lie by default. They are searched for files
	// that are left over, which the lock alone would miss after a crash.
	Places []Place
}

// Place is a path, with at most one * in it, and the kind of file found there.
type Place struct {
	Pattern string
	Kind    Kind
	// IfIgnored is a way to do without these files, for a project whose git
	// ignores them. It may be "".
	IfIgnored string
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

// File is one artifact.
type File struct {
	Path    string // Relative to the project root, with forward slashes.
	Kind    Kind
	Content handoff.Text // With LF line ends, unless it is Raw.
	Mode    fs.FileMode  // Of a Raw file. Only whether it is executable counts.
}

// Kind says how much of a file is skillgen's.
type Kind int

const (
	// Whole is a file of skillgen's alone. Its content has a [Header] before
	// any of the user's text.
	Whole Kind = iota
	// Block is the lines between [BlockBegin] and [BlockEnd] in a user's file.
	// Its content opens with a [Header].
	Block
	// Merge is entries in a user's JSON file, such as hooks. Its content is a JSON
	// object whose arrays are appended to the file's. [Entries] says how they are
	// known again.
	Merge
	// Raw is a file of skillgen's alone that has no header, such as a copy or an
	// image. It is written byte for byte, and the lock shows that it is skillgen's.
	Raw
)

// The lines that enclose a [Block].
const (
	BlockBegin = "<!-- skillgen:begin -->"
	BlockEnd   = "<!-- skillgen:end -->"
)

// BlockPart returns the line that marks an agent's part of a [Block]. It stands
// right below the part's first line, such as a heading. A part has a digest of
// its own, so that changes to different agents merge in git. After the last
// agent come a blank line and BlockPart(""). No other line may start as these do.
func BlockPart(agent string) string { return seal.PartMark(agent) }

// Header returns the two comment lines that mark a file as generated, each
// between before and after. The digest in them is filled in on writing.
func Header(before, after string) string {
	return before + seal.Notice + after + "\n" + before + seal.Blank + after + "\n"
}

// Delivery says how one section travels to one agent, and why.
type Delivery struct {
	Agent   *handoff.Agent
	Section *handoff.Section
	Route   Route
	Path    string // The artifact that carries it.
	Why     string
}

// Route is a way for a section to travel.
type Route string

// The routes.
const (
	Inlined   Route = "inlined"   // It stands in the agent's own prompt.
	Preloaded Route = "preloaded" // The client loads it from a file of its own at each spawn.
	Embedded  Route = "embedded"  // It is compiled into the program.
	RunTime   Route = "run-time"  // The program reads the installed files.
)

// Deliver records that all of an agent's sections take one route.
func (o *Output) Deliver(agent *handoff.Agent, route Route, path, why string) {
	for _, s := range agent.Sections {
		o.Deliveries = append(o.Deliveries, Delivery{agent, s, route, path, why})
	}
}
