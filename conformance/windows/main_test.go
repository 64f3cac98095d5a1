//go:build conformance

package windows

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// bin holds skillgen, skillgen.exe and the stand-in git.exe.
var bin string

func TestMain(m *testing.M) {
	if os.Getenv("WINEPREFIX") == "" {
		log.Fatal("start these tests with conformance/windows/run")
	}
	var err error
	bin, err = os.MkdirTemp("", "skillgen-windows-")
	must(err)
	defer os.RemoveAll(bin)
	build("linux", "../../cmd/skillgen")
	build("windows", "../../cmd/skillgen")
	build("windows", "./testdata/git")
	buildPackages()

	git := httptest.NewServer(http.HandlerFunc(answerForGit))
	defer git.Close()
	for name, value := range map[string]string{
		"WINEPATH": onWindows(bin), "GIT_STAND_IN": git.URL, "GIT_CONFIG_NOSYSTEM": "1", "SKILLGEN_NO_TILES": "",
		"HOME": bin, "XDG_CACHE_HOME": bin, "XDG_CONFIG_HOME": bin,
	} {
		must(os.Setenv(name, value))
	}
	m.Run()
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func build(system, pkg string) {
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", bin, pkg)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system), os.Stderr
	must(cmd.Run())
}

// packages is the folder of the wheels and npm packages for Windows.
var packages string

func buildPackages() {
	build("linux", "../../packaging")
	packages = filepath.Join(bin, "packages")
	cmd := exec.Command(filepath.Join(bin, "packaging"), "-host", packages)
	cmd.Dir, cmd.Env, cmd.Stderr = "../..", append(os.Environ(), "GOOS=windows"), os.Stderr
	must(cmd.Run())
}

func linuxBuild(args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(bin, "skillgen"), args...)
}

func windowsBuild(args ...string) *exec.Cmd {
	return exec.Command("wine", append([]string{filepath.Join(bin, "skillgen.exe")}, args...)...)
}

// onWindows returns the name that Wine has for an absolute path.
func onWindows(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

// answerForGit runs the real git for the stand-in in testdata/git.
func answerForGit(w http.ResponseWriter, r *http.Request) {
	dir := r.FormValue("dir")
	cmd := exec.Command("git", r.Form["args"]...)
	cmd.Dir = strings.ReplaceAll(strings.TrimPrefix(dir, "Z:"), `\`, "/")
	out, _ := cmd.Output() // The status tells.
	w.Header().Set("Exit-Status", strconv.Itoa(cmd.ProcessState.ExitCode()))
	_, _ = w.Write(out)
}
