package scaffold

import (
	"path"
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// agentFolder is the name under which plugins, and people, keep agent files.
const agentFolder = "agents"

// findAgents adopts the agents in the platforms' folders, in plugins and in the
// root's agents/. It names those that lie elsewhere, such as in another project.
func (d *Draft) findAgents(tree tree) {
	var own, others []string
	for _, layout := range d.layouts() {
		own = append(own, layout.AgentDir)
		for _, dir := range tree.folders[1:] {
			if d.disk.Has(path.Join(dir, layout.AgentDir)) {
				others = append(others, path.Join(dir, layout.AgentDir))
			}
		}
		if layout.RuleDir != "" && d.disk.IsDir(layout.RuleDir) {
			d.rules = append(d.rules, "./"+layout.RuleDir)
		}
	}
	for _, dir := range tree.folders {
		switch parent := path.Dir(dir); {
		case path.Base(dir) != agentFolder:
		case parent == "." || d.isPackage(parent):
			own = append(own, dir)
		default:
			others = append(others, dir)
		}
	}
	seen := map[string]bool{}
	for _, dir := range own {
		d.adoptFolder(dir, seen)
	}
	d.leaveOutLinked()
	for _, dir := range others {
		files, _ := d.readAgents(dir, seen)
		if len(files) > 0 {
			d.problems.Warnf(diag.Pos{File: files[0].Path}, "%s is left out, with %s: no client that starts here looks there", dir, words.Count(len(files), "agent")).
				WithCode(diag.LeftOut).Hint("if they are this project's agents, add the folder to `adopt`")
		}
	}
}

func (d *Draft) layouts() (layouts []generators.Layout) {
	for _, g := range d.platforms {
		if reader, ok := g.(generators.Reader); ok {
			layouts = append(layouts, reader.Layout())
		}
	}
	return layouts
}

func (d *Draft) isPackage(dir string) bool {
	return slices.ContainsFunc(source.Manifests, func(name string) bool { return d.disk.Has(path.Join(dir, name)) })
}

// readAgents returns the agents below dir that no link has led to before, and
// the errors of those that cannot be read.
func (d *Draft) readAgents(dir string, seen map[string]bool) ([]adopt.File, diag.List) {
	if !d.disk.IsDir(dir) {
		return nil, nil
	}
	files, problems := adopt.Read(d.disk, []config.Name{{Text: dir}}, d.platforms)
	files = slices.DeleteFunc(files, func(f adopt.File) bool {
		resolved, _ := d.disk.Real(f.Path)
		repeated := seen[resolved]
		seen[resolved] = true
		return repeated
	})
	return files, slices.DeleteFunc(problems, func(p *diag.Problem) bool { return p.Warning })
}

// adoptFolder adopts the folder as a whole or, if it holds a file that must be
// left out, each of the others.
func (d *Draft) adoptFolder(dir string, seen map[string]bool) {
	files, unreadable := d.readAgents(dir, seen)
	for _, problem := range unreadable {
		d.leaveOut("this agent", problem)
	}
	var paths []string
	for _, file := range files {
		if first := d.agent(file.AgentName()); first != nil {
			d.leaveOutTwin(first, file)
			continue
		}
		d.agents = append(d.agents, &agent{name: file.AgentName(), file: &file})
		paths = append(paths, file.Path)
	}
	if len(paths) > 0 && len(paths) == len(files) && len(unreadable) == 0 {
		paths = []string{dir}
	}
	d.adopt = append(d.adopt, paths...)
}

// leaveOutTwin lets a second file of one name go on serving its own platform.
func (d *Draft) leaveOutTwin(first *agent, twin adopt.File) {
	d.problems.Warnf(twin.Pos, "this agent is left out: %s is the agent %q too", first.file.Path, first.name).
		WithCode(diag.LeftOut).Hint("remove the copy; or rename one of the two, and add it to `adopt`")
	if twin.Home != "" && twin.Home != first.file.Home {
		first.refused = append(first.refused, twin.Home)
	}
}

// leaveOutLinked writes no file for a platform whose folder has the adopted file
// itself, through a link.
func (d *Draft) leaveOutLinked() {
	for _, g := range d.platforms {
		reader, ok := g.(generators.Reader)
		if !ok {
			continue
		}
		target := g.Target().Name
		files, _ := d.readAgents(reader.Layout().AgentDir, map[string]bool{})
		for _, file := range files {
			a := d.agent(file.AgentName())
			if a == nil || a.file.Home == target || slices.Contains(a.refused, target) {
				continue
			}
			a.refused = append(a.refused, target)
			d.problems.Warnf(file.Pos, "%s is left out for the agent %q: a link makes this the same file as %s", target, a.name, a.file.Path).
				WithCode(diag.LeftOut).Hint("remove the link, and remove the agent's `targets` from the draft")
		}
	}
}

func (d *Draft) agent(name string) *agent {
	if i := slices.IndexFunc(d.agents, func(a *agent) bool { return a.name == name }); i >= 0 {
		return d.agents[i]
	}
	return nil
}
