// Package platforms is the one list of the platforms that skillgen comes with.
// No other package under internal/ names one.
package platforms

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/claude"
	"github.com/skillgen/skillgen/generators/codex"
	"github.com/skillgen/skillgen/generators/copilot"
	"github.com/skillgen/skillgen/generators/cursor"
	"github.com/skillgen/skillgen/generators/gemini"
	"github.com/skillgen/skillgen/generators/golang"
	"github.com/skillgen/skillgen/generators/koog"
	"github.com/skillgen/skillgen/generators/opencode"
	"github.com/skillgen/skillgen/generators/python"
	"github.com/skillgen/skillgen/generators/typescript"
	"github.com/skillgen/skillgen/internal/diag"
)

// All lists the platforms. A new one needs its import and one line here.
var All = []generators.Generator{
	claude.Generator{},
	copilot.Generator{},
	koog.Generator{},
	golang.Generator{},
	python.Generator{},
	typescript.Generator{},
	codex.Generator{},
	gemini.Generator{},
	opencode.Generator{},
	cursor.Generator{},
}

// Defaults are the targets of a project that names none.
var Defaults = []string{"claude", "copilot"}

// CheckNames returns an error for the first of names that none of all has, or nil.
func CheckNames(all []generators.Generator, names []string) *diag.Problem {
	var known []string
	for _, g := range all {
		known = append(known, g.Target().Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return diag.Errorf(diag.Pos{}, "unknown target %q", name).Hint("%s", diag.Choose(name, known))
		}
	}
	return nil
}
