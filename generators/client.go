package generators

// Driver is a [Generator] whose real client can run against a mock model, for
// `prove` and `audit --prove`. Those commands gain a flag of the target's name,
// so it must not be that of another flag.
//
// The mock speaks Anthropic's Messages API, OpenAI's Chat Completions and
// Responses APIs, and the Gemini API, each at its usual path.
type Driver interface {
	// Client says how to run the platform's program.
	Client() Client
}

// Client is how to have a platform's program delegate to its agents. It runs on
// a copy of the project that holds only what is listed here, so it finds no
// settings, hooks or MCP servers.
type Client struct {
	Title   string // As it is written in a sentence, such as "the Copilot CLI".
	Program string // Its name on PATH, if that is not the target's.
	// Optional says that it is no warning if the program is absent and was not
	// asked for.
	Optional bool

	// Definitions are the folders of agents and skills, from the project root.
	// Their Markdown files are copied, and those with one of Extensions. A link can
	// put such a file in any folder, so Rewrite must keep only what is inert.
	Definitions []string
	Extensions  []string
	// Instructions are Markdown files, or folders of them. They are copied with
	// the plain text files that they import as "@path".
	Instructions []string
	// Disarm are the front-matter keys that would start a program, reach a
	// server, or take an agent out of its parent's sight. The copy renames them.
	Disarm []Key
	// Inert are the front-matter keys that are known to start nothing. If it is set,
	// the copy renames every other top-level key too.
	Inert []string
	// Rewrite, if set, makes a definition safe where renaming a key cannot. It
	// runs first, and returns "" to leave the file out.
	Rewrite func(path, text string) string

	// Launch says how to start the program for one prompt.
	Launch func(Session) Launch
	// SavesCache says that the program fills its cache as it exits. A client is
	// stopped once every agent has answered, but such a one not on its first run.
	SavesCache bool
	// Delegate returns the parent's call that hands a task to an agent.
	Delegate func(agent, task string) Call
	// AtOnce is how many such calls the client takes in one turn. Zero means 4.
	AtOnce int
	// Started is for a client in which that call returns before the agent has
	// run. It reports whether the call's result says that the agent will.
	Started func(result string) bool
	// Report is for a client in which an agent can end only through a tool. It
	// returns that call.
	Report func(text string) Call
	// Read is nil if its agents have no tool for reading a file.
	Read *ReadTool
}

// ReadTool is how an agent opens a file.
type ReadTool struct {
	// Call reads the lines from first to last, counted from 1. The path is absolute.
	Call func(path string, first, last int) Call
	// LineNumber is a regular expression for what it puts before each line, or "".
	LineNumber string
	// IgnoreFiles name the files, beside .gitignore, that keep paths from it.
	IgnoreFiles []string
	// Shells are the tools with which an agent that lacks this one can still read.
	Shells []string
}

// Key is a front-matter key.
type Key struct {
	Name string
	// As is its name in the copy, if that is not to be Name with "x-" before it.
	As string
	// OnlyMap keeps the key where its value is no map. That is for a key whose other
	// values start nothing and make the client drop the file, as a proof must show.
	OnlyMap bool
}

// Call is a model's use of a tool. A tool in a namespace is "namespace.tool".
type Call struct {
	Tool  string
	Input map[string]any
}

// Session is one run of a client. Its paths are absolute.
type Session struct {
	Prompt string
	URL    string // The mock model, with no path.
	Dir    string // The project, in which the program starts.
	Repo   string // The git root at or above Dir.
	Home   string // A new, empty home folder.
	Cache  string // A folder that outlives the session, for what is slow to make.

	// Hooks lets the hooks in Dir run. It is set only for skillgen's own platforms, so
	// another can ignore it.
	Hooks bool
}

// Launch is what a program is started with.
type Launch struct {
	Args []string
	// Env is all of its environment, apart from PATH and the variables that name
	// the home and temporary folders. It keeps the program offline.
	Env []string
	// Home are files to write first, by their path from the home folder.
	Home map[string]string
}
