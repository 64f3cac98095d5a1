package claude

import "github.com/skillgen/skillgen/internal/diag"

var codes = diag.Platform("claude", diag.CannotRead)

// Errors.
var (
	codeSize = codes.Add(diag.Error, "claude-size", "An agent is more than that platform can hold.")
)

// The losses that audit finds.
var (
	codeDropped = codes.Add(diag.Loss, "claude-dropped",
		"Claude Code does not load the file. Something stands above the front matter, or that cannot be "+
			"parsed; `name` or `description` is missing; `hooks` is malformed; none of its tools exists; the "+
			"file is not UTF-8, or is over 1 MiB; its plugin's manifest leaves it out; or the project's settings deny it.")
	codePlugin = codes.Add(diag.Loss, "claude-plugin",
		"Claude Code refuses a whole plugin: its `plugin.json` is not JSON or has no `name`, a path lacks `./`, "+
			"`agents` names a folder, or a field has the wrong type.")
	codeSkillClash = codes.Add(diag.Loss, "claude-skill-clash",
		"The agent gets another skill of that name: one of Claude Code's own, or that of a plugin which is loaded earlier.")
	codeNameClash   = codes.Add(diag.Loss, "claude-name-clash", "Another file has the same `name`, and runs in its place.")
	codeSkillCount  = codes.Add(diag.Loss, "claude-skill-count", "The skill stands after the first 32 on the list.")
	codeSkillHidden = codes.Add(diag.Loss, "claude-skill-hidden",
		"The skill has `disable-model-invocation: true`, `skillOverrides` in the project's settings turns "+
			"it off, or it is a plugin's and has no `description`.")
	codeSkillMissing = codes.Declare(diag.Code{Name: "claude-skill-missing", Class: diag.Loss, Absent: true,
		Meaning: "No skill has that name where the client looks. The message says if it is elsewhere, is spelt " +
			"`skill.md`, or is a broken link."})
	codeSkillNested = codes.Add(diag.Loss, "claude-skill-nested", "The skill is in a subfolder of `.claude/skills`.")
	codeSkillPaths  = codes.Add(diag.Loss, "claude-skill-paths", "The skill has `paths`.")
	codeSkillSize   = codes.Add(diag.Loss, "claude-skill-size", "The skill is over 1,000,000 bytes.")
	codeSkillUnread = codes.Add(diag.Loss, "claude-skill-unread",
		"The client cannot read the skill's file, or never sees the list, for example because a `---` in "+
			"the description ends the front matter.")
)

// Warnings.
var (
	codeAskUser = codes.Add(diag.Warning, "claude-ask-user",
		"A piece relies on `AskUserQuestion`, which no sub-agent has. In an agent's tools it is an error.")
	codeFork   = codes.Add(diag.Warning, "claude-fork", "A skill has `context: fork`, but a sub-agent gets it as plain instructions.")
	codeMemory = codes.Add(diag.Warning, "claude-memory",
		"`memory` gives the agent tools for reading and writing that its `tools` leaves out.")
)

// The warnings that only audit gives.
var (
	codeFrontMatter = codes.Declare(diag.Code{Name: "claude-front-matter", Class: diag.Advice, Unlimited: true,
		Meaning: "The agent runs, but without some of its fields. If `tools` is among them, it has every tool."})
	codeSkillOrder = codes.Add(diag.Advice, "claude-skill-order",
		"Another plugin has a skill of that name, which the agent gets if that plugin is loaded first.")
	codeToolName     = codes.Add(diag.Advice, "claude-tool-name", "A tool's name is misspelt, so the agent goes without it.")
	codeSkillAltered = codes.Add(diag.Advice, "claude-skill-altered",
		"A preload has no arguments, so `$ARGUMENTS` or a named argument is cut out of the skill, and "+
			"`\\$1` loses its backslash. `${CLAUDE_SKILL_DIR}` and its like are filled in as intended, and are no finding.")
	codeSkillCommand = codes.Add(diag.Advice, "claude-skill-command",
		"The skill has a `!` command, which runs each time the agent starts.")
)
