//go:build conformance

package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/prove"
	"github.com/skillgen/skillgen/internal/testkit"
)

const standardSchema = `"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"`

// manifestShapes have the further fields of each of a plugin's manifests.
var manifestShapes = map[string]map[string]string{
	"claude":          {".claude-plugin": ""},
	"github":          {".claude-plugin": "", ".github/plugin": `"agents": "./copilot/"`},
	"root":            {".": ""},
	"root-list":       {".": `"agents": ["./copilot/b.md"]`},
	"standard":        {".": standardSchema},
	"standard-list":   {".": standardSchema + `, "agents": "./copilot/"`},
	"root-claude":     {".": "", ".claude-plugin": `"agents": ["./copilot/b.md"]`},
	"standard-claude": {".": standardSchema, ".claude-plugin": ""},
	"root-github":     {".": "", ".github/plugin": `"agents": "./copilot/"`},
	"standard-github": {".": standardSchema, ".github/plugin": `"agents": "./copilot/"`},
}

// TestCopilotManifests compares the agents that audit finds in each shape of plugin
// with those that the CLI runs.
func TestCopilotManifests(t *testing.T) {
	t.Parallel()
	folders := map[string]string{"a": "agents", "b": "copilot", "c": "com.github.copilot/agents"}
	tree := testkit.Tree{}
	var (
		args   []string
		spawns []*prove.Spawn
	)
	for _, plugin := range slices.Sorted(maps.Keys(manifestShapes)) {
		dir := "far/down/" + plugin
		args = append(args, "--plugin-dir", dir)
		for home, fields := range manifestShapes[plugin] {
			tree[dir+"/"+home+"/plugin.json"] = "{" + strings.TrimSuffix(fmt.Sprintf(`"name": %q, %s`, plugin, fields), ", ") + "}"
		}
		for agent, folder := range folders {
			tree[dir+"/"+folder+"/"+agent+".md"] = "---\nname: " + agent + "\ndescription: Works.\n---\nPROMPT\n"
			spawns = append(spawns, &prove.Spawn{Agent: plugin + ":" + agent})
		}
	}
	dir := tree.Write(t, t.TempDir())
	testkit.Must(t, withArgs(client("copilot", dir), args...).Delegate(t.Context(), spawns))
	report := runAudit(t, dir, 1, "--target", "copilot")
	for _, spawn := range spawns {
		found := slices.ContainsFunc(report.Result.Agents, func(a auditedAgent) bool { return a.Name == spawn.Agent && a.Loads })
		if ran := spawn.Sent != nil; ran != found {
			t.Errorf("%s: audit finds it: %v; it ran: %v", spawn.Agent, found, ran)
		}
	}
	agree(t, report, runAudit(t, dir, 1, "--target", "copilot", "--prove"))
}
