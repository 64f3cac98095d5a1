package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/platforms"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/scaffold"
	"github.com/skillgen/skillgen/internal/words"
)

var initCommand = command{
	name:    "init",
	summary: "Draft skillgen.yaml for the project's tiles, skills and agents",
	about: `It adopts hand-written agents, gives each tile an agent, and turns on the targets
whose frameworks the project depends on, and those that --target or the lock names.
It warns of all that it leaves out, and never overwrites a configuration.`,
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
			return refuse(diag.Errorf(diag.Pos{File: name}, "the project has a configuration already").WithCode(diag.Config).Hint("edit it, or move it away to start again"))
		}
	}
	// With no configuration these are on, and writing one must not turn them off.
	on := slices.Concat(platforms.Defaults, project.LockedTargets(d), r.targets)
	draft, problems := scaffold.New(d, r.platforms, on)
	if r.stops(problems) {
		return refuse(problems...)
	}
	name := config.Files[0]
	if err := create(d.Abs(name), draft.String()); err != nil {
		return refuse(disk.Problem(diag.Pos{File: name}, name, err))
	}
	result := &initialized{Path: name}
	result.Agents, result.adopted = draft.Agents()
	result.shown, _ = disk.Rel(dir, d.Abs(name))
	return outcome{result: result, problems: problems}
}

// create writes a file that must not exist, and leaves none if it fails.
func create(name, content string) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	err = cmp.Or(err, f.Close())
	if err != nil {
		_ = os.Remove(name)
	}
	return err
}

type initialized struct {
	Path   string   `json:"path"`
	Agents []string `json:"agents"`

	adopted int
	shown   string // The path from the working directory.
}

func (i *initialized) print(r *run) {
	if r.quiet {
		return
	}
	next := "run"
	if len(i.Agents) == 0 {
		next = "install a tile, and run"
	}
	agents := words.Count(len(i.Agents), "agent")
	if i.adopted > 0 {
		agents += fmt.Sprintf(" (%d adopted)", i.adopted)
	}
	r.stdout.printf("%s %s, with %s\nNext, %s `skillgen` to write the handoff files.\n",
		r.stdout.paint(green, "created"), i.shown, agents, next)
}
