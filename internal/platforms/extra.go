package platforms

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
)

// With returns all the platforms and the extra ones. An extra one replaces
// another of its name, so that it keeps working when that name is built in.
func With(extra []generators.Generator) ([]generators.Generator, *diag.Problem) {
	all := slices.Clone(All)
	for _, g := range extra {
		if g == nil {
			return All, diag.Errorf(diag.Pos{}, "a generator is nil").WithCode(diag.Generator).Hint("pass a value that implements Generator")
		}
		name := g.Target().Name
		if !config.ValidTargetName(name) {
			return All, diag.Errorf(diag.Pos{}, "a generator cannot be named %q", name).WithCode(diag.Generator).
				Hint("give its Target a name that matches [a-z][a-z0-9-]*, and is not a key of skillgen.yaml")
		}
		if i := slices.IndexFunc(all, func(other generators.Generator) bool { return other.Target().Name == name }); i >= 0 {
			all[i] = g
		} else {
			all = append(all, g)
		}
	}
	return all, nil
}
