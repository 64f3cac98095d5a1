package config

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/skillgen/skillgen/generators"
)

type schema = map[string]any

// Schema returns a JSON Schema of skillgen.yaml, for editors. It describes the
// usual spellings; the parser also forgives other letter case and "yes".
func Schema(targets []generators.Target) map[string]any {
	var names []string
	byTarget, agent, models := schema{}, selectionSchema(), schema{}
	forbidden := schema{}
	for _, field := range ownFields {
		forbidden[field] = false
	}
	for _, target := range targets {
		names = append(names, target.Name)
		models[target.Name] = listSchema("The model that "+target.Name+" uses for it.", stringSchema("A model."), 1)
		output := objectSchema(target.Summary, optionSchemas(target))
		byTarget[target.Name] = schema{"description": target.Summary, "anyOf": []any{
			output, schema{"type": []string{"boolean", "null"}}, schema{"type": "array", "items": output, "minItems": 1},
		}}
		agent[target.Name] = schema{"type": "object", "description": "Further fields for " + target.Name + ", passed through.", "properties": forbidden}
	}
	budget := schema{"type": "integer", "minimum": 1, "description": "The most estimated tokens that an agent's prompt may have."}
	inherit := schema{"type": "boolean", "description": "Whether an agent gets the project's instructions. Left out: an adopted agent does, on clients."}
	allow := listSchema("The codes of the warnings to accept.", schema{"enum": WarningCodes(targets)}, 0)
	maps.Copy(agent, schema{
		"allow":       allow,
		"description": stringSchema("What the agent is for. A parent picks its sub-agent by it."),
		"prompt":      schema{"type": "string", "description": "The agent's own instructions."},
		"prompt_file": stringSchema("A file that holds the prompt."),
		"tools":       listSchema("The kinds of tool it may use. Left out: all.", schema{"enum": tools}, 0),
		"echo":        schema{"enum": []any{echoes[0], echoes[1], echoes[2], false}, "description": "How it repeats its receipts."},
		"targets":     listSchema("The targets that get this agent. Left out: all.", schema{"enum": names}, 1),
		"budget":      budget,
		"inherit":     inherit,
	})
	agentSchema := objectSchema("A sub-agent.", agent)
	agentSchema["not"] = schema{"required": []string{"prompt", "prompt_file"}}

	root := objectSchema("The configuration of skillgen.", schema{
		"version": schema{"const": Version},
		"sources": listSchema("Tessl projects, tiles, plugins or folders of skills. Globs are allowed.", stringSchema("A folder."), 1),
		"adopt":   listSchema("Hand-written agent files, or folders of them.", stringSchema("A path, or \"!PATH\" to leave one out."), 1),
		"bundle":  stringSchema("A folder for copies of the pieces and their files."),
		"allow":   allow,
		"always":  objectSchema("What every agent gets.", selectionSchema()),
		"agents": schema{
			"type": "object", "description": "The sub-agents, by name. Left out: one for each tile.", "maxProperties": MaxAgents,
			"propertyNames":        schema{"pattern": fmt.Sprintf("^[a-z][a-z0-9-]{0,%d}$", maxName-1)},
			"additionalProperties": agentSchema,
		},
		"targets": schema{"description": "The platforms to generate for.", "anyOf": []any{
			with(objectSchema("Targets and their options.", byTarget), "minProperties", 1),
			listSchema("Targets with their defaults.", schema{"enum": names}, 1),
		}},
		"models": schema{
			"type": "object", "description": "For each model that an adopted agent names, the model to use on each target.",
			"additionalProperties": objectSchema("Targets and their models.", models),
		},
		"budget":       budget,
		"inherit":      inherit,
		"hook_command": stringSchema("How hooks and prompts call skillgen."),
	})
	// Without `adopt`, a description can come only from an agent's one tile.
	described := schema{"anyOf": []any{schema{"required": []string{"description"}}, schema{"required": []string{"tiles"}}}}
	root["if"] = schema{"required": []string{"adopt"}}
	root["else"] = schema{"properties": schema{"agents": schema{"additionalProperties": described}}}
	root["title"] = Files[0]
	return with(root, "$schema", "http://json-schema.org/draft-07/schema#")
}

// ValidTargetName reports whether a target can have that name, which is also a
// key on an agent.
func ValidTargetName(name string) bool {
	top := Schema(nil)["properties"].(schema)
	agent := top["agents"].(schema)["additionalProperties"].(schema)["properties"].(schema)
	delete(top, "models") // A target could have that name before the key came, and the two never meet.
	return ValidName(name) && top[name] == nil && agent[name] == nil
}

func optionSchemas(target generators.Target) schema {
	all := schema{"agents": listSchema("The agents that this output holds. Left out: all.", stringSchema("An agent."), 0)}
	for _, option := range target.Options {
		s := stringSchema(option.Help)
		if _, isBool := option.Default.(bool); isBool {
			s = schema{"type": "boolean", "description": option.Help}
		}
		if _, isList := option.Default.([]string); isList {
			s = listSchema(option.Help, stringSchema("A name."), 0)
		} else if option.Default != "" {
			s["default"] = option.Default
		}
		if option.Ext != nil {
			s["pattern"] = "(" + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(option.Ext, " ")), " ", "|") + ")$"
		}
		all[option.Name] = s
	}
	return all
}

func selectionSchema() schema {
	names := func(help string) schema { return listSchema(help, stringSchema("A name."), 0) }
	return schema{
		"tiles":     names("Tiles whose rules and skills are all included."),
		"rules":     names("Single rules, TILE/* for all of a tile's, or a path that starts with ./"),
		"skills":    names("Single skills, TILE/* for all of a tile's, or a path that starts with ./"),
		"on_demand": names("Skills to list for the agent to read when one applies, or TILE/* for all of a tile's."),
		"exclude": objectSchema("Pieces to leave out.", schema{
			"rules":  names("Rules to leave out."),
			"skills": names("Skills to leave out."),
		}),
	}
}

func objectSchema(help string, properties schema) schema {
	return schema{
		"type": "object", "description": help, "properties": properties,
		"patternProperties": schema{"^x-": true}, "additionalProperties": false,
	}
}

func stringSchema(help string) schema {
	return schema{"type": "string", "minLength": 1, "description": help}
}

func listSchema(help string, item schema, least int) schema {
	return schema{"description": help, "anyOf": []any{item, schema{"type": "array", "items": item, "minItems": least}}}
}

func with(s schema, key string, value any) schema {
	s[key] = value
	return s
}
