package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/skillgen/skillgen/internal/testkit"
)

// stagingFolder is where skillgen puts new content before it renames it.
const stagingFolder = ".skillgen-tmp"

// twoStates returns a project, and two configurations for it with the tree that
// each gives. Going from one to the other creates, changes and removes files,
// and edits both shared ones.
func twoStates(t *testing.T, bundle bool) (dir string, configs, trees [2]testkit.Tree) {
	t.Helper()
	inputs := sampleTree(t)
	inputs[sampleBlock], inputs[sampleSettings] = "My own instructions.\n", "{\n  \"model\": \"mine\"\n}\n"
	inputs[".claude/agents/mine.md"] = "My own agent.\n"
	for i := range configs {
		config := fmt.Sprintf("targets: {claude: {hooks: %v, inline: %[1]v}, copilot: {}, go: {out: gen%d/deep/a.go}}\nagents:\n", i == 0, i)
		for n := range 4 {
			config += fmt.Sprintf("  a%d: {description: State %d., tiles: [camera, lamps]}\n", n+i, i)
		}
		if bundle {
			config += fmt.Sprintf("bundle: copies%d\n", i)
		}
		configs[i] = testkit.Tree{sampleConfig: config}
		dir = configs[i].Write(t, inputs.Write(t, t.TempDir()))
		testkit.Must(t, skillgenProcess(dir).Run())
		trees[i] = testkit.Read(t, dir)
	}
	return trees[1].Write(t, t.TempDir()), configs, trees
}

// TestRunsThatShareOnlyTheProject is a host and a container, with one folder mounted.
func TestRunsThatShareOnlyTheProject(t *testing.T) {
	dir, configs, trees := twoStates(t, false)
	homes := []string{t.TempDir(), t.TempDir()}
	for round := range rounds(6, 200) {
		configs[round%2].Write(t, dir)
		var runs sync.WaitGroup
		for i, args := range [][]string{nil, {"--target", "copilot"}} {
			cmd := skillgenProcess(dir, args...)
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData", "TMPDIR", "TMP"} {
				cmd.Env = append(cmd.Env, name+"="+homes[i])
			}
			runs.Go(func() {
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("round %d: %q: %v: %s", round, args, err, out)
				}
			})
		}
		runs.Wait()
		if names := testkit.Differing(testkit.Read(t, dir), trees[round%2]); names != nil {
			t.Fatalf("round %d: %q differ", round, names)
		}
	}
}

func isStaging(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, stagingFolder))
	return err == nil
}

// hasStagedFile looks for one that is not among those of earlier runs.
func hasStagedFile(dir string, earlier []string) bool {
	staged, _ := filepath.Glob(filepath.Join(dir, stagingFolder, "*"))
	return slices.ContainsFunc(staged, func(name string) bool { return !slices.Contains(earlier, name) })
}

// killWhileWriting kills a run once it has been writing for about that long, and
// reports whether the run had ended by then. Counting from the first write keeps
// the kills on target however slowly a process starts.
func killWhileWriting(t *testing.T, dir string, delay time.Duration, args ...string) (late bool) {
	t.Helper()
	earlier, _ := filepath.Glob(filepath.Join(dir, stagingFolder, "*"))
	cmd := skillgenProcess(dir, args...)
	testkit.Must(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // What counts is on the disk.
		close(ended)
	}()
	for !hasStagedFile(dir, earlier) {
		select {
		case <-ended:
			return true
		default:
			time.Sleep(20 * time.Microsecond)
		}
	}
	time.Sleep(delay)
	_ = cmd.Process.Kill() // It may have ended.
	<-ended
	return !isStaging(dir)
}

func TestKilledRuns(t *testing.T) {
	isolateState(t)
	dir, configs, trees := twoStates(t, true)
	runs, enough := rounds(10, 200), rounds(1, 10)
	random, window := rand.New(rand.NewPCG(1, 2)), 2*time.Millisecond
	run, midWrite, mixed := 0, 0, 0
	// On a busy machine more kills come too late, so it may take further runs.
	for ; run < runs || mixed < enough && run < 20*runs; run++ {
		from, to := trees[(run+1)%2], trees[run%2]
		configs[run%2].Write(t, dir)
		// The window follows the time that writing takes here.
		if killWhileWriting(t, dir, time.Duration(random.Int64N(int64(window)))) {
			window = max(window*3/4, 100*time.Microsecond)
		} else {
			window, midWrite = window*11/10, midWrite+1
		}

		got := testkit.Read(t, dir)
		maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasPrefix(name, stagingFolder+"/") })
		due := testkit.Differing(got, to)
		for _, name := range due {
			if got[name] != from[name] || name != "skillgen.lock" && got["skillgen.lock"] != from["skillgen.lock"] {
				t.Fatalf("run %d: %s is torn or lost, or the lock came before it:\n%s", run, name, got[name])
			}
		}
		if len(due) > 0 && len(testkit.Differing(got, from)) > len(configs[0]) {
			mixed++
		}
		if names := testkit.Differing(generatedTree(t, dir), to); names != nil || isStaging(dir) {
			t.Fatalf("run %d: after a plain run, %q differ, or the staging folder is left", run, names)
		}
		if _, err := os.Lstat(filepath.Join(dir, fmt.Sprint("gen", (run+1)%2))); err == nil {
			t.Fatalf("run %d: an emptied folder is left", run)
		}
	}
	t.Logf("of %d kills, %d came while writing, and %d left old and new files side by side", run, midWrite, mixed)
	if mixed < enough {
		t.Error("too few kills came between two files")
	}
}

// A copy has no seal, and a killed run has not written the lock that would vouch for it.
func TestKilledRunsWhileTheBundleChanges(t *testing.T) {
	inputs := sampleTree(t)
	inputs[sampleConfig] += "bundle: copies\n"
	dir, references := inputs.Write(t, t.TempDir()), filepath.Join(filepath.Dir(sampleSkill), "references")
	update := func(version int) {
		testkit.Must(t, os.RemoveAll(filepath.Join(dir, references)))
		for n := range 30 {
			testkit.Tree{fmt.Sprint(version+n, ".md"): fmt.Sprintln("Version", version)}.Write(t, filepath.Join(dir, references))
		}
	}
	random, window := rand.New(rand.NewPCG(1, 2)), 4*time.Millisecond
	for round := range rounds(4, 100) {
		for kill := range 2 {
			update(3*round + kill)
			if killWhileWriting(t, dir, time.Duration(random.Int64N(int64(window)))) {
				window = max(window*3/4, 100*time.Microsecond)
			} else {
				window = window * 11 / 10
			}
		}
		update(3*round + 2)
		generatedTree(t, dir)
		copies := testkit.Read(t, filepath.Join(dir, "copies/acme/lamps/skills/fade/references"))
		if names := testkit.Differing(copies, testkit.Read(t, filepath.Join(dir, references))); names != nil || isStaging(dir) {
			t.Fatalf("round %d: after a plain run, %q differ, or the staging folder is left", round, names)
		}
	}
}

func TestKilledFixes(t *testing.T) {
	isolateState(t)
	broken := testkit.Tree{}
	for i := range 100 {
		broken[fmt.Sprintf(".claude/agents/a%d.md", i)] = fmt.Sprintf("\n---\nname: a%d\ndescription: Works.\n---\n%s", i, strings.Repeat("Work.\n", 2000))
	}
	for round := range rounds(4, 60) {
		dir := broken.Write(t, t.TempDir())
		killWhileWriting(t, dir, time.Duration(round)*2*time.Millisecond, "audit", "--fix")
		killed := testkit.Read(t, dir)
		if again := runHere(dir, "audit", "--fix"); again.status != 0 || isStaging(dir) {
			t.Fatalf("the next run: %+v", again)
		}
		fixed := testkit.Read(t, dir)
		for name, old := range broken {
			if killed[name] != old && killed[name] != old[1:] || fixed[name] != old[1:] {
				t.Fatalf("%s is neither old nor new", name)
			}
		}
	}
}

func TestEightRunsAtOnce(t *testing.T) {
	isolateState(t)
	dir, configs, trees := twoStates(t, true)
	for round := range rounds(2, 20) {
		configs[round%2].Write(t, dir)
		var (
			runs    sync.WaitGroup
			outputs [8][]byte
		)
		for i := range outputs {
			runs.Go(func() {
				var err error
				// As under `go generate ./...`, they start in different folders.
				if outputs[i], err = skillgenProcess(filepath.Join(dir, []string{".", ".tessl"}[i%2])).CombinedOutput(); err != nil {
					t.Errorf("round %d: %v: %s", round, err, outputs[i])
				}
			})
		}
		runs.Wait()
		if idle := strings.Count(fmt.Sprintf("%s", outputs), "up to date"); idle != len(outputs)-1 {
			t.Errorf("round %d: %d runs had nothing to do, want all but one", round, idle)
		}
		if names := testkit.Differing(testkit.Read(t, dir), trees[round%2]); names != nil {
			t.Fatalf("round %d: %q differ", round, names)
		}
	}
}
