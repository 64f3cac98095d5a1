//go:build conformance

package conformance

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/testkit"
)

const (
	wrongEcho = "SKILLS_ECHO: acme/safety, acme/vision\nTwo faces."
	rightEcho = "" // Stands for the receipts that the agent was sent.
	failed    = "skillgen: handoff failed"
)

// session is one delegation through a real client, with the project's hooks on.
type session struct {
	client     string
	agent      string
	background bool
	replies    []string // The sub-agent's, in turn; the last is repeated.

	turns  []*mock.Request // The sub-agent's.
	parent string          // All that the parent was sent in its last request.
}

func (s *session) reply(r *mock.Request) mock.Reply {
	const task = "conformance-subtask"
	if strings.Contains(r.Text("user"), task) {
		s.turns = append(s.turns, r)
		text := s.replies[min(len(s.turns), len(s.replies))-1]
		if text == rightEcho {
			text = "SKILLS_ECHO: " + strings.ReplaceAll(strings.Join(receiptLine.FindAllString(r.Text(), -1), ", "), "Receipt: ", "")
		}
		return mock.Reply{Text: text}
	}
	first := s.parent == ""
	if s.parent = r.Text(); !first {
		return mock.Reply{Text: "done"}
	}
	call := client(s.client, "").Client.Delegate(s.agent, task)
	if s.background {
		call.Input["run_in_background"] = true
	}
	return mock.Reply{Calls: []mock.Call{call}}
}

func (s *session) run(t *testing.T, dir string) {
	t.Helper()
	run := client(s.client, dir)
	run.Hooks = true
	_, err := run.Converse(t.Context(), s.reply)
	testkit.Must(t, err)
}

func TestHooks(t *testing.T) {
	const skill = ".claude/skills/handoff-frame-skip-policy/SKILL.md"
	wrong, right, mended := []string{wrongEcho}, []string{rightEcho}, []string{wrongEcho, rightEcho}
	for name, c := range map[string]struct {
		session
		write  testkit.Tree
		remove string
		turns  int
		told   string // What a failure that reaches the parent names; "" for none.
	}{
		"claude: a right echo costs no turn":         {session: session{client: "claude", replies: right}, turns: 1},
		"claude: a right echo in the background":     {session: session{client: "claude", replies: right, background: true}, turns: 1},
		"claude: a wrong echo is mended":             {session: session{client: "claude", replies: mended}, turns: 2},
		"claude: a wrong echo reaches the parent":    {session: session{client: "claude", replies: wrong}, turns: 2, told: "missing acme/vision"},
		"claude: so it does from the background":     {session: session{client: "claude", replies: wrong, background: true}, turns: 2, told: "missing acme/vision"},
		"claude: and from an agent out of turns":     {session: session{client: "claude", replies: wrong, agent: "hasty", background: true}, turns: 1, told: "missing acme/vision"},
		"claude: also in the foreground":             {session: session{client: "claude", replies: wrong, agent: "hasty"}, turns: 1, told: "missing acme/vision"},
		"claude: a name in other case is known":      {session: session{client: "claude", replies: right, agent: "Vision"}, remove: skill, told: skill},
		"claude: a deleted skill stops the spawn":    {session: session{client: "claude", replies: right}, remove: skill, told: skill},
		"claude: a replaced skill stops the spawn":   {session: session{client: "claude", replies: right}, write: testkit.Tree{skill: "Other."}, told: skill},
		"claude: another agent passes":               {session: session{client: "claude", replies: wrong, agent: "general-purpose"}, turns: 1},
		"claude: a broken configuration blocks none": {session: session{client: "claude", replies: right}, write: testkit.Tree{"skillgen.yaml": "["}, turns: 1},
		"copilot: a right echo costs no turn":        {session: session{client: "copilot", replies: right}, remove: skill, turns: 1},
		"copilot: a wrong echo is mended":            {session: session{client: "copilot", replies: mended}, turns: 2},
		"copilot: a wrong echo reaches the parent":   {session: session{client: "copilot", replies: wrong}, turns: 2, told: "missing acme/vision"},
		"copilot: another agent passes":              {session: session{client: "copilot", replies: wrong, agent: "general-purpose"}, turns: 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := generate(t, robot(t), object{
				"targets": object{"claude": object{"hooks": true}, "copilot": object{"hooks": true}},
				"agents": object{
					"vision": object{"description": "Sees.", "tiles": "vision"},
					"hasty":  object{"description": "Has one turn.", "tiles": "vision", "claude": object{"maxTurns": 1}},
				},
			})
			c.write.Write(t, p.dir)
			if c.remove != "" {
				testkit.Must(t, os.Remove(filepath.Join(p.dir, c.remove)))
			}
			s := c.session
			s.agent = cmp.Or(s.agent, "vision")
			s.run(t, p.dir)

			if len(s.turns) != c.turns {
				t.Fatalf("the sub-agent had %d turns, want %d", len(s.turns), c.turns)
			}
			if c.turns == 2 {
				contains(t, s.turns[1].Text(), "whole report again")
			}
			_, told, _ := strings.Cut(s.parent, failed)
			if contains(t, told, c.told); strings.Count(s.parent, failed) != min(len(c.told), 1) {
				t.Errorf("the parent was told of %d failures: %.500s", strings.Count(s.parent, failed), told)
			}
		})
	}
}
