package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
)

// atScale compares the commands at 500 tiles with each other, and with cat.
func (b bench) atScale() {
	const agent = "agent0050"
	w := standard(500)
	dir := b.generated("skillgen-500", w)

	changedDir := b.generated("changed-500", w)
	w.edition = "Second edition.\n"
	check(layOut(changedDir, w.forSkillgen))
	changed := b.job("`check`, every tile changed", changedDir, "check")
	changed.mayFind = true

	w.edition, w.bundle = "", true
	bundleDir := b.generated("bundle-500", w)

	w.bundle, w.builtIn = false, true
	hookedDir := b.generated("hooked-500", w)

	withInput := func(j *job, stdin string) *job {
		j.stdin = stdin
		return j
	}
	hook := func(name, dir string, event object) *job {
		event["cwd"] = dir
		return withInput(b.job(name, dir, "hook", "claude"), toJSON(event))
	}
	echo := b.rightEcho(dir, agent)
	full, bundled := b.job("`check`", dir, "check"), b.job("`check` with `bundle`", bundleDir, "check")
	cat := &job{name: "`cat` of the files that it must read", dir: dir, argv: catArgs(dir, false)}
	catBundled := &job{name: "`cat` of the files that this must read", dir: bundleDir, argv: catArgs(bundleDir, true)}
	jobs := []*job{
		full, cat, changed, bundled, catBundled,
		b.job("`audit`", dir, "audit"),
		b.job("`prompt`", dir, "prompt", agent),
		withInput(b.job("`verify`", dir, "verify", agent), echo),
		hook("`hook`, before a spawn", dir, object{"hook_event_name": "PreToolUse", "tool_input": object{"subagent_type": agent}}),
		hook("`hook`, handing over 20 KB", hookedDir, object{"hook_event_name": "PreToolUse", "tool_input": object{"subagent_type": "Explore", "prompt": "Go."}}),
		hook("`hook`, after a reply", dir, object{"hook_event_name": "SubagentStop", "agent_type": agent, "last_assistant_message": echo}),
	}
	for range *rounds {
		interleave(jobs...)
	}
	fmt.Print("\n| At 500 tiles | Time | Against `check` | Peak memory |\n|---|--:|--:|--:|\n")
	for _, j := range jobs {
		memory := ""
		if j == full || j == changed || j == bundled { // The others stay below this process, which sets the floor.
			memory = j.memory()
		}
		fmt.Printf("| %s | %s | %.2f | %s |\n", j.name, j, j.median()/full.median(), memory)
	}
	fmt.Printf("\n`check` takes %.2f times as long as `cat`, and %.2f times with `bundle`.\n", full.median()/cat.median(), bundled.median()/catBundled.median())
}

// growth compares a check with one of ten times the tiles, agents or files.
func (b bench) growth() {
	withFiles := func(n int) workload { return workload{tiles: 100, agents: 20, references: n, bundle: true} }
	table := "\n| `check` with ten times the | Time | Ratio | Peak memory | Ratio |\n|---|--:|--:|--:|--:|\n"
	for i, row := range []struct {
		name         string
		small, large workload
	}{
		{"tiles and agents (500 to 5,000 tiles)", standard(500), standard(5000)},
		{"agents (100 to 1,000)", standard(500), workload{tiles: 500, agents: 1000, references: 1}},
		{"bundled files (2,000 to 20,000)", withFiles(10), withFiles(100)},
	} {
		small := b.job("", b.generated(fmt.Sprint("small-", i), row.small), "check")
		large := b.job("", b.generated(fmt.Sprint("large-", i), row.large), "check")
		interleave(small, large)
		table += fmt.Sprintf("| %s | %s to %s | %.1f | %s to %s | %.1f |\n", row.name,
			small, large, large.median()/small.median(), small.memory(), large.memory(), float64(large.peak)/float64(small.peak))
	}
	fmt.Print(table)
}

func (b bench) rightEcho(dir, agent string) string {
	prompt, err := exec.Command(b.skillgen, "-C", dir, "prompt", agent).Output()
	check(err)
	echo := "SKILLS_ECHO:"
	for line := range strings.Lines(string(prompt)) {
		if receipt, ok := strings.CutPrefix(line, "Receipt:"); ok {
			echo += receipt
		}
	}
	return echo
}

// catArgs returns a cat of what a check has to read: the skills' reference files
// only with a bundle.
func catArgs(dir string, bundle bool) []string {
	argv := []string{"cat"}
	check(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (bundle || !strings.Contains(name, "/references/")) {
			argv = append(argv, name)
		}
		return err
	}))
	return argv
}
