// Package koog generates one Kotlin file for Koog, or for any JVM framework. It
// needs only the standard library.
//
// By default the file holds paths, and reads the installed tiles on first use.
// With the option "embed" it holds their text.
package koog

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/handoff"
)

const defaultPackage = "handoff"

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
		},
		Places: []generators.Place{{Pattern: defaultOut(defaultPackage)}},
	}
}

func defaultOut(pkg string) string {
	return "src/main/kotlin/" + strings.ReplaceAll(pkg, ".", "/") + "/SkillHandoff.kt"
}

func checkPackage(name string) error {
	for i, part := range strings.Split(name, ".") {
		word := strings.TrimFunc(part, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }) == ""
		if !word || strings.Trim(part, "_") == "" || unicode.IsDigit([]rune(part)[0]) || i == 0 && (part == "kotlin" || part == "java") {
			return errors.New("join identifiers with dots, such as com.example.agents, outside kotlin and java")
		}
	}
	return nil
}

var keywords = strings.Fields(`as break class continue do else false for fun if in interface is null object
	package return super this throw true try typealias typeof val var when while`)

// packageClause puts backticks around the parts that are keywords.
func packageClause(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if slices.Contains(keywords, part) {
			parts[i] = "`" + part + "`"
		}
	}
	return strings.Join(parts, ".")
}

var render = code.Template("koog/SkillHandoff.kt.tmpl", "koog/plan.kt.tmpl", "koog/runtime.kt.tmpl", "koog/reader.kt.tmpl")

// Generate implements [generators.Generator].
func (Generator) Generate(plan *handoff.Plan, options generators.Options) generators.Output {
	var out generators.Output
	path := cmp.Or(options.String("out"), defaultOut(options.String("package")))
	route, why := generators.RunTime, "read on first use, so an edit needs no rebuild"
	if options.Bool("embed") {
		route, why = generators.Embedded, "embed is set"
	}
	for _, a := range plan.Agents {
		agentfile.Schema{Target: "koog"}.Apply(nil, a, &out.Problems)
		out.Deliver(a, route, path, why)
	}
	m := newModel(plan, packageClause(options.String("package")), options.Bool("embed"), &out.Problems)
	out.Files = []generators.File{{Path: path, Content: handoff.Text{render(m)}}}
	return out
}
