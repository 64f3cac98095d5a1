// Package golang generates a Go package without dependencies, which holds each
// agent's prompt and checks its echo.
package golang

import (
	"errors"
	"go/token"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
)

const defaultOut = "internal/handoff/handoff_gen.go"

// Generator is the target "go".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "go",
		Summary: "A Go package, for any framework",
		Options: []generators.Option{
			{Name: "package", Default: "handoff", Check: checkPackage, Help: "The package's name."},
			{Name: "out", Default: defaultOut, Ext: []string{".go"}, Help: "The file to write."},
		},
		Places: []generators.Place{{Pattern: defaultOut}},
	}
}

func checkPackage(name string) error {
	if !token.IsIdentifier(name) || name == "_" {
		return errors.New("use a Go identifier that is no keyword, such as handoff")
	}
	return nil
}

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, options generators.Options) generators.Output {
	var out generators.Output
	path := options.String("out")
	f := jen.NewFile(options.String("package"))
	f.HeaderComment(strings.TrimSuffix(generators.Header("// ", ""), "\n"))
	declareAgent(f)

	private := code.Names{}
	sections := agentfile.Sections(plan)
	sectionVars := map[*handoff.Section]string{}
	for _, s := range sections {
		sectionVars[s] = private.New("section", s.ID)
	}
	names := exportedNames(plan.Agents, &out.Problems)
	f.Comment("Agents lists every agent.")
	f.Var().Id("Agents").Op("=").Index().Id("Agent").Add(each(names, jen.Id))
	for i, a := range plan.Agents {
		agentfile.Schema{Target: "go"}.Apply(nil, a, &out.Problems)
		declareVar(f, names[i], private.New("context", a.Name), a, sectionVars)
		out.Deliver(a, generators.Embedded, path, "the package has no dependencies")
	}
	for _, s := range sections {
		f.Line().Var().Id(sectionVars[s]).Op("=").Add(lines(s.Text().String()))
	}
	declareVerify(f)

	var src strings.Builder
	if err := f.Render(&src); err != nil {
		out.Problems.Errorf(handoff.Pos{File: path}, "cannot format the Go code: %.200v", err).Hint("this is a fault in skillgen; please report it")
	}
	out.Files = []generators.File{{Path: path, Content: handoff.Text{src.String()}}}
	return out
}

// exportedNames refuses a clash instead of numbering it, since a number could
// move to another agent as agents come and go.
func exportedNames(agents []*handoff.Agent, problems *generators.Problems) []string {
	names := make([]string, len(agents))
	owners := map[string]string{}
	for i, a := range agents {
		name := code.Camel(a.Name)
		if name == "Agent" || name == "Agents" {
			name += "Agent"
		}
		if other, taken := owners[name]; taken {
			problems.Errorf(a.Pos, "the agents %q and %q would both be %s in Go", other, a.Name, name).Hint("give one of them another name under `agents`")
		}
		names[i], owners[name] = name, a.Name
	}
	return names
}

func declareAgent(f *jen.File) {
	f.Comment("Agent is a sub-agent and all that it is given.")
	f.Type().Id("Agent").Struct(
		jen.Id("Name").String(),
		jen.Id("Description").String(),
		jen.Id("SystemPrompt").String().Comment("The whole prompt, with the handshake and every section."),
		jen.Id("Context").String().Comment("The sections alone."),
		jen.Id("Skills").Index().String().Comment("The IDs of its skills."),
		jen.Line().Id("receipts").Index().String(),
	)
}

func declareVar(f *jen.File, name, context string, a *handoff.Agent, sectionVars map[*handoff.Section]string) {
	var skills, parts []string
	for _, s := range a.Sections {
		if parts = append(parts, sectionVars[s]); s.Skill {
			skills = append(skills, s.ID)
		}
	}
	field := func(key string, value jen.Code) jen.Code { return jen.Id(key).Op(":").Add(value) }
	f.Line().Commentf("%s is the agent %s.", name, quote.Go(a.Name))
	f.Var().Id(name).Op("=").Id("Agent").Custom(oneALine,
		field("Name", str(a.Name)),
		field("Description", str(a.Description)),
		field("SystemPrompt", lines(a.Preamble()).Op("+").Add(str("\n\n")).Op("+").Id(context)),
		field("Context", jen.Id(context)),
		field("Skills", stringList(skills, str)),
		field("receipts", stringList(a.Receipts(), str)),
	)
	f.Line().Var().Id(context).Op("=").Qual("strings", "Join").Call(stringList(parts, jen.Id), str("\n\n"))
}

// str is a string literal. jen.Lit is safe too, but its escapes vary with the
// Go release.
func str(s string) *jen.Statement { return jen.Id(quote.Go(s)) }

// lines spells a text with one literal a line, which keeps diffs small.
func lines(s string) *jen.Statement {
	return jen.Qual("strings", "Join").Call(stringList(strings.Split(s, "\n"), str), str("\n"))
}

func stringList(items []string, code func(string) *jen.Statement) *jen.Statement {
	return jen.Index().String().Add(each(items, code))
}

func each(items []string, code func(string) *jen.Statement) *jen.Statement {
	return jen.CustomFunc(oneALine, func(g *jen.Group) {
		for _, item := range items {
			g.Add(code(item))
		}
	})
}

var oneALine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
