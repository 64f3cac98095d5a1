//go:build conformance

package pipelines

import (
	"cmp"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

const module = "github.com/skillgen/skillgen"

// shell runs scripts in one folder.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

// run requires the script to end with status, and returns all that it printed.
func (s shell) run(status int, script string) string {
	s.t.Helper()
	cmd := exec.Command("bash", "-euo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		s.t.Fatalf("%s: %v, want exit status %d\n%.6000s", script, err, status, out)
	}
	return string(out)
}

func (s shell) prints(status int, script, want string) {
	s.t.Helper()
	if out := s.run(status, script); !strings.Contains(out, want) {
		s.t.Errorf("%s: no %q in:\n%.3000s", script, want, out)
	}
}

const commit = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"

func repository(t *testing.T, tree testkit.Tree, env ...string) shell {
	t.Helper()
	s := shell{t, tree.Write(t, t.TempDir()), env}
	s.run(0, "git init -q -b main && "+commit)
	return s
}

// published returns a repository of the work tree, so that uncommitted changes are tested too.
func published(t *testing.T) shell {
	t.Helper()
	return repository(t, testkit.Checkout(t, "../.."))
}

// tiles returns a Tessl project with nothing of skillgen's in it.
func tiles(t *testing.T, dir string) testkit.Tree {
	t.Helper()
	tree := testkit.Tree{}
	for path, content := range testkit.Read(t, dir) {
		if path == "tessl.json" || strings.HasPrefix(path, ".tessl/") {
			tree[path] = content
		}
	}
	return tree
}

const robot = "../../examples/robot"

func firstUse(t *testing.T, bin string) {
	t.Helper()
	s := repository(t, tiles(t, cmp.Or(os.Getenv("SKILLGEN_CORPUS"), robot)), "PATH="+bin+":"+os.Getenv("PATH"))
	s.prints(0, "skillgen init", "created skillgen.yaml")
	s.prints(0, "skillgen generate", ".claude/agents")
	s.prints(0, "skillgen check", "up to date")

	s = repository(t, team(t), "PATH="+bin+":"+os.Getenv("PATH"))
	s.prints(1, "skillgen audit", "lost")
	s.prints(0, "skillgen init", "adopted")
	s.prints(0, "skillgen generate", ".github/agents")
	s.prints(0, "skillgen check && git diff --exit-code", "up to date")
}

// team returns a project with hand-written agents: a real one from beside the
// corpus if that is there, or else the example.
func team(t *testing.T) testkit.Tree {
	t.Helper()
	dir := filepath.Join(os.Getenv("SKILLGEN_CORPUS"), "..", "teams", "pdfdeck")
	if _, err := os.Stat(dir); err != nil {
		dir = "../../examples/team"
	}
	tree := testkit.Tree{}
	for path, content := range testkit.Read(t, dir) {
		tree[strings.Replace(path, "dot-claude", ".claude", 1)] = content
	}
	return tree
}

func TestReleaseArchives(t *testing.T) {
	s := published(t)
	s.run(0, "git remote add origin https://"+module+" && git tag v1.2.3 && goreleaser release --skip=publish,announce")
	sums := s.run(0, "cd dist && sha256sum -c checksums.txt")
	for _, archive := range []string{"linux_amd64.tar.gz", "linux_arm64.tar.gz", "darwin_amd64.tar.gz", "darwin_arm64.tar.gz", "windows_amd64.zip", "windows_arm64.zip"} {
		if !strings.Contains(sums, archive+": OK") {
			t.Errorf("no checksum for %s:\n%s", archive, sums)
		}
	}
	bin := t.TempDir()
	s.prints(0, "tar -xzf dist/*_linux_"+runtime.GOARCH+".tar.gz -C "+bin+" && "+bin+"/skillgen version", "skillgen v1.2.3")
	binary, err := elf.Open(filepath.Join(bin, "skillgen"))
	testkit.Must(t, err)
	defer func() { testkit.Must(t, binary.Close()) }()
	if slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("the binary is not static")
	}
	firstUse(t, bin)
}

func TestFromGitURL(t *testing.T) {
	env := []string{
		"GOPRIVATE=" + filepath.Dir(module), "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + published(t).dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		shell{t, bin, append(env, "GOBIN="+bin)}.run(0, "go install "+module+"/cmd/skillgen@main")
		firstUse(t, bin)
	})
	t.Run("go tool", func(t *testing.T) {
		tree := tiles(t, robot)
		tree[".gitignore"] = ".tessl/\n"
		tree["skillgen.yaml"] = "targets: [claude, go]\nhook_command: go tool skillgen\n"
		tree["cmd/deep/app/main.go"] = "package main\n\n//go:generate go tool skillgen\n\nimport \"example.com/app/internal/handoff\"\n\n" +
			"func main() { println(handoff.Vision.SystemPrompt) }\n"
		s := repository(t, tree, env...)
		s.run(0, "go mod init example.com/app && go get -tool "+module+"/cmd/skillgen@main && go generate ./... && go vet ./...")
		s.prints(0, "go run ./cmd/deep/app", "Drop the first five frames")

		clone := shell{t, t.TempDir(), env}
		s.run(0, commit+" && git clone -q . "+clone.dir)
		clone.prints(1, "go generate ./...", "tessl install")
		clone.run(0, "export SKILLGEN_NO_TILES=1 && go generate ./... && git diff --exit-code && go tool skillgen check")
		clone.prints(1, "sed -i s/1.4.0/1.5.0/ tessl.json && SKILLGEN_NO_TILES=1 go generate ./...", "acme/vision")
	})
}

func TestPreCommit(t *testing.T) {
	source := published(t)
	tree := tiles(t, robot)
	tree[".pre-commit-config.yaml"] = "repos:\n  - repo: " + source.dir + "\n    rev: " + source.run(0, "git rev-parse HEAD") +
		"    hooks: [{id: skillgen-check}, {id: skillgen}, {id: skillgen-audit}, {id: skillgen-fix}]\n"
	// pre-commit has a GOPATH of its own, and would download every module again.
	s := repository(t, tree, "PRE_COMMIT_HOME="+t.TempDir(), "GOMODCACHE="+strings.TrimSpace(source.run(0, "go env GOMODCACHE")))
	s.prints(1, "pre-commit run skillgen-check", ".claude/agents/vision.md:1:1: missing")
	s.run(0, "pre-commit run skillgen && pre-commit install && "+commit)
	const mine = `printf -- '---\nname: mine\ndescription: Mine.\nskills: [gone]\n---\n' > .claude/agents/mine.md`
	s.prints(1, mine+" && pre-commit run skillgen-audit", `agent "mine" does not get the skill "gone"`)
	s.prints(1, `printf '\n---\nname: mine\ndescription: Mine.\n---\n' > .claude/agents/mine.md`+" && git add -A && pre-commit run skillgen-fix", "remove the blank space")
	s.run(0, "git add -A && pre-commit run skillgen-fix")
	s.run(0, "git rm -qf .claude/agents/mine.md && pre-commit run skillgen-audit")
	s.prints(1, "echo More. >> .tessl/plugins/acme/safety/rules/stop-first.md && "+commit, "the tile acme/safety changed")
}
