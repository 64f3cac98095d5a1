//go:build conformance

package windows

import (
	"archive/zip"
	"io/fs"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestTheWheelsProgram(t *testing.T) {
	wheel, err := zip.OpenReader(filepath.Join(packages, "pypi", "skillgen_cli-0.0.0-py3-none-win_amd64.whl"))
	testkit.Must(t, err)
	defer func() { testkit.Must(t, wheel.Close()) }()
	data, err := fs.ReadFile(wheel, "skillgen_cli-0.0.0.data/scripts/skillgen.exe")
	testkit.Must(t, err)
	program := filepath.Join(testkit.Tree{"skillgen.exe": string(data)}.Write(t, t.TempDir()), "skillgen.exe")

	dir := team(t).Write(t, t.TempDir())
	for _, step := range [][2]string{{"audit", "1 of 5 listed skills lost"}, {"init", "3 adopted"}, {"generate", ".github/agents"}, {"check", "up to date"}} {
		cmd := exec.Command("wine", program, step[0])
		cmd.Dir = dir
		contains(t, execute(t, cmd, "").printed(), step[1])
	}
}
