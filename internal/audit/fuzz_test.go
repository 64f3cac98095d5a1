package audit

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/platforms"
)

// FuzzAgentFile gives any bytes to each platform's reader and auditor, as an
// agent and as its skill.
func FuzzAgentFile(f *testing.F) {
	for _, seed := range []string{
		"---\nname: a\ndescription: Use when: x\ntools: Read, Bash(git:*)\nskills: a, b\n---\nUse the `b` skill.\n- #file:x.md\n",
		"\n---\r\nname: a\r\ndescription: a --- b\r\nskills:\r\n\t- a\r\nhooks: []\r\n---\r\n!`x` $ARGUMENTS",
		"---\ndescription: &a [*a]\n<!-- c -->\nskills: [{name: a}]\narguments: ['(']\npaths: '**'\n---",
		"---\n{name: a, description: b, tools: [], skills: [a/../..]}\n---\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		skillUses(raw)
		for _, platform := range platforms.All {
			if reader, ok := platform.(generators.Reader); ok {
				checkReader(t, reader, raw)
				if auditor, ok := platform.(generators.Auditor); ok {
					checkAuditor(t, auditor, reader.Layout(), raw)
				}
			}
		}
	})
}

func checkReader(t *testing.T, reader generators.Reader, raw string) {
	t.Helper()
	text, problem := charset.Decode("a.md", raw)
	if problem != nil {
		return
	}
	agent, problems := reader.ReadAgent("a.md", text)
	checkProblems(t, problems...)
	if agent == nil {
		return
	}
	if problems != nil || agent.Name == "" || agent.Description == "" {
		t.Errorf("got %+v with %v", agent, problems)
	}
	lower := strings.ToLower(text)
	limited := slices.ContainsFunc(agent.Fields, func(f handoff.Field) bool { return f.Key == "tools" })
	if limited && agent.Tools == nil && !strings.ContainsAny(lower, `*\!`) {
		t.Errorf("an agent with a list of tools has all of them: %+v", agent)
	}
}

func checkAuditor(t *testing.T, auditor generators.Auditor, layout generators.Layout, raw string) {
	t.Helper()
	file := &fstest.MapFile{Data: []byte(raw)}
	tree := generators.Tree{
		FS:     fstest.MapFS{layout.AgentDir + "/a.md": file, layout.SkillDirs[0] + "/a/SKILL.md": file},
		Starts: []string{"."}, Folders: func() []string { return []string{"."} }, Asked: true,
	}
	for _, agent := range auditor.Audit(tree) {
		checkProblems(t, append(agent.Warnings, agent.Loss)...)
		for _, skill := range agent.Skills {
			checkProblems(t, skill.Loss)
			if explained := skill.Loss != nil || agent.Loss != nil; explained != (skill.State == generators.SkillLost) {
				t.Errorf("%s is %s, with the loss %v", skill.Name, skill.State, skill.Loss)
			}
		}
	}
}

func checkProblems(t *testing.T, problems ...*diag.Problem) {
	t.Helper()
	for _, p := range problems {
		if p != nil && (p.Pos.File == "" || p.Remedy == "") {
			t.Errorf("%+v has no place or no remedy", p)
		}
	}
}
