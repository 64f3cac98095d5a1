package drift

import (
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/lock"
	"github.com/skillgen/skillgen/internal/resolve"
	"github.com/skillgen/skillgen/internal/seal"
)

// inheritedDigests records what a target's agents inherit. It is the target's record and
// not each agent's, since a thousand agents may inherit the same hundred files.
func inheritedDigests(plan *resolve.Resolved, agents []*handoff.Agent, target string) lock.Digests {
	uses := map[string][]inherit.Input{} // Agents may inherit one file in different ways.
	withheld := map[string]bool{}
	for _, a := range agents {
		share := plan.Shares.Of(a, target)
		for _, name := range share.Withheld() {
			withheld[name] = true
		}
		for _, input := range share.Inputs() {
			if !slices.Contains(uses[input.Path], input) {
				uses[input.Path] = append(uses[input.Path], input)
			}
		}
	}
	digests := make(lock.Digests, len(uses))
	for name, inputs := range uses {
		if withheld[name] { // From some agents, so its digest must not be that of a file which all get.
			inputs = append(inputs, inherit.Input{Path: name, When: "withheld"})
		}
		digests[name] = seal.SumValue(inputs)
	}
	return digests
}

// inheritedCauses names a file that came or went only if nothing else explains that.
func inheritedCauses(old, current lock.Digests, explained bool) []cause {
	found := changedFiles("the inherited file", old, current)
	for _, name := range sortedKeys(old, current) {
		switch {
		case explained:
		case old[name] == "":
			found = append(found, cause{name, name + " is newly inherited"})
		case current[name] == "":
			found = append(found, cause{name, name + " is no longer inherited"})
		}
	}
	return found
}
