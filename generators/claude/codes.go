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
		"Claude Code does not load the file: its front matter is misplaced or malformed, `name` or `description` is missing, none "+
			"of its tools exists, it is not UTF-8 or is over 1 MiB, or a manifest or setting excludes it.")
	codePlugin = codes.Add(diag.Loss, "claude-plugin",
		"Claude Code refuses a whole plugin, because of an error in its `plugin.json`.")
	codeSkillClash = codes.Add(diag.Loss, "claude-skill-clash",
		"The agent gets another skill of that name, from Claude Code itself or from an earlier plugin.")
	codeNameClash   = codes.Add(diag.Loss, "claude-name-clash", "Another file has the same `name`, and runs instead.")
	codeSkillCount  = codes.Add(diag.Loss, "claude-skill-count", "The skill comes after the first 32 on the list.")
	codeSkillHidden = codes.Add(diag.Loss, "claude-skill-hidden",
		"The skill has `disable-model-invocation: true`, is turned off by `skillOverrides`, or is a plugin's and has no "+
			"`description`.")
	codeSkillMissing = codes.Declare(diag.Code{Name: "claude-skill-missing", Class: diag.Loss, Absent: true,
		Meaning: "No skill has that name where the client looks."})
	codeSkillNested = codes.Add(diag.Loss, "claude-skill-nested", "The skill is in a subfolder of `.claude/skills`.")
	codeSkillPaths  = codes.Add(diag.Loss, "claude-skill-paths", "The skill has `paths`.")
	codeSkillSize   = codes.Add(diag.Loss, "claude-skill-size", "The skill is over 1,000,000 bytes.")
	codeSkillUnread = codes.Add(diag.Loss, "claude-skill-unread",
		"The client cannot read the skill's file, or the agent's list of skills.")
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
	codeToolName     = codes.Add(diag.Advice, "claude-tool-name", "A tool's name is misspelt or is another client's, so the agent goes without it.")
	codeSkillAltered = codes.Add(diag.Advice, "claude-skill-altered",
		"A preload cuts `$ARGUMENTS` or a named argument out of the skill, or drops the backslash of `\\$1`.")
	codeSkillCommand = codes.Add(diag.Advice, "claude-skill-command",
		"The skill has a `!` command, which runs each time the agent starts.")
)
