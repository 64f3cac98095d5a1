package koog

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
)

const (
	defaultPackage = "handoff"
	defaultFile    = "SkillHandoff.kt"
)

// options are the settings of one output.
type options struct {
	Package  string
	Out      string
	Embed    bool
	Files    bool
	Internal bool
	Tiles    []string // Nil means every tile of the plan.
}

func readOptions(given generators.Options) options {
	pkg := cmp.Or(given.String("package"), defaultPackage)
	return options{
		Package:  pkg,
		Out:      cmp.Or(given.String("out"), defaultOut(pkg)),
		Embed:    given.Bool("embed"),
		Files:    given.Bool("files"),
		Internal: given.Bool("internal"),
		Tiles:    given.List("tiles"),
	}
}

// Visibility returns the modifier of the API's top-level declarations.
func (o options) Visibility() string {
	if o.Internal {
		return "internal"
	}
	return "public"
}

func defaultOut(pkg string) string {
	return "src/main/kotlin/" + strings.ReplaceAll(pkg, ".", "/") + "/" + defaultFile
}

func checkPackage(name string) error {
	const identifier = `(\pL|_+[\pL\p{Nd}])[\pL\p{Nd}_]*`
	wellFormed := regexp.MustCompile(`^` + identifier + `(\.` + identifier + `)*$`).MatchString(name)
	first, _, _ := strings.Cut(name, ".")
	if !wellFormed || first == "kotlin" || first == "java" {
		return errors.New("join identifiers with dots, such as com.example.agents, outside kotlin and java")
	}
	return nil
}

var keywords = strings.Fields(`as break class continue do else false for fun if in interface is null object
	package return super this throw true try typealias typeof val var when while`)

// PackageClause returns the package with backticks around the parts that are keywords.
func (o options) PackageClause() string {
	parts := strings.Split(o.Package, ".")
	for i, part := range parts {
		if slices.Contains(keywords, part) {
			parts[i] = "`" + part + "`"
		}
	}
	return strings.Join(parts, ".")
}
