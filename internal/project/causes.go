package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/source"
	"github.com/skillgen/skillgen/internal/words"
)

// cause is an input that differs from the lock: a file, a tile or, without a
// name, something that affects all outputs.
type cause struct{ name, words string }

// causes compares two records of a target's inputs.
func (p *Project) causes(t Target, old, current *lock.Target) []cause {
	switch {
	case old == nil:
		return []cause{{"", "the lock has no record of this target"}}
	case current == nil && t.Name == lock.Bundle:
		return []cause{{"", "the bundle is turned off"}}
	case current == nil:
		return []cause{{"", "the target is turned off"}}
	case old.Format1 != nil:
		return p.format1Causes(old, p.recordFormat1(t, old))
	}
	files, reconfigured := p.agentCauses(old.Agents, current.Agents)
	reconfigured = reconfigured || old.Config != current.Config
	newChoice := reconfigured || slices.ContainsFunc(files, isAgentFile)
	return slices.Concat(p.configCause(reconfigured), files, p.tileCauses(old, current, newChoice))
}

func (p *Project) format1Causes(old, current *lock.Target) []cause {
	reconfigured := old.Config != current.Config
	files := changedFiles("the prompt file ", old.Format1.Prompts, current.Format1.Prompts)
	found := slices.Concat(p.configCause(reconfigured), files, p.tileCauses(old, current, reconfigured))
	if len(found) == 0 && old.Format1.Dependencies != current.Format1.Dependencies {
		return []cause{{"", dependenciesChanged}}
	}
	return found
}

const (
	dependenciesChanged = "the dependencies in " + source.ProjectFile + " changed"
	agentFile           = "the agent file "
)

func isAgentFile(c cause) bool { return strings.HasPrefix(c.words, agentFile) }

func (p *Project) configCause(reconfigured bool) []cause {
	switch {
	case !reconfigured:
		return nil
	case p.Config.File == "":
		return []cause{{"", "the configuration changed"}}
	}
	return []cause{{"", "the configuration (" + p.Config.File + ") changed"}}
}

// agentCauses finds the agents' files that differ, and whether their settings do.
func (p *Project) agentCauses(old, current []lock.Agent) (files []cause, reconfigured bool) {
	before, after := agentsByName(old), agentsByName(current)
	for _, name := range sortedKeys(before, after) {
		was, is := before[name], after[name]
		files = append(files, changedFiles("the prompt file ", was.Prompt, is.Prompt)...)
		adopted := p.adoptedCauses(was.Adopted, is.Adopted)
		files = append(files, adopted...)
		cameOrWent := was.Name != is.Name && adopted != nil // With its file.
		if was.Config != is.Config && !cameOrWent {
			reconfigured = true
		}
	}
	return files, reconfigured || !slices.Equal(declaredOrder(old, after), declaredOrder(current, before))
}

func (p *Project) adoptedCauses(old, current lock.Digests) []cause {
	found := changedFiles(agentFile, old, current)
	for _, name := range sortedKeys(old, current) {
		switch {
		case old[name] == "":
			found = append(found, cause{name, agentFile + name + " is newly adopted"})
		case current[name] == "" && p.Disk.Lacks(name):
			found = append(found, cause{name, agentFile + name + " is gone"})
		}
	}
	return found
}

func changedFiles(kind string, old, current lock.Digests) (found []cause) {
	for _, name := range sortedKeys(old, current) {
		was, is := old[name], current[name]
		if was != is && was != "" && is != "" {
			found = append(found, cause{name, kind + name + " changed"})
		}
	}
	return found
}

func agentsByName(agents []lock.Agent) map[string]lock.Agent {
	byName := make(map[string]lock.Agent, len(agents))
	for _, a := range agents {
		byName[a.Name] = a
	}
	return byName
}

// declaredOrder returns the names of the configured agents that others has too.
func declaredOrder(agents []lock.Agent, others map[string]lock.Agent) (names []string) {
	for _, a := range agents {
		if a.Config != "" && others[a.Name].Config != "" {
			names = append(names, a.Name)
		}
	}
	return names
}

// tileUse is a tile with the digests of all that a target takes from it.
type tileUse struct {
	lock.Tile
	digests map[string]bool
}

func tileUses(entry *lock.Target) map[string]*tileUse {
	uses := map[string]*tileUse{}
	for _, tile := range slices.AppendSeq(slices.Clone(entry.Idle), entry.UsedTiles()) {
		key := disk.Fold(tile.Name)
		if uses[key] == nil {
			uses[key] = &tileUse{tile, map[string]bool{}}
		}
		if uses[key].Version == tile.Version && uses[key].Listed == tile.Listed {
			uses[key].digests[tile.Digest] = true
		} else {
			uses[key].Version, uses[key].Listed = "", "several entries" // A merge has mixed two commits.
		}
	}
	return uses
}

// tileCauses compares the tiles. Where newChoice is set, another cause already
// explains that other pieces are taken.
func (p *Project) tileCauses(old, current *lock.Target, newChoice bool) (found []cause) {
	before, after := tileUses(old), tileUses(current)
	for _, key := range sortedKeys(before, after) {
		was, is := before[key], after[key]
		name := cmp.Or(is, was).Name
		if is == nil {
			is = p.absentTile(was)
		}
		var what string
		switch {
		case was != nil && is != nil:
			what = tileChange(was, is, newChoice)
		case newChoice:
		case was == nil:
			what = "is new"
		default:
			what = "is gone"
		}
		if what != "" {
			found = append(found, cause{name, p.tileWords(name) + " " + what})
		}
	}
	return found
}

// tileWords names a tile. One that only gathers pieces named by their paths has
// no name that its user knows, so it goes by their folder.
func (p *Project) tileWords(name string) string {
	t := p.Catalog.Get(name)
	if t == nil || !t.Loose() {
		return "the tile " + name
	}
	var files []string
	for _, piece := range slices.Concat(t.Rules, t.Skills) {
		files = append(files, piece.Path)
	}
	if len(files) == 1 {
		return "the file " + files[0]
	}
	return "the tile " + name + " (" + words.ShortList(files) + ")"
}

// absentTile takes a tile that need not be installed to be unchanged, apart from
// its entry in tessl.json. It returns nil for one that is really gone.
func (p *Project) absentTile(was *tileUse) *tileUse {
	is, t := *was, p.Catalog.Get(was.Name)
	switch {
	case t != nil && t.Origin == source.Missing:
		is.Listed = t.Dependency.String()
	case t == nil && was.Listed != listedLocal && p.options.NoTiles:
		is.Listed = ""
	default:
		return nil
	}
	return &is
}

func tileChange(was, is *tileUse, newChoice bool) string {
	switch {
	case was.Listed != is.Listed && was.Listed == listedLocal:
		return "left the working tree"
	case was.Listed != is.Listed && is.Listed == listedLocal:
		return "is now in the working tree"
	case was.Version != is.Version:
		return "changed " + fromTo(was.Version, is.Version, "no version")
	case was.Listed != is.Listed:
		return "changed in " + source.ProjectFile + " " + fromTo(was.Listed, is.Listed, "unlisted")
	case was.Folder != is.Folder && was.Folder != "" && is.Folder != "":
		return "is in " + is.Folder + ", but the files were generated from " + was.Folder
	case maps.Equal(was.digests, is.digests):
		return ""
	case !newChoice || samePiecesDiffer(was.digests, is.digests):
		return "changed"
	}
	return ""
}

func samePiecesDiffer(old, current map[string]bool) bool {
	replaced := map[string]bool{}
	for digest := range old {
		if !current[digest] {
			replaced[choiceOf(digest)] = true
		}
	}
	for digest := range current {
		if !old[digest] && replaced[choiceOf(digest)] {
			return true
		}
	}
	return false
}

func fromTo(was, is, none string) string {
	return "(" + cmp.Or(was, none) + " to " + cmp.Or(is, none) + ")"
}

// sortedKeys returns the keys of both maps, each once.
func sortedKeys[M ~map[string]V, V any](a, b M) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
