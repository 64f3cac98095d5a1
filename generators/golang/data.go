package golang

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/generators/quote"
)

// declareData writes the project's own part: its agents, sections and files.
func declareData(f *jen.File, p *code.Program, variables []string) {
	f.Line().Comment("Agents lists every agent.")
	f.Var().Id("Agents").Op("=").Index().Id("Agent").Add(each(variables, jen.Id))
	for i, a := range p.Agents {
		f.Line().Commentf("%s is the agent %s.", variables[i], quote.Go(a.Name))
		if origin := code.Origin(a.Agent); origin != "" {
			f.Comment(origin)
		}
		f.Var().Id(variables[i]).Op("=").Add(agentValue(a, typeName("SkillInfo", variables)))
	}
	for _, s := range p.Sections {
		f.Line().Var().Id(s.Name).Op("=").Add(lines(s.Text))
	}
	f.Line().Const().Id("handoffFileRemedy").Op("=").Add(str(p.Remedy))
	f.Line().Var().Id("handoffFiles").Op("=").Map(jen.String()).Id("handoffFile").Add(each(p.Files, fileEntry))
}

func agentValue(a code.Agent, skillType string) *jen.Statement {
	var skillIDs []string
	for _, skill := range a.Skills {
		skillIDs = append(skillIDs, skill.ID)
	}
	arguments := []jen.Code{lines(a.Prompt)}
	for _, name := range a.SectionNames {
		arguments = append(arguments, jen.Id(name))
	}
	return jen.Id("Agent").Custom(onePerLine,
		field("Name", str(a.Name)),
		field("Description", str(a.Description)),
		field("Handshake", lines(a.Handshake())),
		field("Skills", stringList(skillIDs)),
		field("SkillInfos", jen.Index().Id(skillType).Add(each(a.Skills, skillValue))),
		field("receipts", stringList(a.Receipts())),
		field("files", stringList(a.Paths)),
		field("folders", stringList(a.Folders)),
	).Dot("withPrompt").Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, arguments...)
}

func skillValue(skill code.Skill) *jen.Statement {
	return jen.Custom(onePerLine,
		field("ID", str(skill.ID)),
		field("Description", str(skill.Description)),
		field("Folder", str(skill.Folder)),
	)
}

func fileEntry(file code.File) *jen.Statement {
	fields := []jen.Code{field("parts", stringList(file.Parts))}
	if file.Binary {
		fields = []jen.Code{field("binary", jen.True()), fields[0]}
	}
	return str(file.Path).Op(":").Values(fields...)
}

func field(key string, value jen.Code) jen.Code { return jen.Id(key).Op(":").Add(value) }

// str is a string literal. jen.Lit is safe too, but its escapes vary with the
// Go release.
func str(s string) *jen.Statement { return jen.Id(quote.Go(s)) }

// lines writes a text with one literal for each line, which keeps diffs small.
func lines(s string) *jen.Statement {
	if !strings.Contains(s, "\n") {
		return str(s)
	}
	return jen.Qual("strings", "Join").Call(stringList(strings.Split(s, "\n")), str("\n"))
}

func stringList(items []string) *jen.Statement { return jen.Index().String().Add(each(items, str)) }

func each[T any](items []T, render func(T) *jen.Statement) *jen.Statement {
	return jen.CustomFunc(onePerLine, func(g *jen.Group) {
		for _, item := range items {
			g.Add(render(item))
		}
	})
}

var onePerLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
