package claude

import (
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/seal"
)

const settingsPath = ".claude/settings.json"

var settings = code.Template("claude/settings.json.tmpl")

// hookFile returns the hook entries for the project's settings.
func hookFile(plan *handoff.Plan) generators.File {
	entries := settings(seal.HookCommand(plan.Command, "claude"))
	return generators.File{Path: settingsPath, Kind: generators.Merge, Content: handoff.Text{entries}}
}
