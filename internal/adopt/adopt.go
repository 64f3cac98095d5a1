// Package adopt turns hand-written agent files into agents of the configuration.
// The files stay the source, and are never written.
package adopt

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/seal"
	"github.com/skillgen/skillgen/internal/words"
)

// Apply reads the files that c.Adopt names, and adds their agents to c. An entry
// under "agents" with the name of one adds to it.
func Apply(d *disk.FS, c *config.Config, platforms []generators.Generator) diag.List {
	if c.Adopt == nil {
		return nil
	}
	var (
		reader   = NewReader(d, platforms)
		files    []File
		problems diag.List
	)
	reader.LeaveOut(c.NotAdopted)
	for _, written := range c.Adopt {
		read, found := reader.Read(written)
		files, problems = append(files, read...), append(problems, found...)
	}
	problems.Add(reader.CheckLeftOut()...)
	entries := map[string]*config.Agent{}
	for _, a := range c.Agents {
		entries[a.Name] = a
	}
	unread := problems.Failed()
	adopted := map[string]File{}
	for _, file := range files {
		name := file.AgentName()
		if first, taken := adopted[name]; taken {
			problems.Errorf(file.Pos, "%s and %s are both the agent %q", first.Path, file.Path, name).
				WithCode(diag.Name).Hint("rename one of them, or add \"!%s\" to `adopt`", file.Path)
			continue
		}
		adopted[name] = file
		if entries[name] == nil {
			entries[name] = &config.Agent{Agent: handoff.Agent{Name: name, Echo: handoff.EchoLine}}
			c.Agents = append(c.Agents, entries[name])
		}
		file.applyTo(entries[name])
		file.mapModel(entries[name], c.Models, platforms)
	}
	for _, a := range c.Agents {
		// An entry may be meant for a file that could not be read.
		a.Broken = a.Broken || unread && a.Original == nil
		if problem := a.CheckDescription(); problem != nil {
			problems.Add(problem.Hint("%s; to add to an adopted agent, use its name: %s", problem.Remedy, words.ShortList(slices.Sorted(maps.Keys(adopted)))))
		}
	}
	if len(c.Agents) > config.MaxAgents {
		problems.Add(config.TooManyAgents(c.Adopt[0].Pos, len(c.Agents)))
	}
	renameCallees(c)
	return append(problems, followNames(c, reader.clients)...)
}

// AgentName returns the name by which skillgen.yaml knows the agent: its own, or
// as much of it as can be a file's name on every platform.
func (f File) AgentName() string {
	if config.ValidName(f.Name) {
		return f.Name
	}
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	slug := cmp.Or(words.Slug(f.Name), words.Slug(stem))
	for _, name := range []string{slug, "agent-" + slug} {
		if slug != "" && config.ValidName(name) {
			return name
		}
	}
	return "agent-" + seal.Sum(f.Name)[:8]
}

// applyTo gives a the file's settings. What a has already is from the
// configuration: its prompt follows the file's, and the rest replaces it.
func (f File) applyTo(a *config.Agent) {
	entry := *a
	a.Entry, a.OriginalText = &entry, f.Text
	a.Original = &handoff.Original{Path: f.Path, Name: f.Name, Format: f.Format, Home: f.Home}
	a.Pos = f.Pos
	a.Description = cmp.Or(a.Description, f.Description)
	a.Prompt = handoff.Join(handoff.Text{f.Prompt}, handoff.Text{a.Prompt}).String()
	a.File, a.Layout = f.AgentFile, f.Layout
	for _, skill := range f.Skills {
		a.Listed = append(a.Listed, config.Name{Text: skill.Name, Pos: skill.Pos})
	}
	fields := slices.DeleteFunc(slices.Clone(f.Fields), func(field handoff.Field) bool {
		replaced := slices.ContainsFunc(a.Fields[f.Format], func(other handoff.Field) bool { return other.Key == field.Key })
		return replaced || field.Key == "tools" && a.Tools != nil
	})
	a.Fields = map[string][]handoff.Field{}
	maps.Copy(a.Fields, entry.Fields)
	a.Fields[f.Format] = slices.Concat(fields, entry.Fields[f.Format])
	if a.Tools == nil {
		a.Tools, a.MoreTools, a.OnlyAgents = f.Tools, f.MoreTools, f.OnlyAgents
	}
}
