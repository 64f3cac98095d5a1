//go:build conformance

package conformance

import (
	"path/filepath"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestVSCodeGetsTheSamples(t *testing.T) {
	// The samples share a workspace, and so one editor. The instructions are off,
	// because through them a sub-agent here gets the `always` rules a second time.
	workspace := t.TempDir()
	projects := map[string]project{}
	for name, tree := range samples(t) {
		p := generate(t, tree, object{"targets": object{"copilot": object{"instructions": false}}})
		testkit.Read(t, filepath.Join(p.dir, ".github")).Write(t, filepath.Join(workspace, ".github"))
		projects[name] = p
	}
	e := openEditor(t, workspace, nil)
	for name, p := range projects {
		t.Run(name, func(t *testing.T) { p.delivered(t, e.spawn(t, p.agents()...).text(t)) })
	}
}
