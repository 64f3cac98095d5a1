package claude

import (
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/handoff"
)

// options are the target's settings.
type options struct {
	python, typescript string // The paths of the SDK modules, or "".
	inline, hooks      bool
}

func (g Generator) options(given generators.Options) options {
	given = g.Target().WithDefaults(given)
	return options{
		python:     given.String("python"),
		typescript: given.String("typescript"),
		inline:     given.Bool("inline"),
		hooks:      given.Bool("hooks"),
	}
}

// Generate implements [generators.Generator].
func (g Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	opts := g.options(given)
	var out generators.Output
	sections := agentfile.Sections(plan)
	routes := route(sections, opts.inline)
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
	out.Files = append(out.Files, sdkModules(definitions, opts, &out.Problems)...)
	if opts.hooks {
		out.Files = append(out.Files, hookFile(plan))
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
