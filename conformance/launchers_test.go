//go:build conformance

package conformance

import (
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestLaunchersAreTypeChecked(t *testing.T) {
	parallel(t)
	dir := testkit.Tree{
		"launcher.js":    readFile(t, "../packaging/launcher.js"),
		"package.json":   `{"name": "skillgen-cli", "optionalDependencies": {}}`,
		"unsupported.py": readFile(t, "../packaging/unsupported.py"),
	}.Write(t, t.TempDir())
	succeed(t, mypy(t, dir, "unsupported.py"))
	succeed(t, tsc(dir, "--allowJs", "--checkJs", "--noEmit", "--resolveJsonModule", "--typeRoots", tool("node/node_modules/@types"), "--types", "node", "launcher.js"))
}
