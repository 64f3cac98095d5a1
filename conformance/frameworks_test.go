//go:build conformance

package conformance

import (
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/mock"
	"github.com/skillgen/skillgen/internal/testkit"
)

// frameworks each return the command that runs a project's agents against a mock.
var frameworks = map[string]func(t *testing.T, p project, url string) *exec.Cmd{
	"OpenAI Agents SDK": pythonFramework("openai-agents"),
	"Pydantic AI":       pythonFramework("pydantic-ai"),
	"AI SDK": func(t *testing.T, p project, url string) *exec.Cmd {
		dir := withDriver(t, p, "src/handoff.gen.ts", "frameworks.ts")
		withNodeModules(t, dir, "node-frameworks")
		cmd := exec.Command(pinned("node"), "frameworks.ts", url)
		cmd.Dir = dir
		return cmd
	},
}

func pythonFramework(name string) func(*testing.T, project, string) *exec.Cmd {
	return func(t *testing.T, p project, url string) *exec.Cmd {
		cmd := exec.Command(tool("python-frameworks/venv/bin/python"), "frameworks.py", name, url)
		cmd.Dir = withDriver(t, p, "handoff_gen.py", "frameworks.py")
		return cmd
	}
}

// echoOfListed echoes the receipts of the sections that a prompt lists. A piece may quote another.
func echoOfListed(prompt string) string {
	echo := "SKILLS_ECHO:"
	for _, line := range receiptLine.FindAllStringSubmatch(prompt, -1) {
		id, _, _ := strings.Cut(line[1], "@")
		if strings.Contains(prompt, "\n- "+id+"\n") {
			echo += "\n" + line[0]
		}
	}
	return echo
}

func readCall(path string) mock.Reply {
	return mock.Reply{Calls: []mock.Call{{Tool: "read_file", Input: object{"path": path}}}}
}

// The model first forgets its echo. Asked again, it gives the tool a wrong path and
// then a right one, and echoes the receipts that it was sent.
func TestFrameworks(t *testing.T) {
	parallel(t)
	targets := object{"python": object{"files": true}, "typescript": object{"files": true}}
	for name, command := range frameworks {
		t.Run(name, func(t *testing.T) {
			eachSample(t, targets, func(t *testing.T, p project) {
				prompts, refusals, read := map[string]string{}, map[string]string{}, map[string]string{}
				server, err := mock.Start(func(r *mock.Request) mock.Reply {
					agent, refusal, _ := strings.Cut(r.Text("user"), "\n\n")
					prompts[agent] = r.Text("system", "developer")
					results := r.Text("tool")
					switch {
					case refusal == "":
						return mock.Reply{Text: "No idea."}
					case results == "":
						return readCall("absent/" + path.Base(p.pieces[agent][0]))
					case refusals[agent] == "":
						refusals[agent] = results
						return readCall(p.pieces[agent][0])
					}
					read[agent] = strings.TrimPrefix(results, refusals[agent]+"\n")
					return mock.Reply{Text: echoOfListed(prompts[agent]) + "\n\nThe report of " + agent}
				})
				testkit.Must(t, err)
				defer server.Close()
				reports := succeed(t, command(t, p, server.URL+"/v1"))
				server.Close()

				p.delivered(t, func(agent string) string { return prompts[agent] })
				for agent, pieces := range p.pieces {
					contains(t, reports, "<The report of "+agent+">")
					if prompts[agent] != p.prompt(t, agent) {
						t.Errorf("the prompt of %s differs from that of `skillgen prompt`", agent)
					}
					contains(t, refusals[agent], "has no file", pieces[0])
					if read[agent] != readFile(t, p.dir, pieces[0]) {
						t.Errorf("%s read %.200q from %s", agent, read[agent], pieces[0])
					}
				}
			})
		})
	}
}
