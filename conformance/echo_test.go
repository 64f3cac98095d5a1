//go:build conformance

package conformance

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/echo"
	"github.com/skillgen/skillgen/internal/testkit"
)

// echoTree has the agent that the echo vectors are about, one whose echo is off,
// and one whose IDs open with punctuation.
var echoTree = testkit.Tree{
	"camera/tile.json": `{"name": "acme/camera", "rules": {"r": {"rules": "r.md"}}, "skills": {"frame_skip": {"path": "SKILL.md"}}}`,
	"camera/r.md":      "A rule.", "camera/SKILL.md": "A skill.",
	"odd/tile.json": `{"name": "_/odd", "rules": {"r": {"rules": "r.md"}}}`, "odd/r.md": "Another rule.",
	"skillgen.yaml": `
sources: [camera, odd]
agents:
  vision: {description: Echoes., tiles: [camera]}
  quiet: {description: Does not., tiles: [camera], echo: "off"}
  odd: {description: Echoes too., tiles: [odd]}
`,
}

// call is one question to generated code, and the answer that it must give.
type call struct{ name, agent, input, want string }

// ask gives drive a folder of files named AGENT.N, each an input. The driver
// replaces each one's content with its answer.
func ask(t *testing.T, calls []call, drive func(folder string)) {
	t.Helper()
	dir := t.TempDir()
	for i, c := range calls {
		testkit.Tree{fmt.Sprint(c.agent, ".", i): c.input}.Write(t, dir)
	}
	drive(dir)
	for i, c := range calls {
		if got := readFile(t, dir, fmt.Sprint(c.agent, ".", i)); got != c.want {
			t.Errorf("%s: got %.300q, want %.300q", c.name, got, c.want)
		}
	}
}

// echoReceipts returns the two receipts of the agent vision, and the one of odd.
func echoReceipts(t *testing.T, p project) (rules, skill, odd string) {
	t.Helper()
	lines := receiptLine.FindAllStringSubmatch(p.prompt(t, "vision")+"\n"+p.prompt(t, "odd"), -1)
	return lines[0][1], lines[1][1], lines[2][1]
}

// echoVectors returns the shared vectors and a few more, by agent of echoTree.
func echoVectors(t *testing.T, p project) map[string][]testkit.Echo {
	t.Helper()
	rules, skill, odd := echoReceipts(t, p)
	return map[string][]testkit.Echo{
		"vision": testkit.Echoes(strings.TrimPrefix(rules, testkit.EchoRules+"@"), strings.TrimPrefix(skill, testkit.EchoSkill+"@")),
		"quiet":  {{Name: "echo off", Reply: " SKILLS_ECHO: a/b@12345678\n", Stripped: "SKILLS_ECHO: a/b@12345678"}},
		"odd": {
			{Name: "punctuation opens the ID", Reply: "SKILLS_ECHO: " + odd},
			{Name: "a very long run", Reply: "SKILLS_ECHO: " + strings.Repeat(odd+", ", 5000)},
			{Name: "that ID, stale", Reply: "SKILLS_ECHO: _/odd@00000000", Faults: "stale _/odd"},
		},
	}
}

func failure(agent, faults string) string {
	if faults == "" {
		return ""
	}
	return fmt.Sprintf("skillgen: handoff failed for agent %q: %s", agent, faults)
}

// checkVerifier puts the vectors through a generated verifier. The driver's
// answer to a reply is the error for it, or nothing.
func checkVerifier(t *testing.T, p project, verify func(replies string)) {
	t.Helper()
	var calls []call
	for agent, echoes := range echoVectors(t, p) {
		for _, v := range echoes {
			calls = append(calls, call{v.Name, agent, v.Reply, failure(agent, v.Faults)})
		}
	}
	ask(t, calls, verify)
}

// checkEchoAPI tests the rest of what a code target does with an echo. The
// driver has these commands:
//
//	check     The input is a reply. The answer has five parts, with "\n" between them: "true" or "false",
//	          the missing, stale and unexpected IDs, each joined by ",", and the stripped reply.
//	receipts  The input has a receipt on each line. The answer is the error for that collection, or nothing.
//	delegate  The input is the model's replies, with "\f" between them. The task is "Count.". The answer
//	          is each prompt that was sent, followed by "\f", and then the result or the error.
//	retries   The same, after the number of retries and "\f". The error is "refused: " and its reply, or "invalid".
func checkEchoAPI(t *testing.T, p project, drive func(command, folder string)) {
	t.Helper()
	rules, skill, _ := echoReceipts(t, p)
	right := "SKILLS_ECHO: " + rules + ", " + skill

	var checks []call
	for agent, echoes := range echoVectors(t, p) {
		for _, v := range echoes {
			parts := []string{strconv.FormatBool(v.Faults == "")}
			for _, kind := range []string{"missing", "stale", "unexpected"} {
				parts = append(parts, strings.Join(v.IDs(kind), ","))
			}
			checks = append(checks, call{v.Name, agent, v.Reply, strings.Join(append(parts, v.Stripped), "\n")})
		}
	}
	for _, reply := range testkit.LoopingReplies(rules) {
		reply += "\n\nDone.\n\n" + right
		want := "true\n\n\n\n" + echo.Strip([]string{rules, skill}, reply)
		checks = append(checks, call{fmt.Sprintf("a loop of %.20q", reply[40:]), "vision", reply, want})
	}
	ask(t, checks, func(folder string) { drive("check", folder) })

	ask(t, []call{
		{"right receipts", "vision", skill + "\n" + rules, ""},
		{"one too few", "vision", rules, failure("vision", "missing "+testkit.EchoSkill)},
		{"one too many", "vision", rules + "\n" + skill + "\na/b@12345678", failure("vision", "unexpected a/b")},
		{"echo off", "quiet", "none", ""},
	}, func(folder string) { drive("receipts", folder) })

	const task = "Count.\f"
	const retry = "Count.\n\nYour last reply was refused: missing " + testkit.EchoSkill + ". Answer again in full, " +
		"with the echo of receipts that your instructions ask for. If you lack a section, name it and stop.\f"
	short := "SKILLS_ECHO: " + rules + "\nOne.\f"
	stale := "SKILLS_ECHO: " + testkit.EchoRules + "@00000000, " + skill + "\f"
	ask(t, []call{
		{"right at once", "vision", right + "\n\nTwo.", task + "Two."},
		{"right when asked again", "vision", short + right + "\nTwo.", task + retry + "Two."},
		{"wrong twice", "vision", short + stale + right, task + retry + failure("vision", "stale "+testkit.EchoRules)},
		{"echo off", "quiet", "Two.\n", task + "Two."},
	}, func(folder string) { drive("delegate", folder) })

	ask(t, []call{
		{"none, and right", "vision", "0\f" + right + "\nTwo.", task + "Two."},
		{"none, and wrong", "vision", "0\f" + short + right, task + "refused: " + strings.TrimSuffix(short, "\f")},
		{"right before the last", "vision", "3\f" + short + right + "\nTwo.", task + retry + "Two."},
		{"right at the last", "vision", "2\f" + short + short + right + "\nTwo.", task + retry + retry + "Two."},
		{"all wrong", "vision", "2\f" + short + short + " No idea.\n\f" + right, task + retry + retry + "refused:  No idea.\n"},
		{"below 0", "vision", "-1\f" + right, "invalid"},
	}, func(folder string) { drive("retries", folder) })
}
