package claude

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/internal/preload"
	"github.com/skillgen/skillgen/handoff"
)

var (
	python     = code.Template("claude/agents.py.tmpl", "python/echo.py.tmpl")
	typescript = code.Template("claude/agents.ts.tmpl", "typescript/echo.ts.tmpl")
)

// definition is an agent as the SDK modules give it.
type definition struct {
	*handoff.Agent
	fields []handoff.Field // All but the name and the description.
}

// newDefinition has every section in its prompt, since an SDK looks for skills under its
// own cwd and setting sources, and goes on without those that it misses.
//
// Programs read the field "skills", so it still has an entry for each skill that the agent's
// file preloads. That is its ID, which names no skill of the client's: the text comes once.
func newDefinition(a preload.Agent, fields []handoff.Field) definition {
	ids := []any{}
	for _, skill := range a.Skills {
		ids = append(ids, skill.Sections[0].ID)
	}
	return definition{a.Agent, append(fields, handoff.Field{Key: "skills", Value: ids})}
}

// sdkModules returns the modules of AgentDefinitions that the options ask for.
func sdkModules(definitions []definition, opts options) (files []generators.File) {
	if opts.python != "" {
		files = append(files, generators.File{Path: opts.python, Content: handoff.Text{python(definitions)}})
	}
	if opts.typescript != "" {
		files = append(files, generators.File{Path: opts.typescript, Content: handoff.Text{typescript(definitions)}})
	}
	return files
}

// The fields of AgentDefinition in each SDK, beside the description and the prompt.
var (
	pythonFields = []string{
		"tools", "disallowedTools", "model", "skills", "memory", "mcpServers",
		"initialPrompt", "maxTurns", "background", "effort", "permissionMode",
	}
	typeScriptFields = slices.Concat(pythonFields, []string{
		"omitClaudeMd", "autoCompactWindow", "observer", "observerMessage", "criticalSystemReminder_EXPERIMENTAL",
	})
)

// PythonFields returns the agent's fields that the Python SDK has.
func (d definition) PythonFields() []handoff.Field { return d.fieldsAmong(pythonFields) }

// TypeScriptFields returns the agent's fields that the TypeScript SDK has.
func (d definition) TypeScriptFields() []handoff.Field { return d.fieldsAmong(typeScriptFields) }

func (d definition) fieldsAmong(keys []string) []handoff.Field {
	return slices.DeleteFunc(slices.Clone(d.fields), func(f handoff.Field) bool { return !slices.Contains(keys, f.Key) })
}
