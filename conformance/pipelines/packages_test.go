//go:build conformance

package pipelines

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// withoutGo returns a PATH that has bin, git, node and the shell, and nothing else.
func withoutGo(t *testing.T, bin string) string {
	t.Helper()
	tools := t.TempDir()
	for _, name := range []string{"bash", "git", "node"} {
		program, err := exec.LookPath(name)
		testkit.Must(t, err)
		testkit.Must(t, os.Symlink(program, filepath.Join(tools, name)))
	}
	return "PATH=" + bin + ":" + tools
}

func TestPackages(t *testing.T) {
	s := shell{t, t.TempDir(), nil}
	source := published(t)
	source.run(0, "go run ./packaging -version v1.2.3-rc.1 "+s.dir)
	if built := strings.Fields(s.run(0, "ls pypi/*.whl npm/*.tgz")); len(built) != 14 {
		t.Errorf("want six platforms and a launcher for each registry, got %q", built)
	}
	for classifier, npm := range map[string]string{
		"linux-x86_64": "linux-x64", "linux-aarch_64": "linux-arm64", "osx-x86_64": "darwin-x64", "osx-aarch_64": "darwin-arm64",
		"windows-x86_64": "win32-x64", "windows-aarch_64": "win32-arm64",
	} {
		s.run(0, "tar -xzOf npm/skillgen-cli-"+npm+"-*.tgz --wildcards 'package/skillgen*' | "+
			"cmp - maven/io/github/skillgen/skillgen/1.2.3-rc.1/skillgen-1.2.3-rc.1-"+classifier+".exe")
	}
	again := t.TempDir()
	source.run(0, "go run ./packaging -host -version v1.2.3-rc.1 "+again+" && cd "+again+" && for f in $(find . -type f); do cmp $f "+s.dir+"/$f; done")

	use := func(t *testing.T, bin string) {
		project := repository(t, team(t))
		project.env = []string{withoutGo(t, bin)}
		project.prints(0, "! command -v go && skillgen version", "skillgen v1.2.3-rc.1")
		project.prints(1, "skillgen audit", "lost")
		project.prints(0, "skillgen init && skillgen generate && skillgen check", "up to date")
		project.prints(0, "echo '{}' | skillgen hook claude", "{}")
	}
	t.Run("pip", func(t *testing.T) {
		s.t = t
		s.run(0, "python3 -m venv venv && venv/bin/pip install --quiet --no-index --pre --find-links pypi skillgen-cli")
		use(t, filepath.Join(s.dir, "venv/bin"))
		// The command is the binary itself, so a hook costs no more.
		s.run(0, "tar -xzf npm/skillgen-cli-linux-x64-*.tgz && cmp package/skillgen venv/bin/skillgen")

		for platform, want := range map[string]string{"macosx_14_0_arm64": "macosx_12_0_arm64", "win_arm64": "win_arm64", "musllinux_1_1_aarch64": "aarch64", "linux_riscv64": "any.whl"} {
			s.prints(0, "venv/bin/pip download --no-index --pre --find-links pypi --only-binary :all: --dest got --platform "+platform+" skillgen-cli", want)
		}
		s.run(0, "venv/bin/pip install --quiet --no-index --force-reinstall pypi/*-any.whl")
		s.prints(2, "venv/bin/skillgen", "no program was installed for Linux")
	})
	t.Run("npm", func(t *testing.T) {
		s.t = t
		const install = "npm install --global --offline --ignore-scripts --cache cache --prefix global ./npm/skillgen-cli-1*.tgz"
		s.run(0, install)
		s.prints(2, "global/bin/skillgen", "the package skillgen-cli-linux-x64, which has the program, is not installed")
		s.run(0, install+" ./npm/skillgen-cli-linux-x64-*.tgz")
		use(t, filepath.Join(s.dir, "global/bin"))
		s.prints(2, `node -e 'Object.defineProperty(process, "arch", {value: "riscv64"}); require("./global/lib/node_modules/skillgen-cli/launcher.js")'`,
			"there is no program for linux on riscv64")
	})
}
