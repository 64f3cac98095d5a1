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
	byTarget, agent := schema{}, selectionSchema()
	free := schema{}
	for _, field := range ownFields {
		free[field] = false
	}
	for _, target := range targets {
		names = append(names, target.Name)
		byTarget[target.Name] = with(objectSchema(target.Summary, optionSchemas(target)), "type", []string{"object", "boolean", "null"})
		agent[target.Name] = schema{"type": "object", "description": "Further fields for " + target.Name + ", passed through.", "properties": free}
	}
	budget := schema{"type": "integer", "minimum": 1, "description": "The most estimated tokens that an agent's prompt may have."}
	maps.Copy(agent, schema{
		"description": stringSchema("What the agent is for. A parent picks its sub-agent by it."),
		"prompt":      schema{"type": "string", "description": "The agent's own instructions."},
		"prompt_file": stringSchema("A file that holds the prompt."),
		"tools":       listSchema("The kinds of tool it may use. Left out: all.", schema{"enum": tools}, 0),
		"echo":        schema{"enum": []any{echoes[0], echoes[1], echoes[2], false}, "description": "How it repeats its receipts."},
		"targets":     listSchema("The targets that get this agent. Left out: all.", schema{"enum": names}, 1),
		"budget":      budget,
	})
	agentSchema := objectSchema("A sub-agent.", agent)
	agentSchema["required"] = []string{"description"}
	agentSchema["not"] = schema{"required": []string{"prompt", "prompt_file"}}

	root := objectSchema("The configuration of skillgen.", schema{
		"version": schema{"const": Version},
		"sources": listSchema("Tessl projects, tiles, Claude plugins or folders of skills.", stringSchema("A folder."), 1),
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
		"budget":       budget,
		"hook_command": stringSchema("How hooks and prompts call skillgen."),
	})
	root["title"] = Files[0]
	return with(root, "$schema", "http://json-schema.org/draft-07/schema#")
}

func optionSchemas(target generators.Target) schema {
	all := schema{}
	for _, option := range target.Options {
		s := stringSchema(option.Help)
		if _, isBool := option.Default.(bool); isBool {
			s = schema{"type": "boolean", "description": option.Help}
		}
		if option.Default != "" {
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
		"tiles":  names("Tiles to take every rule and skill of."),
		"rules":  names("Single rules, or TILE/* for all of a tile's."),
		"skills": names("Single skills, or TILE/* for all of a tile's."),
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
