// Package limited makes samples for tests: hand-written agents with a known
// limit on their tools, in many spellings.
package limited

import (
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// Agent is a hand-written agent file, built from a known limit on its
// tools. So a test knows what the file means without parsing it.
type Agent struct {
	Copilot bool     // It has Copilot's format, and not Claude Code's.
	May     []string // What its author lets it do, among [Abilities].
	Plain   bool     // Its limit is a list of tools that is spelt correctly, so it must be kept exactly.
	text    string
}

// Text returns the file of an agent with that name.
func (a Agent) Text(name string) string { return strings.ReplaceAll(a.text, "NAME", name) }

// Suffix returns the ending of its file's name.
func (a Agent) Suffix() string {
	if a.Copilot {
		return ".agent.md"
	}
	return ".md"
}

// Abilities are what a tool may do, each under the name of Claude Code's tool for it.
var Abilities = []string{"Read", "Glob", "Grep", "Edit", "Write", "Bash", "WebFetch", "WebSearch", "Agent", "Skill", "TodoWrite", "mcp__db__drop"}

// Servers is a .mcp.json that defines the server of the MCP tool among [Abilities].
const Servers = `{"mcpServers": {"db": {"command": "node", "args": ["db.js"]}}}`

var copilotNames = map[string]string{
	"Read": "read", "Glob": "search/fileSearch", "Grep": "grep", "Edit": "edit/editFiles",
	"Write": "edit/createFile", "Bash": "execute", "WebFetch": "web/fetch", "WebSearch": "web_search",
	"Agent": "agent", "Skill": "skill", "TodoWrite": "todo", "mcp__db__drop": "db/*",
}

// spellings are the correct and the odd ways to write one part of a limit.
type spellings struct{ plain, odd []string }

// In these, KEY is the limit's key, LINE its whole entry, and TEXT the description's.
var (
	keySpellings = spellings{
		[]string{"KEY", `"KEY"`, "'KEY'", "KEY "},
		[]string{"Key", "UPPER", "\u00a0KEY", "KEY\u00a0", "KEY\u200b", "\ufeffKEY", "- KEY", "**KEY**"},
	}
	colonSpellings = spellings{[]string{": ", ":   "}, []string{":", "：", "： ", ":\u00a0", ":\t", " = ", " "}}
	// A list's spelling is its start, what is between its items, and its end.
	listSpellings = spellings{
		[]string{"|, |", "|,|", `"|, |"`, "[|, |]", "['|', '|']", "\n  - |\n  - |", "\n- |\n- |", "[\n  |,\n  |\n  ]", ">\n  |, |", "|, | # Only these."},
		[]string{
			"| |", "|\u00a0|", "|，|", "|; |", "[|, |", "|, |]", `"|, |`, "'|', '|'", "{|, |}", "\n  |: true\n  |: true", "[[|, |]]", "&a |, |",
			"!!str |, |", "\n\t- |\n\t- |", "\n  - |\n - |", "|, | # Not Bash or Write", "[|, |] # Only these.", "|, |\nNever Bash or Write", "|\n  |",
		},
	}
	placeSpellings = spellings{
		[]string{"TEXT\nLINE", "LINE\nTEXT", "TEXT\n\n# Its limit.\nLINE\ncolor: red"},
		[]string{
			"TEXT\nINDENTED", "INDENTED\nTEXT", "TEXT\ncolor: red\nINDENTED", "TEXT\n<<:\nINDENTED", "TEXT\n<<: {LINE}", "TEXT\nbase: &b\nINDENTED\n<<: *b",
			"TEXT\nmetadata:\nINDENTED", "TEXT\n<!--\nLINE\n-->", "TEXT\n<!-- LINE -->", "TEXT\n---\nLINE", "TEXT\n...\nLINE", "TEXT\nnote: a --- b\nLINE",
			"TEXT\nLINE\nWIDE", "TEXT\nWIDE\nLINE", "TEXT\nnote: \"never closed\nLINE", "TEXT\nmodel: inherit LINE", "description: Works. LINE",
			"description: \"Works.\nLINE\n  \"", "TEXT\nLINE\n<<: {WIDE}",
		},
	}
	descriptions = []string{
		"description: Works.",
		"description: Use when: it breaks.",
		"description: |\n  Works with these\n  tools: a saw and some glue.",
		"description: Use it. Examples:\n<example>\nContext: It broke.\nuser: \"Which tools: do you have?\"\n- Tools: Jira, Slack\n</example>",
	}
)

// Agents makes agents whose limits have at most one slip.
func Agents() *rapid.Generator[Agent] {
	return rapid.Custom(func(t *rapid.T) Agent {
		// The first items are drawn most often, unless they are shuffled.
		pick := func(label string, choices ...string) string { return rapid.Permutation(choices).Draw(t, label)[0] }
		slip := pick("slip", "", "key", "colon", "list", "list", "place", "place")
		spell := func(part string, s spellings) string {
			if part == slip {
				return pick(part, s.odd...)
			}
			return pick(part, s.plain...)
		}
		key := pick("limit", "tools", "tools", "copilot", "copilot", "disallowedTools", "disallowedTools", "permissionMode")
		names := rapid.Permutation(Abilities).Draw(t, "names")[:rapid.IntRange(1, 3).Draw(t, "count")]
		agent := Agent{Copilot: key == "copilot", May: slices.Clone(names)}
		wide := key + ": []"
		switch key {
		case "copilot":
			for i, name := range names {
				names[i] = copilotNames[name]
			}
			key, wide = "tools", "tools: ['*']"
		case "tools":
			wide = "tools: '*'"
		case "disallowedTools":
			agent.May = slices.DeleteFunc(slices.Clone(Abilities), func(name string) bool { return slices.Contains(names, name) })
		case "permissionMode":
			agent.May, names, wide = []string{"Read", "Glob", "Grep", "WebFetch", "WebSearch", "Agent", "Skill", "TodoWrite"}, []string{"plan"}, key+": default"
		}
		agent.Plain = slip == "" && key == "tools"

		list := strings.Split(spell("list", listSpellings), "|")
		spelt := strings.NewReplacer("KEY", key, "Key", strings.ToUpper(key[:1])+key[1:], "UPPER", strings.ToUpper(key)).Replace(spell("key", keySpellings))
		line := spelt + spell("colon", colonSpellings) + list[0] + strings.Join(names, list[1]) + list[2]
		front := strings.NewReplacer(
			"TEXT", pick("description", descriptions...), "LINE", line, "INDENTED", "  "+strings.ReplaceAll(line, "\n", "\n  "), "WIDE", wide,
		).Replace(spell("place", placeSpellings))
		agent.text = "---\nname: NAME\n" + front + "\n---\nWork.\n"
		return agent
	})
}
