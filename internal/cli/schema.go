package cli

import "github.com/skillgen/skillgen/internal/config"

var schemaCommand = command{
	name:    "schema",
	summary: "Print a JSON Schema of skillgen.yaml, for editors",
	about: `To use it, save it and put this line at the top of skillgen.yaml:
  # yaml-language-server: $schema=skillgen.schema.json`,
	examples: []string{"skillgen schema > skillgen.schema.json"},
	run: func(r *run) outcome {
		r.printJSON(config.Schema(r.allTargets()))
		r.format = formatText // It is JSON already, and needs no report around it.
		return outcome{}
	},
}
