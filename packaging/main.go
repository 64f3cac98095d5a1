// Packaging builds skillgen's wheels, npm packages and Maven repository, for people who have no Go.
// In the repository's folder:
//
//	go run ./packaging [-host] [-gradle] [-version v1.2.3] DIR
//
// It writes them to DIR/pypi, DIR/npm and DIR/maven. It needs only Go, and the same
// source gives the same bytes. With -gradle it runs Gradle, to add the plugin to DIR/maven.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const (
	// name is not "skillgen", which is someone else's on PyPI.
	name    = "skillgen-cli"
	summary = "Hands rules and skills to AI sub-agents, and proves that they arrive."
	module  = "github.com/skillgen/skillgen"
)

// platform is a system and a processor, as Go, pip, npm and Maven name them.
type platform struct{ goos, goarch, wheelTag, npmOS, npmCPU, classifier string }

// The Linux builds are static, so they run with any C library.
var platforms = []platform{
	{"linux", "amd64", "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64", "linux", "x64", "linux-x86_64"},
	{"linux", "arm64", "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64", "linux", "arm64", "linux-aarch_64"},
	{"darwin", "amd64", "macosx_12_0_x86_64", "darwin", "x64", "osx-x86_64"},
	{"darwin", "arm64", "macosx_12_0_arm64", "darwin", "arm64", "osx-aarch_64"},
	{"windows", "amd64", "win_amd64", "win32", "x64", "windows-x86_64"},
	{"windows", "arm64", "win_arm64", "win32", "arm64", "windows-aarch_64"},
}

func (p platform) program() string {
	if p.goos == "windows" {
		return "skillgen.exe"
	}
	return "skillgen"
}

func main() {
	host := flag.Bool("host", false, "build only for the system that Go builds for: this one, or that of GOOS and GOARCH")
	plugin := flag.Bool("gradle", false, "also build the Gradle plugin, with the gradle on PATH")
	tag := flag.String("version", "v0.0.0", "the release, such as v1.2.3 or v1.2.3-rc.1")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./packaging [-host] [-gradle] [-version v1.2.3] DIR")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *tag, *host, *plugin); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func run(dir, tag string, host, plugin bool) error {
	r, err := newRelease(tag)
	if err != nil {
		return err
	}
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return fmt.Errorf("run it in the repository's folder: %w", err)
	}
	r.license = license
	var packages []archive
	for _, p := range platforms {
		if host && (p.goos != cmp.Or(os.Getenv("GOOS"), runtime.GOOS) || p.goarch != cmp.Or(os.Getenv("GOARCH"), runtime.GOARCH)) {
			continue
		}
		binary, err := build(p, r)
		if err != nil {
			return err
		}
		packages = append(packages, r.wheel(p, binary), r.npmBinary(p, binary), r.mavenBinary(p, binary))
	}
	if packages == nil {
		return errors.New("there is no package for this system; use `go install ./cmd/skillgen`")
	}
	for _, a := range append(packages, r.fallbackWheel(), r.npmLauncher(), r.mavenPOM()) {
		if err := a.write(dir); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, filepath.FromSlash(a.path)))
	}
	if plugin {
		return r.publishPlugin(dir)
	}
	return nil
}

func build(p platform, r release) ([]byte, error) {
	dir, err := os.MkdirTemp("", "skillgen-packaging-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, p.program())
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w -X "+module+"/internal/cli.version=v"+r.semantic, "-o", out, module+"/cmd/skillgen")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", p.goos, p.goarch, err)
	}
	return os.ReadFile(out)
}
