package gemini

import (
	"regexp"
	"sync"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\w+\}`) })

var tools = agentfile.Tools{
	handoff.Read:    {"read_file", "list_directory"},
	handoff.Search:  {"glob", "grep_search"},
	handoff.Edit:    {"replace", "write_file"},
	handoff.Execute: {"run_shell_command"},
	handoff.Web:     {"web_fetch", "google_web_search"},
}

// schema is closed, since an unknown key makes the CLI reject the file.
var schema = agentfile.Schema{Target: "gemini", Types: map[string]agentfile.Type{
	"display_name": agentfile.String,
	"tools":        agentfile.Names,
	"mcp_servers":  agentfile.Map,
	"model":        agentfile.String,
	"temperature":  agentfile.Number,
	"max_turns":    agentfile.Int,
	"timeout_mins": agentfile.Int,
}}

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, _ generators.Options) generators.Output {
	var out generators.Output
	refuse := func(pos handoff.Pos, owner, trap string) {
		out.Problems.Errorf(pos, "%s holds %s, which the Gemini CLI takes for a template variable", owner, trap).
			Hint("it has no escape: reword it, exclude the piece, or leave gemini out of the agent's `targets`")
	}
	agentfile.Find(plan, placeholder().FindStringIndex, refuse)
	for _, a := range plan.Agents {
		description := agentfile.Describe(plan, a)
		if trap := placeholder().FindString(description); trap != "" {
			refuse(a.Pos, `the description of agent "`+a.Name+`"`, trap)
		}
		fields := schema.Apply(append(agentfile.Identity(a.Name, description), tools.Field(a)...), a, &out.Problems)
		out.Files = append(out.Files, agentfile.Markdown(agentPath(a.Name), fields, a.SystemPrompt()))
		out.Deliver(a, generators.Inlined, agentPath(a.Name), "the Gemini CLI preloads no skills")
	}
	return out
}
