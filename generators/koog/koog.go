// Package koog generates Kotlin for Koog, or for any JVM framework. It needs
// only the standard library.
//
// By default the Kotlin holds paths, and reads the tiles on first use. With the
// option "embed" it holds their text, and with "files" the pieces' files too.
package koog

import (
	"fmt"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

// Generator is the target "koog".
type Generator struct{}

// Target implements [generators.Generator].
func (Generator) Target() generators.Target {
	return generators.Target{
		Name:    "koog",
		Summary: "Koog, or any Kotlin or Java program",
		Options: []generators.Option{
			{Name: "package", Default: defaultPackage, Check: checkPackage, Help: "The Kotlin package."},
			{Name: "out", Default: "", Ext: []string{".kt"}, Help: "The file to write. Left out: SkillHandoff.kt in the package's folder under src/main/kotlin."},
			{Name: "embed", Default: false, Help: "Compile the text in, for jars, native images and Multiplatform."},
			{Name: "files", Default: false, Files: true, Help: "With embed, also compile in the files of each rule and skill, for readFile."},
			{Name: "internal", Default: false, Help: "Declare the Kotlin internal, which keeps it out of a library's API."},
			{Name: "tiles", Default: []string(nil), Tiles: true, Help: "The tiles that readSkillRules and readSkills can read. Left out: all that the configuration uses."},
		},
		Places: []generators.Place{{Pattern: defaultOut(defaultPackage)}},
	}
}

var (
	renderMain = code.Template("koog/main.kt.tmpl", "koog/*.kt.tmpl")
	renderPart = code.Template("koog/part.kt.tmpl", "koog/*.kt.tmpl")
)

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, given generators.Options) generators.Output {
	var out generators.Output
	opts := readOptions(given)
	route, why := generators.RunTime, "read on first use, so an edit needs no rebuild"
	if opts.Embed {
		route, why = generators.Embedded, "embed is set"
	}
	for _, a := range plan.Agents {
		agentfile.Schema{Target: "koog"}.Apply(nil, a, &out.Problems)
		out.Deliver(a, route, opts.Out, why)
	}

	m := newModel(plan, opts, &out.Problems)
	main, parts := m.data.layOut()
	m.Source = main
	out.Files = []generators.File{{Path: opts.Out, Content: handoff.Text{renderMain(m)}}}
	for i, part := range parts {
		m.Source = part
		path := fmt.Sprintf("%sFiles%d.kt", strings.TrimSuffix(opts.Out, ".kt"), i+1)
		out.Files = append(out.Files, generators.File{Path: path, Content: handoff.Text{renderPart(m)}})
	}
	return out
}
