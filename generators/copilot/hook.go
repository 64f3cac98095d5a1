package copilot

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/seal"
)

const hooksPath = ".github/hooks/skillgen.json"

var hooks = code.Template("copilot/hooks.json.tmpl")

// hookFile returns the hook entries for the repository.
func hookFile(plan *handoff.Plan) generators.File {
	entries := hooks(seal.HookCommand(plan.Command, "copilot"))
	return generators.File{Path: hooksPath, Kind: generators.Merge, Content: handoff.Text{entries}}
}
