package golang

import "github.com/dave/jennifer/jen"

// declareVerify writes the twin of handoff.Verify.
func declareVerify(f *jen.File) {
	id := jen.Id
	fault := func(kind, section string) jen.Code {
		return id("faults").Op("=").Append(id("faults"), str(kind+" ").Op("+").Id(section))
	}
	f.Line().Comment("Verify returns an error unless reply echoes exactly the agent's receipts.")
	f.Func().Params(id("a").Id("Agent")).Id("Verify").Params(id("reply").String()).Error().Block(
		jen.If(jen.Len(id("a").Dot("receipts")).Op("==").Lit(0)).Block(jen.Return(jen.Nil())),
		jen.Var().List(id("faults"), id("unexpected")).Index().String(),
		id("echoed").Op(":=").Id("lastEcho").Call(id("reply")),
		jen.If(jen.Len(id("echoed")).Op("==").Lit(0)).Block(
			id("faults").Op("=").Append(id("faults"), str("no echo of receipts")),
		),
		jen.For(jen.List(id("_"), id("receipt")).Op(":=").Range().Id("a").Dot("receipts")).Block(
			jen.List(id("section"), id("hash"), id("_")).Op(":=").Qual("strings", "Cut").Call(id("receipt"), str("@")),
			id("key").Op(":=").Qual("strings", "TrimLeft").Call(id("section"), str("._/-")),
			jen.If(id("hashes").Op(":=").Id("echoed").Index(id("key")), id("hashes").Op("==").Nil()).Block(
				fault("missing", "section"),
			).Else().If(jen.Len(id("hashes")).Op(">").Lit(1).Op("||").Op("!").Id("hashes").Index(id("hash"))).Block(
				fault("stale", "section"),
			),
			jen.Delete(id("echoed"), id("key")),
		),
		jen.For(id("section").Op(":=").Range().Id("echoed")).Block(
			id("unexpected").Op("=").Append(id("unexpected"), str("unexpected ").Op("+").Id("section")),
		),
		jen.Qual("sort", "Strings").Call(id("unexpected")),
		jen.If(id("faults").Op("=").Append(id("faults"), id("unexpected").Op("...")), jen.Len(id("faults")).Op(">").Lit(0)).Block(
			jen.Return(jen.Qual("fmt", "Errorf").Call(
				str("skillgen: handoff failed for agent %q: %s"), id("a").Dot("Name"), jen.Qual("strings", "Join").Call(id("faults"), str("; ")))),
		),
		jen.Return(jen.Nil()),
	)
	declareLastEcho(f)
}

func declareLastEcho(f *jen.File) {
	id := jen.Id
	hashes := func() *jen.Statement { return jen.Map(jen.String()).Bool() }
	echo := func() *jen.Statement { return jen.Map(jen.String()).Add(hashes()) }
	next := func() *jen.Statement { return id("receiptPattern").Dot("FindStringSubmatch").Call(id("rest")) }
	section := func() *jen.Statement { return id("run").Index(id("m").Index(jen.Lit(2))) }

	pattern := func(name, regexp string) jen.Code {
		return id(name).Op("=").Qual("regexp", "MustCompile").Call(id("`" + regexp + "`"))
	}
	f.Line().Var().Defs(
		pattern("markerPattern", `skills_echo(?:[a-z0-9._/-]*skills_echo)?`),
		pattern("receiptPattern", `^([^\pL\pN]*([a-z0-9][a-z0-9._/-]*)@([0-9a-f]{8}))(?:[^a-z0-9]|$)`),
	)
	f.Line().Comment("lastEcho returns the hashes, by section, in the last run of receipts after the marker.")
	f.Func().Id("lastEcho").Params(id("reply").String()).Params(id("last").Add(echo())).Block(
		id("unescape").Op(":=").Qual("strings", "NewReplacer").Call(str(`\n`), str(" "), str(`\r`), str(" "), str(`\t`), str(" "), str(`\`), str("")),
		id("rest").Op(":=").Id("unescape").Dot("Replace").Call(jen.Qual("strings", "ToLower").Call(id("reply"))),
		jen.For().Block(
			id("marker").Op(":=").Id("markerPattern").Dot("FindStringIndex").Call(id("rest")),
			jen.If(id("marker").Op("==").Nil()).Block(jen.Return(id("last"))),
			id("rest").Op("=").Id("rest").Index(id("marker").Index(jen.Lit(1)).Op(":")),
			id("run").Op(":=").Add(echo()).Values(),
			jen.For(id("m").Op(":=").Add(next()), id("m").Op("!=").Nil(), id("m").Op("=").Add(next())).Block(
				jen.If(section().Op("==").Nil()).Block(section().Op("=").Add(hashes()).Values()),
				section().Index(id("m").Index(jen.Lit(3))).Op("=").True(),
				jen.List(id("last"), id("rest")).Op("=").List(id("run"), id("rest").Index(jen.Len(id("m").Index(jen.Lit(1))).Op(":"))),
			),
		),
	)
}
