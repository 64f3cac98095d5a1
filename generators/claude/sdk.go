package claude

import (
	"slices"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

var (
	python     = code.Template("claude/agents.py.tmpl")
	typescript = code.Template("claude/agents.ts.tmpl")
)

// sdkModules returns the modules of AgentDefinitions that the options ask for.
func sdkModules(definitions []definition, opts options, _ *generators.Problems) (files []generators.File) {
	if opts.python != "" {
		files = append(files, generators.File{Path: opts.python, Content: handoff.Text{python(definitions)}})
	}
	if opts.typescript != "" {
		files = append(files, generators.File{Path: opts.typescript, Content: handoff.Text{typescript(definitions)}})
	}
	return files
}

// fileOnly are the known fields that the SDKs lack.
var fileOnly = []string{"hooks", "isolation", "color"}

// SDKFields returns the fields that AgentDefinition has in both SDKs.
func (d definition) SDKFields() []handoff.Field {
	return slices.DeleteFunc(slices.Clone(d.fields), func(f handoff.Field) bool {
		_, known := schema.Types[f.Key]
		return f.Key != "skills" && (!known || slices.Contains(fileOnly, f.Key))
	})
}
