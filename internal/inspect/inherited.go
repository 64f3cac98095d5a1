package inspect

import (
	"cmp"
	"slices"

	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/inherit"
	"github.com/skillgen/skillgen/internal/project"
	"github.com/skillgen/skillgen/internal/report"
)

// explainShares returns what an agent inherits on each target on which that is anything.
func explainShares(a *handoff.Agent, shares inherit.Shares, targets []project.Rendered) (all []report.Inheritance) {
	for _, target := range targets {
		share := shares.Of(a, target.Name)
		if share == nil || len(share.Items)+len(share.Callable) == 0 {
			continue
		}
		next := report.Inheritance{Target: target.Name, Tokens: handoff.Text{share.Text}.Tokens()}
		for _, item := range slices.Concat(share.Items, share.Callable) {
			why := cmp.Or(item.Why, item.When)
			switch {
			case item.Route == inherit.Lost:
				why = "the agent has no tool to read it"
			case item.Route == inherit.ByClient && item.Kind == inherit.Always && share.Switch != "":
				why = "through " + share.Switch
			case item.Kind == inherit.Skill && item.Why == "":
				why = ""
			}
			next.Files = append(next.Files, report.InheritedFile{Path: item.Path, Kind: string(item.Kind), Route: string(item.Route), Why: why})
		}
		all = append(all, next)
	}
	return all
}
