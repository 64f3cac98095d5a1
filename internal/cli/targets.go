package cli

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/claude"
	"github.com/skillgen/skillgen/generators/codex"
	"github.com/skillgen/skillgen/generators/copilot"
	"github.com/skillgen/skillgen/generators/gemini"
	"github.com/skillgen/skillgen/generators/golang"
	"github.com/skillgen/skillgen/generators/koog"
	"github.com/skillgen/skillgen/generators/opencode"
)

// platforms is the list of targets. A new one needs one line here.
var platforms = []generators.Generator{
	claude.Generator{},
	copilot.Generator{},
	koog.Generator{},
	golang.Generator{},
	codex.Generator{},
	gemini.Generator{},
	opencode.Generator{},
}

func targets() []generators.Target {
	all := make([]generators.Target, len(platforms))
	for i, g := range platforms {
		all[i] = g.Target()
	}
	return all
}
