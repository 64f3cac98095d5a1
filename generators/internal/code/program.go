package code

import (
	"encoding/base64"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// FilesOption is the option that compiles every piece's files in.
var FilesOption = generators.Option{
	Name: "files", Default: false, Files: true,
	Help: "Compile in the files of every rule and skill, for an agent to read.",
}

// Program is what a module with no dependency holds, in any language.
type Program struct {
	Agents   []Agent
	Sections []Section // Each once.
	Files    []File    // Each once, by path.
	// Remedy says what to do about a path that an agent does not have.
	Remedy string
}

// Agent is an agent, with the data that it refers to.
type Agent struct {
	*handoff.Agent
	SectionNames []string
	Skills       []Skill  // The skills in its prompt, then those on demand.
	Paths        []string // The files that it may read.
	Folders      []string // Where a relative path to one of those may start.
}

// Section is the text of a section, and a name for it in camel case.
type Section struct{ Name, Text string }

// Skill is what a framework's registry needs to know of a skill.
type Skill struct{ ID, Description, Folder string }

// File is a file in parts that each fit a string literal. Joined, they give the
// file, or its base64 if it is Binary.
type File struct {
	Path   string
	Binary bool
	Parts  []string
}

// Module generates for a target that has the options "out" and [FilesOption].
// render gets a [*Program], and returns the text of the one file.
func Module(target generators.Target, plan *handoff.Plan, given generators.Options, render func(program any) string) generators.Output {
	given = target.WithDefaults(given)
	out := given.String("out")
	program, output := NewProgram(plan, target.Name, out, given.Bool(FilesOption.Name))
	output.Files = []generators.File{{Path: out, Content: handoff.Text{render(program)}}}
	return output
}

// NewProgram gathers what target compiles into the file at out. It returns an
// output that lacks only that file.
func NewProgram(plan *handoff.Plan, target, out string, allFiles bool) (*Program, generators.Output) {
	var output generators.Output
	p := &Program{Remedy: "start the path with a folder that the prompt gives"}
	if !allFiles {
		p.Remedy += fmt.Sprintf(", and generate with `files: true` for the target %s", target)
	}
	taken := Names{}
	names := map[*handoff.Section]string{}
	for _, s := range agentfile.Sections(plan) {
		names[s] = taken.New("section", s.ID)
		p.Sections = append(p.Sections, Section{names[s], s.Text().String()})
	}
	var withFiles []*handoff.Section
	for _, a := range plan.Agents {
		agentfile.Schema{Target: target}.Apply(nil, a, &output.Problems)
		output.Deliver(a, generators.Embedded, out, "the code has no dependencies")
		agent := Agent{Agent: a, Skills: skillsOf(a)}
		for _, s := range a.Sections {
			agent.SectionNames = append(agent.SectionNames, names[s])
		}
		readable := a.OnDemand
		if allFiles {
			readable = slices.Concat(a.Sections, a.OnDemand)
		}
		for _, file := range handoff.FilesOf(readable) {
			agent.Paths = append(agent.Paths, file.Path)
		}
		agent.Folders = Folders(readable)
		withFiles = append(withFiles, readable...)
		p.Agents = append(p.Agents, agent)
	}
	p.Files = splitFiles(handoff.FilesOf(withFiles))
	return p, output
}

// Folders returns the folders in which the sections' relative paths start, as
// prompts give them: those of the pieces, and of their tiles.
func Folders(sections []*handoff.Section) (folders []string) {
	for _, s := range sections {
		if s.Index {
			continue
		}
		folders = append(folders, s.Tile.Locate(s.Tile.Dir))
		for _, piece := range s.Pieces {
			folders = append(folders, s.Tile.Locate(path.Dir(piece.Path)))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func skillsOf(a *handoff.Agent) (skills []Skill) {
	for _, s := range slices.Concat(a.Sections, a.OnDemand) {
		if s.Skill {
			piece := s.Pieces[0]
			skills = append(skills, Skill{s.ID, piece.Description, s.Tile.Locate(path.Dir(piece.Path))})
		}
	}
	return skills
}

const (
	// A part for each line reads and diffs best, but compilers choke on a million
	// literals. So past these counts of lines, a part has partSize bytes.
	maxFileLines    = 10_000
	maxProgramLines = 100_000
	partSize        = 4096
)

func splitFiles(files []handoff.File) []File {
	split := make([]File, len(files))
	budget := maxProgramLines
	for i, file := range files {
		split[i].Path = file.Path
		lines := strings.Count(file.Data, "\n")
		switch {
		case !file.IsText():
			split[i].Binary = true
			split[i].Parts = splitText(base64.StdEncoding.EncodeToString([]byte(file.Data)))
		case lines > min(maxFileLines, budget):
			split[i].Parts = splitText(file.Data)
		default:
			split[i].Parts = slices.Collect(strings.Lines(file.Data))
			budget -= lines
		}
	}
	return split
}

// splitText cuts text into parts of at most partSize bytes, at line ends where it can.
func splitText(text string) (parts []string) {
	for len(text) > partSize {
		end := strings.LastIndexByte(text[:partSize], '\n') + 1
		if end == 0 {
			end = partSize
		}
		for !utf8.RuneStart(text[end]) {
			end--
		}
		parts = append(parts, text[:end])
		text = text[end:]
	}
	return append(parts, text)
}
