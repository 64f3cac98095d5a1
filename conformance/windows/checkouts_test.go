//go:build conformance

package windows

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// These tests are about what differs between two checkouts of one commit.

// checkout is one teammate's clone, and the build that they have.
type checkout struct {
	*testing.T
	dir   string
	build func(args ...string) *exec.Cmd
}

func (c checkout) run(status int, args ...string) string {
	c.Helper()
	cmd := c.build(args...)
	cmd.Dir = c.dir
	got := execute(c.T, cmd, "")
	if got.status != status {
		c.Fatalf("%q: exit status %d, want %d\n%s", cmd.Args, got.status, status, got.printed())
	}
	return got.printed()
}

func (c checkout) git(args ...string) {
	c.Helper()
	testkit.Git(c, c.dir, args...)
}

func (c checkout) commit() {
	c.Helper()
	c.git("add", "--all")
	c.git("commit", "--quiet", "--message", "Change")
}

func (c checkout) pull(from checkout) {
	c.Helper()
	c.git("pull", "--quiet", "--ff-only", from.dir, "HEAD")
}

// isCurrent requires that skillgen has nothing to say or to do.
func (c checkout) isCurrent() {
	c.Helper()
	c.run(0, "check", "--strict")
	c.run(0, "check", "--no-tiles")
	contains(c.T, c.run(0), "up to date")
}

// teammates returns a project that was generated and committed on Linux, and its
// clone with the settings that Git for Windows chooses.
func teammates(t *testing.T, tree testkit.Tree) (linux, windows checkout) {
	t.Helper()
	t.Parallel()
	linux = checkout{t, tree.Write(t, t.TempDir()), linuxBuild}
	windows = checkout{t, t.TempDir(), windowsBuild}
	linux.git("init", "--quiet")
	linux.run(0)
	linux.commit()
	windows.git("clone", "--quiet", "--config", "core.autocrlf=true", linux.dir, ".")
	windows.git("config", "core.filemode", "false")
	windows.git("config", "core.ignorecase", "true")
	return linux, windows
}

func withLF(tree testkit.Tree) testkit.Tree {
	for name, text := range tree {
		if !strings.Contains(text, "\x00") {
			tree[name] = strings.ReplaceAll(text, "\r\n", "\n")
		}
	}
	return tree
}

func TestACheckoutWithCRLF(t *testing.T) {
	linux, windows := teammates(t, withLF(everything(t)))
	contains(t, testkit.Read(t, windows.dir)[skillCopy+"/thresholds.md"], "\r\n")
	windows.isCurrent()

	testkit.Tree{privacyRule: "Never store a face.\r\n", skillFolder + "/sizes.csv": "a,b\r\n1,2\r\n"}.Write(t, windows.dir)
	windows.run(0)
	windows.commit()
	linux.pull(windows)
	linux.isCurrent()
}

func TestAScriptThatIsFirstBundledOnWindows(t *testing.T) {
	linux, windows := teammates(t, withLF(everything(t)))
	const script, copied = skillFolder + "/run.sh", skillCopy + "/run.sh"
	testkit.Tree{script: "#!/bin/sh\r\necho ran\r\n"}.Write(t, windows.dir)
	windows.git("add", "--chmod=+x", script)
	windows.run(0)
	windows.git("add", "--chmod=+x", copied)
	windows.commit()
	windows.isCurrent()

	linux.pull(windows)
	linux.isCurrent()
	contains(t, execute(t, exec.Command(filepath.Join(linux.dir, copied)), "").stdout, "ran\n")
}

func TestARenameOfLetterCase(t *testing.T) {
	tree := everything(t)
	tree[skillFolder+"/Deep/Notes.md"] = "Notes.\n"
	p := newTwins(t, tree)
	p.run(0)
	p.rename(skillFolder+"/Deep/Notes.md", skillFolder+"/Deep/notes.md")
	p.rename(skillFolder+"/Deep", skillFolder+"/deep")
	checkout{t, p.linux, linuxBuild}.run(0) // Their reports differ: only Linux has two names to report.
	checkout{t, p.windows, windowsBuild}.run(0)
	contains(t, p.read(skillCopy+"/deep/notes.md"), "Notes.")
	p.acceptEachOther()
}

func TestALockWithNamesThatWindowsCannotHold(t *testing.T) {
	t.Parallel()
	tree := everything(t)
	names := []string{"/12:30.md", "/con.md"}
	for _, name := range names {
		tree[skillFolder+name] = "Text.\n"
	}
	dir := tree.Write(t, t.TempDir())
	contains(t, checkout{t, dir, linuxBuild}.run(0), "[windows-name]")
	for _, name := range names { // Git for Windows cannot check them out.
		testkit.Must(t, errors.Join(os.Remove(filepath.Join(dir, skillFolder+name)), os.Remove(filepath.Join(dir, skillCopy+name))))
	}
	hook := windowsBuild("hook", "claude", "-C", onWindows(dir))
	contains(t, execute(t, hook, wrongEcho).stdout, `"block"`)
	contains(t, checkout{t, dir, windowsBuild}.run(1, "check", "--no-tiles"), "12:30.md", "con.md")
}

func TestWhatASystemLeavesInAProject(t *testing.T) {
	p := newTwins(t, everything(t))
	p.run(0)
	p.write(testkit.Tree{
		skillFolder + "/Thumbs.db": "\x00", skillFolder + "/desktop.ini": "[a]", skillFolder + "/.DS_Store": "\x00",
		".claude/agents/._scribe.md": "\x00\x05\x16\x07",
	})
	p.acceptEachOther()
}

func TestDecomposedNames(t *testing.T) {
	const composed, decomposed = ".claude/skills/caf\u00e9", ".claude/skills/cafe\u0301"
	p := newTwins(t, testkit.Tree{
		composed + "/SKILL.md":     "---\nname: coffee\ndescription: Brews.\n---\nBrew.\n",
		composed + "/m\u00e9nu.md": "Black.\n",
		"skillgen.yaml":            allTargets + "sources: [.claude/skills]\n",
	})
	p.allow(p.run(0))
	p.rename(composed+"/m\u00e9nu.md", composed+"/me\u0301nu.md")
	p.rename(composed, decomposed)
	p.acceptEachOther()
}

func TestIgnoredFilesStayOutOfTheOutputs(t *testing.T) {
	tree := everything(t)
	const skill = ".claude/skills/house-style/"
	tree[".gitignore"], tree[skill+"token.key"], tree[skill+"sample.key"] = "*.key\r\n", "hush-hush\n", "A tracked sample.\n"
	p := newTwins(t, tree)
	p.gitInit()
	p.git("add", "--force", skill+"sample.key")
	p.run(0)
	contains(t, p.read("handoff_gen.py"), "A tracked sample.") // Only git's index says so.
	for name, text := range testkit.Read(t, p.windows) {
		if name != skill+"token.key" && strings.Contains(text, "hush-hush") {
			t.Errorf("%s has the token", name)
		}
	}
}
