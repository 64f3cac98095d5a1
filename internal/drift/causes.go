package drift

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/skillgen/skillgen/internal/layout"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/render"
)

// cause is an input that differs from the lock.
type cause struct {
	input string // A file's path or a tile's name, or "" for what affects all outputs.
	text  string
}

const dependenciesChanged = "the dependencies in " + layout.TesslProject + " changed"

// targetCauses compares the records of a target. Either may be nil.
func (e *Engine) targetCauses(t render.Target, old, current *lock.Record) []cause {
	switch {
	case old == nil && current == nil:
		return nil
	case old == nil:
		return []cause{{text: "the lock has no record of this target"}}
	case current == nil:
		return []cause{{text: "the target is turned off"}}
	case old.Format1 != nil:
		return e.format1Causes(t, old)
	}
	return e.causes(old, current)
}

// bundleCauses compares the records of the bundle. Either may be nil.
func (e *Engine) bundleCauses(old, current *lock.Record) []cause {
	switch {
	case old == nil && current == nil:
		return nil
	case old == nil:
		return []cause{{text: "the lock has no record of the bundle"}}
	case current == nil:
		return []cause{{text: "the bundle is turned off"}}
	}
	return e.causes(old, current)
}

// causes returns the inputs in which two records differ.
func (e *Engine) causes(old, current *lock.Record) []cause {
	current = current.Like(old)
	agents := e.compareAgents(old.Agents, current.Agents)
	reconfigured := agents.reconfigured || old.Config != current.Config || !reflect.DeepEqual(old.InPlace, current.InPlace)
	found := slices.Concat(e.configCause(reconfigured), agents.files, e.tileCauses(old, current, reconfigured || agents.redeclared))
	found = append(found, inheritedCauses(old.Inherited, current.Inherited, reconfigured || agents.redeclared)...)
	if len(found) == 0 {
		found = manifestCauses(old.AllInstalled(), current.AllInstalled())
	}
	if len(found) == 0 && (agents.replanned || old.Plan != current.Plan) {
		return []cause{{text: "what the agents get has changed, and " + unknownCause}}
	}
	return found
}

func (e *Engine) configCause(reconfigured bool) []cause {
	switch {
	case !reconfigured:
		return nil
	case e.Config.File == "":
		return []cause{{text: "the configuration changed"}}
	}
	return []cause{{text: "the configuration (" + e.Config.File + ") changed"}}
}

// agentChanges are the differences between two lists of agents, apart from their tiles.
type agentChanges struct {
	files        []cause
	redeclared   bool // One of those files declares an agent.
	reconfigured bool
	replanned    bool // The plan of an agent differs, for whatever reason.
}

func (e *Engine) compareAgents(old, current []lock.Agent) (changes agentChanges) {
	before, after := agentsByName(old), agentsByName(current)
	for _, name := range sortedKeys(before, after) {
		was, is := before[name], after[name]
		if hooked := cmp.Or(was.ByHook, is.ByHook) != nil; hooked && was.Name != is.Name {
			changes.files = append(changes.files, cause{text: "whether a hook hands the agent " + name + " any text has changed"})
			continue
		}
		redeclared := false
		for _, input := range fileInputs {
			found := e.fileCauses(input, *input.digests(&was), *input.digests(&is))
			changes.files = append(changes.files, found...)
			redeclared = redeclared || input.declares && found != nil
		}
		changes.redeclared = changes.redeclared || redeclared
		inBoth := was.Name == is.Name
		if inBoth && !redeclared && was.Config == is.Config {
			changes.files = append(changes.files, settingsCauses(was.Settings, is.Settings)...)
		}
		otherEntry := was.Config != is.Config && (inBoth || !redeclared) // An adopted agent comes and goes with its file.
		otherPlatforms := inBoth && !redeclared && choiceOf(was.Plan) != choiceOf(is.Plan)
		changes.reconfigured = changes.reconfigured || otherEntry || otherPlatforms
		changes.replanned = changes.replanned || inBoth && was.Plan != is.Plan
	}
	changes.reconfigured = changes.reconfigured || !slices.Equal(declaredOrder(old, after), declaredOrder(current, before))
	return changes
}

func (e *Engine) fileCauses(input fileInput, old, current lock.Digests) []cause {
	found := changedFiles(input.noun, old, current)
	if input.added == "" {
		return found
	}
	for _, name := range sortedKeys(old, current) {
		switch {
		case old[name] == "":
			found = append(found, cause{name, input.noun + " " + name + " " + input.added})
		case current[name] == "" && e.Disk.Lacks(name):
			found = append(found, cause{name, input.noun + " " + name + " is gone"})
		}
	}
	return found
}

func changedFiles(noun string, old, current lock.Digests) (found []cause) {
	for _, name := range sortedKeys(old, current) {
		was, is := old[name], current[name]
		if was != is && was != "" && is != "" {
			found = append(found, cause{name, noun + " " + name + " changed"})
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

// sortedKeys returns the keys of both maps, each once.
func sortedKeys[M ~map[string]V, V any](a, b M) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
