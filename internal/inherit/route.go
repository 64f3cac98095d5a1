package inherit

import (
	"slices"
	"unique"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/surroundings"
	"github.com/skillgen/skillgen/internal/toolset"
)

// router chooses the routes of one agent on one target.
type router struct {
	agent  *handoff.Agent
	target string
	client surroundings.Client
	own    surroundings.Set // What that client gives by itself.
	disk   *disk.FS
	room   int // Bytes.

	excluded []*surroundings.File // The skills that are not to be listed.

	share Share
	seen  map[identity]bool // The files and the texts that the agent has by now.
}

func (r *router) route(wanted surroundings.Set) *Share {
	if field(r.agent, r.target, r.client.OptOut) == true || field(r.agent, r.target, r.client.Switch) == false {
		r.own.Always = nil
	}
	if !toolset.CanCallSkills(r.agent) {
		r.own.Skills = nil
	}
	r.chooseOnce(wanted)
	r.fit()
	return &r.share
}

// fileList stands for a list of files that agents share.
type fileList **surroundings.File

func listOf(files []*surroundings.File) fileList {
	if len(files) == 0 {
		return nil
	}
	return &files[0]
}

func listsOf(s surroundings.Set) [3]fileList {
	return [3]fileList{listOf(s.Always), listOf(s.Scoped), listOf(s.Skills)}
}

// chooseOnce is choose, but works once for all agents that have the same lists and that
// list and exclude nothing, as most do.
func (r *router) chooseOnce(wanted surroundings.Set) {
	if len(r.agent.Sections)+len(r.agent.OnDemand)+len(r.excluded) > 0 {
		r.choose(wanted)
		return
	}
	type lists struct {
		target        string
		wanted, given [3]fileList
	}
	chosen := disk.Once(r.disk, lists{r.target, listsOf(wanted), listsOf(r.own)}, func() Share {
		r.choose(wanted)
		return r.share
	})
	r.share.Items = slices.Clone(chosen.Items) // The room in its prompt is each agent's own.
	r.share.Callable, r.share.Switch = chosen.Callable, chosen.Switch
}

// choose gives each file its usual route.
func (r *router) choose(wanted surroundings.Set) {
	r.seen = make(map[identity]bool, 2*(len(wanted.Always)+len(wanted.Scoped)))
	r.skipPieces()
	r.add(Always, wanted.Always, r.own.Always)
	if r.share.With(ByClient) != nil {
		r.share.Switch = r.client.Switch
	}
	r.add(Scoped, wanted.Scoped, r.own.Scoped)
	skills := r.splitSkills(wanted.Skills, r.own.Skills)
	r.share.Callable = skills.callable
	r.add(Skill, skills.rest, nil)
}

// skillSplit is the skills that the target's client offers by itself, and the rest.
type skillSplit struct {
	callable []Item
	rest     []*surroundings.File
}

// splitSkills works once for all agents that have the same two lists, since a project
// may have many of each.
func (r *router) splitSkills(wanted, given []*surroundings.File) skillSplit {
	if len(wanted) == 0 || len(given) == 0 {
		return skillSplit{rest: wanted}
	}
	type lists struct{ wanted, given fileList }
	return disk.Once(r.disk, lists{listOf(wanted), listOf(given)}, func() (split skillSplit) {
		all := &router{seen: map[identity]bool{}}
		all.add(Skill, wanted, given)
		for _, item := range all.share.Items {
			if item.Route == ByClient {
				split.callable = append(split.callable, item)
			} else {
				split.rest = append(split.rest, item.File)
			}
		}
		return split
	})
}

// skipPieces keeps a file that the agent lists from being inherited as well.
func (r *router) skipPieces() {
	for _, s := range slices.Concat(r.agent.Sections, r.agent.OnDemand) {
		for _, piece := range s.Pieces {
			if resolved, err := r.disk.Real(piece.Path); err == nil && !s.Index {
				r.seen[identity{real: resolved}] = true
			}
		}
	}
}

// add gives each of files its usual route. given are those that the client gives.
func (r *router) add(kind Kind, files, given []*surroundings.File) {
	if files == nil {
		return
	}
	r.share.Items = slices.Grow(r.share.Items, len(files))
	byClient := make(map[identity]bool, len(given))
	for _, file := range given {
		byClient[identify(kind, file)] = file.LeftOut == ""
	}
	for _, file := range files {
		place, id := identity{real: file.Real}, identify(kind, file)
		if r.seen[place] || r.seen[id] || file.LeftOut == "" && file.OnlyImports() {
			continue
		}
		r.seen[place], r.seen[id] = true, true
		item := Item{File: file, Kind: kind, Route: Listed}
		switch {
		case file.LeftOut != "":
			item.Route, item.Why = LeftOut, file.LeftOut
		case byClient[id]:
			item.Route = ByClient
		case slices.Contains(r.excluded, file):
			item.Route, item.Why = LeftOut, "the agent's `exclude` has it"
		case kind == Always:
			item.Route = Inlined
		}
		r.share.Items = append(r.share.Items, item)
	}
}

// identity is the same for two files that give an agent the same. Teams often keep one
// text under several names.
type identity struct {
	real, when string
	content    unique.Handle[string]
}

func identify(kind Kind, file *surroundings.File) identity {
	if kind == Scoped || file.LeftOut != "" {
		return identity{real: file.Real}
	}
	return identity{when: file.When, content: file.Content}
}

// fit lists what the prompt cannot hold, and writes the text.
func (r *router) fit() {
	const overhead = 400 // Headings, or a line in a list.
	opening := r.opening()
	r.room -= opening.Len() + overhead
	rerouted := false
	for i := range r.share.Items {
		item := &r.share.Items[i]
		if item.Route == Inlined {
			item.Why = r.obstacle(item.File, r.room-overhead)
			r.room -= overhead
			if item.Why == "" {
				r.room -= len(item.Text)
				continue
			}
			item.Route, rerouted = Listed, true
		}
		if item.Route == Listed && !toolset.CanRead(r.agent.Tools) {
			item.Route, rerouted = Lost, true
		}
	}
	if rerouted {
		opening = r.opening()
	}
	text := handoff.Join(opening, r.inlined())
	r.share.prompt = handoff.Join(handoff.Text{r.agent.Prompt}, text).String()
	r.share.Text = r.share.prompt[len(r.share.prompt)-text.Len():]
}

// obstacle says why a file's text cannot stand in the prompt, or returns "".
func (r *router) obstacle(file *surroundings.File, room int) string {
	switch {
	case file.Unfit != "":
		return file.Unfit
	case len(file.Text) > room:
		return "the prompt has no room for it"
	case r.alters(file.Text), r.alters(file.Path):
		return "the client would alter it in a prompt"
	}
	return ""
}

func (r *router) alters(text string) bool { return r.client.Alters != nil && r.client.Alters(text) }
