package scaffold

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// agentFolder is the name under which plugins, and people, keep agent files.
const agentFolder = "agents"

// findAgents adopts the agents that the clients load. It adopts a folder named "agents" only
// if there are no others, or if the lock has its agents. It names the rest, since to adopt
// them would give a team agents that it does not have.
func (d *Draft) findAgents() {
	places, plugins := d.clientPlaces()
	var waiting, others []string
	for _, dir := range layout.Folders(d.disk) {
		parent := path.Dir(dir)
		inClientsFolder := slices.ContainsFunc(d.clients, func(c client.Client) bool { return strings.HasSuffix("/"+dir, "/"+c.AgentDir) })
		switch {
		case path.Base(dir) != agentFolder && !inClientsFolder:
		case (parent == "." || source.IsPackage(d.disk, parent)) && !plugins[parent]:
			waiting = append(waiting, dir)
		case inClientsFolder || !strings.Contains("/"+dir, "/."):
			others = append(others, dir)
		}
	}
	reader := adopt.NewReader(d.disk, d.platforms)
	var twins diag.List
	for _, place := range places {
		twins.Add(d.adoptPlace(reader, place)...)
	}
	clientsHaveAgents := d.agents != nil
	for _, place := range waiting {
		if clientsHaveAgents && !d.wasAdopted(place) {
			others = append(others, place)
			continue
		}
		twins.Add(d.adoptPlace(reader, place)...)
	}
	d.warnOnce(twins)
	if !d.adopts() {
		d.adoptBare(reader.Bare)
	}
	d.warnOfIgnored(reader.Ignored)
	d.leaveOutLinked()
	var elsewhere diag.List
	for _, dir := range others {
		if files, _ := reader.Search(dir); len(files) > 0 {
			elsewhere.Warnf(diag.Pos{File: files[0].Path}, "the folder %s is left out, with %s: no client that starts here looks there", dir, words.Count(len(files), "agent")).
				Hint("if they are this project's agents, add the folder to `adopt`")
		}
	}
	d.warnOnce(elsewhere)
}

// wasAdopted reports whether the lock has a copy of an agent in dir.
func (d *Draft) wasAdopted(dir string) bool {
	for _, record := range d.lock.Targets {
		for _, a := range record.Agents {
			for file := range a.Adopted {
				if disk.Within(dir, file) {
					return true
				}
			}
		}
	}
	return false
}

// adoptBare adopts a client's folder whose files were meant as agents, so that the draft
// invents none beside them.
func (d *Draft) adoptBare(files []string) {
	for _, c := range d.clients {
		inFolder := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return path.Dir(file) != c.AgentDir })
		if len(inFolder) > 0 {
			d.adopt = append(d.adopt, c.AgentDir)
			d.problems.Warnf(diag.Pos{File: inFolder[0]}, "left out, because no client loads a file without front matter: %s", words.ShortList(inFolder)).
				WithCode(diag.LeftOut).Hint(adopt.FrontMatterRemedy)
		}
	}
}

// clientPlaces returns where the clients load agents from, with their own folders
// first; and the folders of the plugins.
func (d *Draft) clientPlaces() (places []string, plugins map[string]bool) {
	var inPlugins []string
	plugins = map[string]bool{}
	for _, c := range d.clients {
		places = append(places, c.AgentDir)
		for _, place := range c.Places() {
			if place.Plugin != "" {
				inPlugins, plugins[place.Plugin] = append(inPlugins, place.Path), true
			}
		}
	}
	return append(places, d.asFolders(inPlugins)...), plugins
}

// asFolders puts a folder in the place of the files that a manifest lists, if it has no
// other agent.
func (d *Draft) asFolders(places []string) (shortened []string) {
	listed := map[string]bool{}
	for _, place := range places {
		listed[place] = true
	}
	isWhole := map[string]bool{".": false}
	for _, place := range places {
		dir := path.Dir(place)
		if _, known := isWhole[dir]; !known && !d.disk.IsDir(place) {
			files, unreadable := adopt.NewReader(d.disk, d.platforms).Search(dir)
			isWhole[dir] = !slices.ContainsFunc(files, func(f adopt.File) bool { return !listed[f.Path] }) &&
				!slices.ContainsFunc(unreadable, func(p *diag.Problem) bool { return !listed[p.Pos.File] })
		}
		if isWhole[dir] {
			place = dir
		}
		shortened = append(shortened, place)
	}
	return shortened
}

// warnOfIgnored names the files among the agents that git ignores, once for each line that does so.
func (d *Draft) warnOfIgnored(names []string) {
	byRule := map[string][]string{}
	for _, name := range names {
		rule := d.disk.LeftOutBy(name)
		byRule[rule] = append(byRule[rule], name)
	}
	for rule, names := range byRule {
		d.problems.Warnf(diag.Pos{File: names[0]}, "left out, because git ignores it (%s): %s", rule, words.ShortList(names)).
			WithCode(diag.LeftOut).Hint("the generated files are to be committed; if an agent is not private, add its path to `adopt`")
	}
}

// adoptPlace adopts a file or a whole folder, so that a later agent is picked up. It
// returns a warning for each file whose agent the draft has already.
func (d *Draft) adoptPlace(reader *adopt.Reader, place string) (twins diag.List) {
	files, unreadable := reader.Search(place)
	var leftOut []string
	for _, problem := range unreadable {
		problem.Remedy += ", or try `skillgen audit --fix`; then remove its line from `adopt`"
		d.leaveOut("this agent", problem)
		leftOut = append(leftOut, problem.Pos.File)
	}
	for _, file := range files {
		a := d.byName[file.AgentName()]
		if a == nil {
			d.add(&agent{name: file.AgentName(), file: &file})
			continue
		}
		twin := d.chooseFile(a, &file)
		leftOut = append(leftOut, twin.Path)
		twins.Warnf(twin.Pos, "this agent is left out: %s is the agent %q too", a.file.Path, a.name).
			Hint("remove the copy, or give one of the two another name; then remove its line from `adopt`")
	}
	if len(files)+len(unreadable) > 0 && !slices.Contains(leftOut, place) {
		d.adopt = append(d.adopt, place)
	}
	for _, file := range slices.Compact(leftOut) {
		if i := slices.Index(d.adopt, file); i >= 0 {
			d.adopt = slices.Delete(d.adopt, i, i+1)
		} else if file != place {
			d.notAdopted = append(d.notAdopted, file)
		}
	}
	return twins
}

// chooseFile settles which of two files of one name is the agent's, and returns the
// other. In one client's folder, the file that the client runs wins. In two, the first
// does, and the second goes on serving its own client.
func (d *Draft) chooseFile(a *agent, second *adopt.File) (twin *adopt.File) {
	switch {
	case second.Home == "":
	case second.Home != a.file.Home:
		a.refuse(second.Home)
	case d.isDropped(a.file) && !d.isDropped(second):
		a.file, second = second, a.file
	}
	return second
}

// isDropped reports whether the client in whose folder a file is does not run it.
func (d *Draft) isDropped(file *adopt.File) bool {
	type key struct{ target string }
	return disk.Once(d.disk, key{file.Home}, func() map[string]bool {
		dropped := map[string]bool{}
		for _, g := range d.platforms {
			if auditor, ok := g.(generators.Auditor); ok && g.Target().Name == file.Home {
				for _, agent := range auditor.Audit(client.Tree(d.disk, ".")) {
					dropped[agent.Pos.File] = agent.Loss != nil
				}
			}
		}
		return dropped
	})[file.Path]
}

// leaveOutLinked writes no file for a platform whose folder has the adopted file
// itself, through a link.
func (d *Draft) leaveOutLinked() {
	for _, c := range d.clients {
		var linked diag.List
		files, _ := adopt.NewReader(d.disk, d.platforms).Search(c.AgentDir)
		for _, file := range files {
			if a := d.byName[file.AgentName()]; a != nil && a.file.Home != c.Target && a.refuse(c.Target) {
				linked.Warnf(file.Pos, "%s is left out for the agent %q: a link makes this the same file as %s", c.Target, a.name, a.file.Path).
					Hint("remove the link, and remove the agent's `targets` from the draft")
			}
		}
		d.warnOnce(linked)
	}
}

// refuse takes a target from the agent, and reports whether it had that target.
func (a *agent) refuse(target string) bool {
	if slices.Contains(a.refused, target) {
		return false
	}
	a.refused = append(a.refused, target)
	return true
}

func (d *Draft) add(a *agent) { d.agents, d.byName[a.name] = append(d.agents, a), a }
