// Package generators is what you implement to give skillgen a platform of your own.
//
// A platform is a [Generator], which has two methods. Target returns a [Target]: the
// platform's name in skillgen.yaml, and an [Option] for each of its settings. Generate
// takes a [handoff.Plan], which has every agent with the text of its rules and
// skills, and the [Options] that the user chose. It returns an [Output]: each [File]
// to write, and any [Problems]. With [Output.Deliver] it tells `skillgen explain` how
// the text reaches an agent, such as [Inlined] in its prompt.
//
// That is all that most platforms need.
//
// # Example
//
// This program is the whole of skillgen with one more target, which writes each
// agent's prompt to a Markdown file:
//
//	type prompts struct{}
//
//	func (prompts) Target() generators.Target {
//		return generators.Target{
//			Name:    "prompts",
//			Summary: "A prompt file for each agent",
//			Options: []generators.Option{{Name: "dir", Default: "prompts", Help: "The folder to write to."}},
//		}
//	}
//
//	func (p prompts) Generate(plan *handoff.Plan, options generators.Options) (out generators.Output) {
//		dir := p.Target().WithDefaults(options).String("dir")
//		for _, a := range plan.Agents {
//			name := path.Join(dir, a.Name+".md")
//			out.Files = append(out.Files, agentfile.Markdown(name, agentfile.Identity(a.Name, a.Description), a.SystemPrompt()))
//			out.Deliver(a, generators.Inlined, name, "the file is the whole prompt")
//		}
//		return out
//	}
//
//	func main() { skillgen.Main(prompts{}) }
//
// With `targets: {prompts: {dir: out}}` in skillgen.yaml, it writes out/NAME.md for
// each agent. Drift checks, the removal of stale files, help and the schema need no
// further code.
//
// # What a generator promises
//
//   - It never reads the disk, so the same plan always gives the same bytes.
//   - Each rule and skill arrives whole and unchanged. Where the platform's client
//     would cut or alter one, the generator takes another [Route], or adds an error
//     to its problems. After an error, no file is written.
//   - Each file has a [Header], unless its [Kind] says otherwise.
//
// Package [github.com/skillgen/skillgen/generators/agentfile] writes Markdown
// with front matter and that header, and package
// [github.com/skillgen/skillgen/generators/quote] writes string literals. The
// other packages below this one are the built-in platforms.
//
// # Optional interfaces
//
// The other names in this package can wait until you need one of these. Each is an
// interface that a generator may also implement, with the types that it uses.
//
//   - [Detector] suggests settings to `skillgen init`.
//   - [Reader] reads the platform's hand-written agents, for `adopt`.
//   - [Auditor] says what the client does with those, for `skillgen audit`.
//   - [Roster] finds a user's agent that would run in place of a generated one.
//   - [Driver] runs the real client against a mock model, for `skillgen prove`.
//   - [HookHandler] answers the client's hook events, for `skillgen hook`.
//   - [Merger] tells skillgen's entries from the user's in a shared JSON file.
package generators
