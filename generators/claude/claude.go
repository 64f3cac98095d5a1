// Package claude generates for Claude Code and the Claude Agent SDKs: agent
// files, the skills that they preload, AgentDefinition modules, and hooks.
//
// No field preloads rules, so they stand in the agent's prompt. A skill is
// preloaded from a copy under .claude/skills, unless Claude Code would alter,
// execute or skip it there; then it is inlined too.
package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/seal"
)

const (
	settingsPath = ".claude/settings.json"
	// maxAgentFile is the size above which Claude Code drops an agent file.
	maxAgentFile = 1 << 20
)

// Generator is the target "claude".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "claude",
		Summary: "Claude Code and the Claude Agent SDKs",
		Options: []generators.Option{
			{Name: "python", Default: "", Ext: []string{".py"}, Help: "Also write a Python module of AgentDefinitions here."},
			{Name: "typescript", Default: "", Ext: []string{".ts", ".mts", ".cts"}, Help: "Also write a TypeScript module of AgentDefinitions here."},
			{Name: "inline", Default: false, Help: "Put skills in each agent's prompt, and write nothing to .claude/skills."},
			{Name: "hooks", Default: false, Help: "Check each handoff at run time, through .claude/settings.json."},
		},
		Warnings: []string{"claude-fork", "claude-ask-user"},
		Places: []generators.Place{
			{Pattern: agentPath("*")},
			{Pattern: skillPath(skillPrefix + "*")},
			{Pattern: settingsPath, Kind: generators.Merge},
		},
	}
}

func agentPath(name string) string { return ".claude/agents/" + name + ".md" }

var (
	settings   = code.Template("claude/settings.json.tmpl")
	python     = code.Template("claude/agents.py.tmpl")
	typescript = code.Template("claude/agents.ts.tmpl")
)

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, options generators.Options) generators.Output {
	var out generators.Output
	sections := agentfile.Sections(plan)
	routes := route(sections, options.Bool("inline"))
	for _, s := range sections {
		lint(s, &out.Problems)
		if folder := routes[s].folder; folder != "" {
			out.Files = append(out.Files, skillFile(folder, s))
		}
	}
	definitions := make([]definition, len(plan.Agents))
	for i, a := range plan.Agents {
		definitions[i] = define(a, routes, &out)
		file := definitions[i].file(plan)
		// Counted with CRLF line ends, as a checkout on Windows may have it.
		if size := file.Content.Len(); 2*size > maxAgentFile && size+strings.Count(file.Content.String(), "\n") > maxAgentFile {
			out.Problems.Errorf(a.Pos, "agent %q: %s would have %d bytes, and Claude Code drops one that passes %d", a.Name, file.Path, size, maxAgentFile).
				Hint("split the agent, or exclude pieces; `skillgen explain %s` shows their sizes", a.Name)
		}
		out.Files = append(out.Files, file)
	}
	add := func(path string, kind generators.Kind, content string) {
		out.Files = append(out.Files, generators.File{Path: path, Kind: kind, Content: handoff.Text{content}})
	}
	if path := options.String("python"); path != "" {
		add(path, generators.Whole, python(definitions))
	}
	if path := options.String("typescript"); path != "" {
		add(path, generators.Whole, typescript(definitions))
	}
	if options.Bool("hooks") {
		add(settingsPath, generators.Merge, settings(seal.HookCommand(plan.Command, "claude")))
	}
	return out
}

// definition is an agent as both its file and the SDK modules give it.
type definition struct {
	*handoff.Agent
	Body   handoff.Text
	fields []handoff.Field // All but the name and the description.
}

func define(a *handoff.Agent, routes map[*handoff.Section]way, out *generators.Output) definition {
	var (
		inlined []handoff.Text
		skills  = []any{}
		note    handoff.Text
	)
	for _, s := range a.Sections {
		way := routes[s]
		delivery := generators.Delivery{Agent: a, Section: s, Route: generators.Inlined, Path: agentPath(a.Name), Why: way.why}
		if way.folder == "" {
			inlined = append(inlined, s.Text())
		} else {
			delivery.Route, delivery.Path = generators.Preloaded, skillPath(way.folder)
			skills, note = append(skills, way.folder), append(note, "\n- "+s.ID+": `"+delivery.Path+"`")
		}
		out.Deliveries = append(out.Deliveries, delivery)
	}
	if note != nil {
		note = slices.Insert(note, 0, "These sections are preloaded in your first message. If compaction drops one, read its file again:\n")
	}
	fields := schema.Apply(tools.Field(a), a, &out.Problems)
	refuseAskUser(fields, &out.Problems)
	return definition{
		Agent:  a,
		Body:   handoff.Join(handoff.Text{a.Preamble()}, note, handoff.Join(inlined...)),
		fields: append(fields, handoff.Field{Key: "skills", Value: skills}),
	}
}

func (d definition) file(plan *handoff.Plan) generators.File {
	fields := slices.DeleteFunc(slices.Clone(d.fields), func(f handoff.Field) bool { return f.Key == "skills" && len(f.Value.([]any)) == 0 })
	return agentfile.Markdown(agentPath(d.Name), append(agentfile.Identity(d.Name, agentfile.Describe(plan, d.Agent)), fields...), d.Body)
}

// SDKFields returns the fields that AgentDefinition has in both SDKs.
func (d definition) SDKFields() []handoff.Field {
	return slices.DeleteFunc(slices.Clone(d.fields), func(f handoff.Field) bool {
		_, known := schema.Types[f.Key]
		return f.Key != "skills" && (!known || slices.Contains(fileOnly, f.Key))
	})
}
