package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// team is a project in git. Each agent has a tile of its own, and two skills of a
// tile that all share.
type team struct {
	*testing.T
	dir string
}

// The names are not in alphabetical order, which the lock must not depend on.
var teamAgents = []string{"mike", "alpha", "zulu", "bravo"}

func teamTile(name string) string { return ".tessl/plugins/acme/" + name }

func teamSkill(tile, name string) string { return teamTile(tile) + "/skills/" + name + "/SKILL.md" }

func teamManifest(tile string) string { return teamTile(tile) + "/.tessl-plugin/plugin.json" }

func teamEntry(agent string) string {
	return fmt.Sprintf("  %s:\n    description: Does %[1]s work.\n    tiles: [acme/%[1]s]\n    skills: [%[1]s-1, %[1]s-2]\n    echo: line\n", agent)
}

func teamDependency(tile string) string {
	return fmt.Sprintf("    \"acme/%s\": {\n      \"version\": \"1.0.0\"\n    },\n", tile)
}

// addTile installs a tile with a rule and a skill.
func addTile(files testkit.Tree, name string) {
	files[teamManifest(name)] = fmt.Sprintf(`{"name": "acme/%s", "version": "1.0.0", "description": "About %[1]s."}`, name)
	files[teamTile(name)+"/rules/rule.md"] = "The rule of " + name + ".\n"
	files[teamSkill(name, name+"-own")] = "The skill of " + name + ".\n"
}

func newTeam(t *testing.T, settings string, configured bool) *team {
	files := testkit.Tree{sampleBlock: "Our own words.\n"}
	config, dependencies := settings+"agents:\n", ""
	addTile(files, "shared")
	for _, agent := range teamAgents {
		config += teamEntry(agent)
		dependencies += teamDependency(agent)
		for _, tile := range []string{agent, "extra-" + agent, "new-" + agent} {
			addTile(files, tile)
		}
		for _, name := range []string{agent + "-1", agent + "-2", "more-" + agent, "new-" + agent + "-1", "new-" + agent + "-2"} {
			files[teamSkill("shared", name)] = "The skill " + name + ".\n"
		}
	}
	files["tessl.json"] = "{\n  \"dependencies\": {\n" + dependencies + "    \"acme/shared\": {}\n  }\n}\n"
	if configured {
		files[sampleConfig] = config
	}
	tm := &team{t, files.Write(t, t.TempDir())}
	tm.mustGit("init", "-q")
	tm.commit()
	tm.mustGit("tag", "base")
	return tm
}

func (tm *team) git(args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Env = tm.dir, append(os.Environ(), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (tm *team) mustGit(args ...string) {
	tm.Helper()
	if out, err := tm.git(args...); err != nil {
		tm.Fatalf("git %q: %v: %s", args, err, out)
	}
}

func (tm *team) commit() {
	tm.Helper()
	if out, err := skillgenProcess(tm.dir).CombinedOutput(); err != nil {
		tm.Fatalf("generate: %v: %s", err, out)
	}
	tm.mustGit("add", "-A")
	tm.mustGit("commit", "-qm", "A change")
}

func (tm *team) replace(name, old, with string) {
	tm.Helper()
	data, err := os.ReadFile(filepath.Join(tm.dir, name))
	if !strings.Contains(string(data), old) {
		tm.Fatalf("%s has no %q: %v", name, old, err)
	}
	testkit.Tree{name: strings.Replace(string(data), old, with, 1)}.Write(tm, tm.dir)
}

// teamEdit is a change that affects one agent alone.
type teamEdit struct {
	name string
	do   func(tm *team, agent string)
}

var tileEdits = []teamEdit{
	{"edit a rule", func(tm *team, a string) { tm.replace(teamTile(a)+"/rules/rule.md", "The", "A new") }},
	{"edit a skill", func(tm *team, a string) { tm.replace(teamSkill(a, a+"-own"), "The", "A new") }},
	{"update a tile", func(tm *team, a string) {
		testkit.Tree{teamSkill(a, "added-"+a): "Added.\n"}.Write(tm, tm.dir)
		tm.replace(teamManifest(a), "1.0.0", "2.0.0")
		tm.replace("tessl.json", teamDependency(a), strings.Replace(teamDependency(a), "1.0.0", "2.0.0", 1))
	}},
}

var configEdits = []teamEdit{
	{"edit a skill of the shared tile", func(tm *team, a string) { tm.replace(teamSkill("shared", a+"-1"), "The", "A new") }},
	{"describe", func(tm *team, a string) { tm.replace(sampleConfig, "Does "+a, "Loves "+a) }},
	{"add a skill", func(tm *team, a string) { tm.replace(sampleConfig, a+"-2]", a+"-2, more-"+a+"]") }},
	{"drop a skill", func(tm *team, a string) { tm.replace(sampleConfig, ", "+a+"-2]", "]") }},
	{"add a tile", func(tm *team, a string) { tm.replace(sampleConfig, "acme/"+a+"]", "acme/"+a+", acme/extra-"+a+"]") }},
	{"add an agent", func(tm *team, a string) { tm.replace(sampleConfig, teamEntry(a), teamEntry(a)+teamEntry("new-"+a)) }},
	{"remove the agent", func(tm *team, a string) { tm.replace(sampleConfig, teamEntry(a), "") }},
}

var perTileEdits = []teamEdit{
	{"summarize", func(tm *team, a string) { tm.replace(teamManifest(a), "About", "All about") }},
}

var sourceConflict = regexp.MustCompile(`CONFLICT.*(skillgen\.yaml|tessl\.json)`)

// merge makes two edits on branches of their own, and says what is wrong with
// their merge. It is not fair if the sources themselves conflict.
func (tm *team) merge(edits [2]teamEdit, agents [2]string) (fault string, fair bool) {
	for i, branch := range []string{"theirs", "ours"} {
		tm.mustGit("checkout", "-q", "-f", "-B", branch, "base")
		edits[i].do(tm, agents[i])
		tm.commit()
	}
	if out, err := tm.git("merge", "-q", "--no-edit", "theirs"); err != nil {
		return out, !sourceConflict.MatchString(out)
	}
	if out, err := skillgenProcess(tm.dir, "check").CombinedOutput(); err != nil {
		return string(out), true
	}
	return "", true
}

func TestChangesToDifferentAgentsMerge(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this needs git")
	}
	for _, kind := range []struct {
		name, settings string
		configured     bool
		edits          []teamEdit
	}{
		{"configured", "", true, configEdits},
		{"bundled", "bundle: .skillgen\nalways: {rules: shared/rule}\n", true, configEdits},
		{"one agent for each tile", "", false, perTileEdits},
	} {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			tm := newTeam(t, kind.settings, kind.configured)
			all, random := slices.Concat(tileEdits, kind.edits), rand.New(rand.NewPCG(1, 2))
			merges, failed := 0, 0
			for range rounds(4, 150) {
				order := random.Perm(len(teamAgents))
				agents := [2]string{teamAgents[order[0]], teamAgents[order[1]]}
				edits := [2]teamEdit{all[random.IntN(len(all))], all[random.IntN(len(all))]}
				fault, fair := tm.merge(edits, agents)
				if !fair {
					continue
				}
				merges++
				if fault != "" {
					failed++
					t.Errorf("%s (%s) and %s (%s):\n%s", edits[0].name, agents[0], edits[1].name, agents[1], fault)
				}
			}
			t.Logf("%d of %d merges failed", failed, merges)
			if merges == 0 {
				t.Error("the sources conflicted every time")
			}
		})
	}
}
