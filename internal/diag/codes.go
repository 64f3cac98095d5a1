package diag

// Errors.
var (
	Budget         = Core.Add(Error, "budget", "A prompt is over its budget.")
	BundleCopy     = Core.Add(Error, "bundle-copy", "A tile is not installed, and a copy of it in the bundle is missing or does not match the lock.")
	Client         = Core.Add(Error, "client", "`prove` cannot run a client.")
	Config         = Core.Add(Error, "config", "`skillgen.yaml` has a wrong key or value.")
	Conflict       = Core.Add(Error, "conflict", "An input has the markers of a git merge conflict.")
	Encoding       = Core.Add(Error, "encoding", "An input is not UTF-8, nor UTF-16 with a byte order mark.")
	File           = Core.Add(Error, "file", "A file cannot be read or written.")
	Limit          = Core.Add(Error, "limit", "An input is past one of the [limits](files.md#limits).")
	LinkLeavesTile = Core.Add(Error, "link-leaves-tile", "A symbolic link among a piece's files leads out of its tile.")
	Lock           = Core.Add(Error, "lock", "`skillgen.lock` cannot be used.")
	Name           = Core.Add(Error, "name", "A name stands for nothing, or for several things.")
	Ownership      = Core.Add(Error, "ownership", "An output was edited by hand, or is not skillgen's.")
	Placeholder    = Core.Add(Error, "placeholder", "A file stands in for a symbolic link, or for a file in Git LFS.")
	Source         = Core.Add(Error, "source", "A tile, a manifest, a piece or an adopted file is missing or broken.")
	StaleInstall   = Core.Add(Error, "stale-install", "An installed tile is older than the one that the outputs came from.")
	Usage          = Core.Add(Error, "usage", "The command line is wrong.")
)

// What check, verify and prove find.
var (
	Drift = Core.Add(Finding, "drift", "`check` found a file that is not as it should be.")
	Echo  = Core.Add(Finding, "echo", "`verify` found a wrong echo.")
	Proof = Core.Add(Finding, "proof", "`prove` found something that did not reach its sub-agent.")
)

// Warnings.
var (
	DanglingLink = Core.Add(Warning, "dangling-link", "A symbolic link leads nowhere.")
	EmptyFolder  = Core.Add(Warning, "empty-folder", "A folder that a manifest or `adopt` names holds nothing to use.")
	EmptyPiece   = Core.Add(Warning, "empty-piece", "A rule or skill has no text, and is left out.")
	FileLeftOut  = Core.Add(Warning, "file-left-out", "A piece points at a file that cannot be one of its files.")
	FrontMatter  = Core.Add(Warning, "front-matter", "A line in the front matter is not a field, and may be text that would be lost.")
	Generator    = Core.Add(Warning, "generator",
		"A platform gave a warning with no code of its own. It may also be an error.")
	GitIgnored = Core.Add(Warning, "git-ignored",
		"Git ignores a new output, so a fresh clone would lack it; or a skill on demand, which a client then cannot read.")
	GitIndex = Core.Add(Warning, "git-index",
		"Git would commit an output with the wrong executable bit, or under its old letter case. The remedy "+
			"is a git command.")
	InstallPath        = Core.Add(Warning, "install-path", "A piece names a path in the Tessl folder that its tile is not installed in.")
	LeftOut            = Core.Add(Warning, "left-out", "`init` leaves something out of its draft.")
	LinkedInstructions = Core.Add(Warning, "linked-instructions",
		"An instructions file is a link to another tool's, so skillgen does not add to it.")
	NoClient     = Core.Add(Warning, "no-client", "`prove` does not find a client.")
	NoTarget     = Core.Add(Warning, "no-target", "An agent gets no file on any platform.")
	NoTiles      = Core.Add(Warning, "no-tiles", "`init` finds no tile, skill or agent.")
	NotChecked   = Core.Add(Warning, "not-checked", "A hook or `audit` could not check something.")
	OriginalOnly = Core.Add(Warning, "original-only",
		"What the configuration adds to an [adopted agent](adopt.md) does not reach that file's own platform: hooks are off, or cannot carry it.")
	OwnHeader    = Core.Add(Warning, "own-header", "A source file has skillgen's header, and is left out.")
	PromptFields = Core.Add(Warning, "prompt-fields", "The front matter of a `prompt_file` is left out.")
	RenamedAgent = Core.Add(Warning, "renamed-agent", "A hand-written file names an adopted agent that has another name on its platform.")
	Repeated     = Core.Add(Warning, "repeated", "`prove` sees a piece arrive twice.")
	HooksOff     = Core.Add(Warning, "hooks-off", "`disableAllHooks` keeps a client from running skillgen's hooks.")
	StrictJSON   = Core.Add(Warning, "strict-json",
		"A client's settings have a comment, a trailing comma or an error, so it ignores all of them, hooks too.")
	UnknownField   = Core.Add(Warning, "unknown-field", "A passed-through field looks like a misspelt one.")
	UnknownInclude = Core.Add(Warning, "unknown-include", "`include` in `tessl.json` names a skill that the tile lacks.")
	UnreadRules    = Core.Add(Warning, "unread-rules", "Markdown files in a subfolder of a tile's rules are not read.")
	Untranslated   = Core.Add(Warning, "untranslated", "A target's copy of an adopted agent goes without a tool, a limit or an unknown field of the original.")
	UnusedExclude  = Core.Add(Warning, "unused-exclude", "`exclude` names a piece that was never selected, or `!PATH` under `adopt` leaves nothing out.")
	UnusedTile     = Core.Add(Warning, "unused-tile", "A tile that no agent uses is broken or missing.")
	WindowsName    = Core.Add(Warning, "windows-name",
		"An output has a name that Windows cannot hold, such as `con.md` or one with a colon.")
)

// The warnings that only audit gives.
var (
	Altered      = Core.Add(Advice, "altered", "With `--prove`: the client changed a skill in a way for which audit has no rule.")
	IgnoredFile  = Core.Add(Advice, "ignored-file", "Git ignores a skill, or a file that it names, so a clone lacks it.")
	IgnoredLimit = Core.Declare(Code{Name: "ignored-limit", Class: Advice, Unlimited: true,
		Meaning: "The file limits the agent's tools in a way that the client ignores, such as `allowed-tools`."})
	NotLoaded = Core.Add(Advice, "not-loaded",
		"No client loads these files as agents: they have no front matter, or are in `.github/chatmodes`.")
	MissingFile = Core.Add(Advice, "missing-file", "A rule or skill links to a file that does not exist.")
	MissingTool = Core.Add(Advice, "missing-tool",
		"A skill needs a tool that the agent lacks.")
	NotEmbedded = Core.Add(Advice, "not-embedded", "A skill is compiled into a program, but the files that it names are not.")
	Reference   = Core.Add(Advice, "reference",
		"The prompt has `#file:`, `@path` or a link where it needs the file's text. No client follows those in a prompt.")
	UnlistedSkill = Core.Add(Advice, "unlisted-skill",
		"The agent is told to use a skill that it neither lists nor can call.")
)

// The families. A platform that runs their checks names them in its call of [Platform].
var (
	CannotRead = Family{"cannot-read", Error, "An agent must read a skill from its file, and has no tool for that on the platform."}
	LongLine   = Family{"long-line", Warning, "A skill on demand has a line that the client's read tool cuts short."}
)
