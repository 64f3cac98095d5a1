package generators

import (
	"cmp"

	"github.com/skillgen/skillgen/handoff"
)

// Merger is a [Generator] that describes its entries in a [Merge] file. One that
// writes such a file and is no Merger gets the zero [Entries].
type Merger interface {
	Entries() Entries
}

// Entries says how a target's entries in a [Merge] file are told from the user's.
// An entry is an object in a list. JSON has no comment to mark it with, so it is
// known by its command: the plan's Command and one of Endings.
//
// The zero value fits a file of this form:
//
//	{"version": 1, "hooks": {"EVENT": [{"matcher": "TOOL", "command": "skillgen hook TARGET"}]}}
type Entries struct {
	// Section is the top-level key below which the entries are. An item of a list
	// may be a group, with a list of its own under the same key.
	Section string
	Key     string // The key of an entry's command.
	Label   string // The key that says what an entry or a group applies to.
	// Endings are what follows the program in a command: today's, and then those
	// that earlier releases wrote.
	Endings []string
	// Preamble are the top-level keys that skillgen writes only to a file that it
	// creates. That file is removed once it holds nothing but one of them, which
	// must come before Section. A file that never had one is left as {}.
	Preamble []string
	// Render returns the file's content for a command; with an earlier ending, what
	// that release wrote. If it is set, an entry is also known when the user puts
	// words before its command, and a whole set is known when the lock file is lost.
	Render func(command string) string
	// RenderAll is Render with the further entries that only some projects have. It may be nil.
	RenderAll func(command string) string
}

// EntriesOf returns a generator's entries, with the default of each field that they lack.
func EntriesOf(g Generator) Entries {
	var e Entries
	if merger, ok := g.(Merger); ok {
		e = merger.Entries()
	}
	e.Section = cmp.Or(e.Section, "hooks")
	e.Key = cmp.Or(e.Key, "command")
	e.Label = cmp.Or(e.Label, "matcher")
	if len(e.Endings) == 0 {
		e.Endings = []string{" hook " + g.Target().Name}
	}
	if e.RenderAll == nil {
		e.RenderAll = e.Render
	}
	if e.Preamble == nil {
		e.Preamble = []string{"$schema", "version"}
	}
	return e
}

// MergeFile returns g's entries for the plan's Command, as the [Merge] file at
// path. g must be a [Merger] whose entries have Render, or MergeFile panics.
func MergeFile(g Generator, path string, plan *handoff.Plan) File {
	e := EntriesOf(g)
	return File{Path: path, Kind: Merge, Content: handoff.Text{e.Render(plan.Command + e.Endings[0])}}
}
