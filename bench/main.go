// Bench times skillgen beside rulesync, a widely used tool of its kind, and
// beside cat of the same files. It prints Markdown tables.
//
//	go run ./bench             everything; it installs rulesync and Node with npm
//	go run ./bench -peer=false without rulesync
//
// It needs Linux. docs/performance.md has the figures and the method.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

var (
	withPeer = flag.Bool("peer", true, "run rulesync too")
	rounds   = flag.Int("rounds", 3, "how often to run rulesync; the quick commands run 11 times in each round")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir, err := os.MkdirTemp("", "skillgen-bench-")
	check(err)
	defer os.RemoveAll(dir)
	b := bench{dir: dir, skillgen: filepath.Join(dir, "skillgen")}
	build := exec.Command("go", "build", "-o", b.skillgen, "github.com/skillgen/skillgen/cmd/skillgen")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr // As a release is built.
	check(build.Run())
	fmt.Printf("%s, %d cores; medians of wall time\n", runtime.Version(), runtime.NumCPU())
	if *withPeer {
		b.againstPeer()
	}
	b.atScale()
}

func check(err error) {
	if err != nil {
		panic(err) // Unlike log.Fatal, it lets the temporary folder be removed.
	}
}

type bench struct{ dir, skillgen string }

func (b bench) project(name string, w workload, write func(put func(path, content string))) string {
	dir := filepath.Join(b.dir, fmt.Sprint(name, w))
	log.Printf("%s, %d tiles", name, w)
	if _, err := os.Stat(dir); err != nil {
		check(layOut(dir, write))
	}
	return dir
}

// installPeer returns the command line of a pinned rulesync, on a pinned Node.
func installPeer() []string {
	cache, err := os.UserCacheDir()
	check(err)
	dir := filepath.Join(cache, "skillgen-bench")
	node := "node-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	install := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "rulesync@17.0.0", node+"@22.23.3")
	install.Stderr = os.Stderr
	check(install.Run())
	return []string{filepath.Join(dir, "node_modules", node, "bin", "node"), filepath.Join(dir, "node_modules", ".bin", "rulesync"), "generate", "--silent"}
}

func (b bench) againstPeer() {
	rulesync := installPeer()
	table := "\n| Tiles | Command | skillgen | rulesync | Times faster |\n|--:|---|--:|--:|--:|\n"
	for _, w := range []workload{5, 50, 500} {
		ours, theirs := b.project("skillgen", w, w.forSkillgen), b.project("rulesync", w, w.forRulesync)
		for _, pair := range [][2]*job{
			{{name: "first `generate`", dir: ours, argv: []string{b.skillgen}, fresh: true}, {dir: theirs, argv: rulesync, fresh: true}},
			{{name: "`generate`, no change", dir: ours, argv: []string{b.skillgen}}, {dir: theirs, argv: rulesync}},
			{{name: "`check`", dir: ours, argv: []string{b.skillgen, "check"}}, {dir: theirs, argv: append(rulesync[:4:4], "--check")}},
		} {
			for range *rounds {
				pair[1].run()
				interleave(pair[0])
			}
			table += fmt.Sprintf("| %d | %s | %s | %s | %.0f |\n", w, pair[0].name, pair[0], pair[1], pair[1].median()/pair[0].median())
		}
	}
	fmt.Print(table)
}

func (b bench) atScale() {
	const agent = "agent0050"
	medium, large := workload(500), workload(5000)
	dir, largeDir := b.project("skillgen", medium, medium.forSkillgen), b.project("skillgen", large, large.forSkillgen)
	ours := func(name, dir, stdin string, args ...string) *job {
		return &job{name: name, dir: dir, stdin: stdin, argv: append([]string{b.skillgen}, args...)}
	}
	ours("", dir, "").run()
	ours("", largeDir, "").run()
	prompt, err := exec.Command(b.skillgen, "-C", dir, "prompt", agent).Output()
	check(err)
	echo := "SKILLS_ECHO:"
	for line := range strings.Lines(string(prompt)) {
		if receipt, ok := strings.CutPrefix(line, "Receipt:"); ok {
			echo += receipt
		}
	}
	event := func(fields object) string { fields["cwd"] = dir; return toJSON(fields) }

	full, cat := ours("`check`", dir, "", "check"), &job{name: "`cat` of its inputs and outputs", dir: dir, argv: append([]string{"cat"}, mustRead(dir)...)}
	largeCheck := ours("`check` at 5,000 tiles", largeDir, "", "check")
	jobs := []*job{
		full, cat,
		ours("`prompt`", dir, "", "prompt", agent),
		ours("`verify`", dir, echo, "verify", agent),
		ours("`hook`, before a spawn", dir, event(object{"hook_event_name": "PreToolUse", "tool_input": object{"subagent_type": agent}}), "hook", "claude"),
		ours("`hook`, after a reply", dir, event(object{"hook_event_name": "SubagentStop", "agent_type": agent, "last_assistant_message": echo}), "hook", "claude"),
	}
	for range *rounds {
		interleave(jobs...)
		interleave(largeCheck)
	}
	fmt.Print("\n| At 500 tiles | Time | Against `check` | Peak memory |\n|---|--:|--:|--:|\n")
	for _, j := range append(jobs, largeCheck) {
		memory := ""
		if j == full || j == largeCheck { // The others stay below this process, which sets the floor.
			memory = fmt.Sprintf("%d MiB", j.peak>>10)
		}
		fmt.Printf("| %s | %s | %.2f | %s |\n", j.name, j, j.median()/full.median(), memory)
	}
}

// mustRead lists what a check has to read: all but the skills' reference files.
func mustRead(dir string) (paths []string) {
	check(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "ref.md" {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}
