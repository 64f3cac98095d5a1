package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/scaffold"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

var initCommand = command{
	name:    "init",
	summary: "Write a commented skillgen.yaml for what is installed",
	about: `It gives each tile an agent, and turns on Koog and the Agent SDK modules where the
project depends on them. The targets that --target or the lock names are turned
on too. It never overwrites a configuration.`,
	examples: []string{"skillgen init", "skillgen init --target go", "skillgen init -C services/robot"},
	run:      (*run).init,
}

func (r *run) init() outcome {
	dir, problem := r.workDir()
	if problem != nil {
		return refuse(problem)
	}
	r.root = project.NewRoot(dir)
	d := disk.Open(r.root)
	defer d.Close()
	for _, name := range config.Files {
		if d.Has(name) {
			return refuse(diag.Errorf(diag.Pos{File: name}, "the project has a configuration already").Hint("edit it, or move it away to start again"))
		}
	}
	sources := []string{"."}
	agents, problems := project.Survey(d, sources, r.allTargets())
	if skills := scaffold.SkillsFolder(d); agents == nil && problems == nil && skills != "" {
		if sources = append(sources, skills); !d.Has(source.ProjectFile) {
			sources = sources[1:]
		}
		agents, problems = project.Survey(d, sources, r.allTargets())
	}
	if agents == nil {
		problems.Warnf(diag.Pos{}, "no tile with rules or skills is installed").WithCode(diag.NoTiles).Hint("run `tessl install`, or name a folder of skills in `sources`")
	}
	if r.stops(problems) {
		return refuse(problems...)
	}
	// With no configuration these are on, and writing one must not turn them off.
	locked := project.LockedTargets(d)
	var on []string
	for _, target := range r.allTargets() {
		if slices.Contains(locked, target.Name) || slices.Contains(r.targets, target.Name) {
			on = append(on, target.Name)
		}
	}
	name := config.Files[0]
	if err := create(d.Abs(name), scaffold.Draft(d, sources, agents, on)); err != nil {
		return refuse(disk.Problem(diag.Pos{File: name}, name, err))
	}
	result := &initialized{Path: name, Agents: []string{}}
	result.shown, _ = disk.Rel(dir, d.Abs(name))
	for _, a := range agents {
		result.Agents = append(result.Agents, a.Name)
	}
	return outcome{result: result, problems: problems}
}

// create writes a file that must not exist, and leaves none if it fails.
func create(name, content string) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}

type initialized struct {
	Path   string   `json:"path"`
	Agents []string `json:"agents"`

	shown string // The path from the working directory.
}

func (i *initialized) print(r *run) {
	if r.quiet {
		return
	}
	next := "run"
	if len(i.Agents) == 0 {
		next = "install a tile, and run"
	}
	r.stdout.printf("%s %s, with %s\nNext, %s `skillgen` to write the handoff files.\n",
		r.stdout.paint(green, "created"), i.shown, words.Count(len(i.Agents), "agent"), next)
}
