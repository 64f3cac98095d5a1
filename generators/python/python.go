// Package python generates a Python module without dependencies, which holds each
// agent's prompt and files and checks its echo. It works with any framework that
// takes a system prompt.
package python

import (
	"path"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

const defaultOut = "handoff_gen.py"

// frameworks matches the PyPI names of the agent frameworks that turn the target on.
const frameworks = `openai[-_.]agents|pydantic[-_.]ai(?:[-_.]slim)?|google[-_.]adk|deepagents|langchain|langgraph|` +
	`crewai|smolagents|agno|strands[-_.]agents|autogen[-_.]agentchat|agent[-_.]framework|llama[-_.]index`

var render = code.Template("python/handoff.py.tmpl", "python/echo.py.tmpl")

// Generator is the target "python".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "python",
		Summary: "A Python module, for any framework",
		Options: []generators.Option{
			{Name: "out", Default: defaultOut, Ext: []string{".py"}, Help: "The file to write."},
			code.FilesOption,
		},
		Places: []generators.Place{{Pattern: defaultOut}},
	}
}

// Generate implements [generators.Generator].
func (g Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	return code.Module(g.Target(), plan, given, render)
}

// Detect implements [generators.Detector].
func (Generator) Detect(repo generators.Repository) generators.Suggestion {
	folder := code.PythonFolder(repo, frameworks)
	hasFramework := folder != ""
	if !hasFramework {
		folder = code.PythonSources(repo, ".")
	}
	return code.Suggest(repo, hasFramework, "a Python module, for any framework", path.Join(folder, defaultOut))
}
