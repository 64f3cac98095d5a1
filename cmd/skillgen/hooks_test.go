package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/cli"
	"github.com/skillgen/skillgen/internal/testkit"
)

const outsideSettings = "outside.json"

// plainMerge is a platform from outside that says nothing of its entries.
type plainMerge struct{}

func (plainMerge) Target() generators.Target {
	return generators.Target{Name: "outside", Places: []generators.Place{{Pattern: outsideSettings, Kind: generators.Merge}}}
}

func (plainMerge) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	content := fmt.Sprintf(`{"version": 1, "hooks": {"Done": [{"command": %q}]}}`, plan.Command+" hook outside")
	return generators.Output{Files: []generators.File{{Path: outsideSettings, Kind: generators.Merge, Content: handoff.Text{content}}}}
}

// ownFormat is one with a format of its own, whose hook it answers.
type ownFormat struct{ plainMerge }

func (ownFormat) Entries() generators.Entries {
	render := func(command string) string { return fmt.Sprintf(`{"on": {"done": [{"run": %q}]}}`, command) }
	return generators.Entries{Section: "on", Key: "run", Render: render}
}

func (g ownFormat) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	return generators.Output{Files: []generators.File{generators.MergeFile(g, outsideSettings, plan)}}
}

func (ownFormat) HandleHook(input []byte, open generators.OpenSession) (any, error) {
	var event struct{ Agent, Report string }
	if err := json.Unmarshal(input, &event); err != nil {
		return nil, err
	}
	return map[string]string{"tell": open("").CheckReport(event.Agent, event.Report)}, nil
}

// runWith runs a skillgen that has one more platform, and requires it to succeed.
func runWith(t *testing.T, g generators.Generator, dir, stdin string, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := cli.Main(append([]string{"-C", dir}, args...), strings.NewReader(stdin), &out, &out, g); status != 0 {
		t.Fatalf("%q: exit status %d\n%s", args, status, &out)
	}
	return out.String()
}

func TestEntriesOfAnOutsidePlatform(t *testing.T) {
	isolateState(t)
	const mine = `{"hooks": {"Done": [{"command": "lint"}]}, "on": {"done": [{"run": "lint"}]}}`
	for _, g := range []generators.Generator{plainMerge{}, ownFormat{}} {
		tree := sampleTree(t)
		config := tree[sampleConfig]
		tree[outsideSettings] = mine
		dir := tree.Write(t, t.TempDir())
		for _, program := range []string{"first", "second"} {
			testkit.Tree{sampleConfig: config + "targets: [outside]\nhook_command: " + program + "\n"}.Write(t, dir)
			runWith(t, g, dir, "")
			runWith(t, g, dir, "", "check")
			runWith(t, g, dir, "", "check", "--no-tiles")
			got := testkit.Read(t, dir)[outsideSettings]
			if strings.Count(got, "hook outside") != 1 || !strings.Contains(got, program+" hook outside") {
				t.Errorf("%T, with the command %s: %s", g, program, got)
			}
		}
		testkit.Tree{sampleConfig: config + "targets: [go]\n"}.Write(t, dir)
		runWith(t, g, dir, "")
		if got := testkit.Read(t, dir)[outsideSettings]; got != mine {
			t.Errorf("%T, turned off: %s", g, got)
		}
	}
}

func TestHookOfAnOutsidePlatform(t *testing.T) {
	isolateState(t)
	tree := sampleTree(t)
	tree[sampleConfig] += "targets: [outside]\n"
	dir := tree.Write(t, t.TempDir())
	runWith(t, ownFormat{}, dir, "")
	if got := runWith(t, ownFormat{}, dir, "", "help", "hook"); !strings.Contains(got, "hook claude|copilot|outside") {
		t.Errorf("the help lacks it:\n%s", got)
	}
	answer := runWith(t, ownFormat{}, dir, `{"agent": "vision", "report": "Done."}`, "hook", "outside")
	if !strings.Contains(answer, `"tell": "skillgen: handoff failed for agent \"vision\"`) {
		t.Errorf("a wrong echo gives %s", answer)
	}
}
