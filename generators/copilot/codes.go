package copilot

import "github.com/skillgen/skillgen/internal/diag"

var codes = diag.Platform("copilot", diag.CannotRead)

// Errors.
var (
	codeOriginal = codes.Add(diag.Error, "copilot-original",
		"Copilot would run an adopted original in place of the generated file.")
	codePlaceholder = codes.Add(diag.Error, "copilot-placeholder",
		"A text has a placeholder that the client would replace, and no other route avoids that.")
)

// The losses that audit finds.
var (
	codeDropped = codes.Add(diag.Loss, "copilot-dropped",
		"Copilot does not load the file. It is stricter than Claude Code, and refuses `skills: a, b` or an unquoted `: `. Or nobody "+
			"may start the agent, or its plugin has its agents elsewhere.")
	codeSkillClash = codes.Add(diag.Loss, "copilot-skill-clash", "Two plugins have a skill of that name, so the agent gets neither.")
	codeNameClash  = codes.Add(diag.Loss, "copilot-name-clash",
		"Another file, or one of Copilot's own agents, runs under that name.")
	codeSkillInvalid = codes.Add(diag.Loss, "copilot-skill-invalid",
		"The skill's front matter is missing or malformed, or its description is over 1,024 characters.")
	codeSkillMissing = codes.Declare(diag.Code{Name: "copilot-skill-missing", Class: diag.Loss, Absent: true,
		Meaning: "No skill has that name. Copilot goes by the `name` in a skill's front matter, not by its folder."})
)

// Warnings.
var (
	codeByReference = codes.Add(diag.Warning, "copilot-by-reference",
		"An `always` rule cannot go into Copilot's instructions as it is, so they only refer to it.")
	codeFileSize = codes.Add(diag.Warning, "copilot-file-size",
		"An agent's file is over 1 MiB by every route, so the Copilot CLI drops it.")
	codeInstructionsSize = codes.Add(diag.Warning, "copilot-instructions-size",
		"The block in Copilot's instructions may be more than the model can take.")
	codeSize          = codes.Add(diag.Warning, "copilot-size", "An agent's prompt is over Copilot's documented limit of 30,000 characters.")
	codeToolReference = codes.Add(diag.Warning, "copilot-tool-reference", "A piece has a `#tool:` that VS Code rewrites.")
)

// The warnings that only audit gives.
var codeNoInstructions = codes.Add(diag.Advice, "copilot-no-instructions",
	"The agent lacks `include-custom-instructions: true`, so the CLI gives it none of the project's instructions.")
