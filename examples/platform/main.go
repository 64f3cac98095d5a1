// Platform is skillgen with one more target, "prompts", which writes each
// agent's whole prompt to a Markdown file.
package main

import (
	"path"

	"github.com/skillgen/skillgen"
	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

type prompts struct{}

func (prompts) Target() generators.Target {
	return generators.Target{
		Name:    "prompts",
		Summary: "A prompt file for each agent",
		Options: []generators.Option{{Name: "dir", Default: "prompts", Help: "The folder to write to."}},
	}
}

func (p prompts) Generate(plan *handoff.Plan, options generators.Options) (out generators.Output) {
	dir := p.Target().WithDefaults(options).String("dir")
	for _, a := range plan.Agents {
		name := path.Join(dir, a.Name+".md")
		out.Files = append(out.Files, agentfile.Markdown(name, agentfile.Identity(a.Name, a.Description), a.SystemPrompt()))
		out.Deliver(a, generators.Inlined, name, "the file is the whole prompt")
	}
	return out
}

func main() { skillgen.Main(prompts{}) }
