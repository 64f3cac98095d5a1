package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/skillgen/skillgen/generators/golang/internal/api"
	"github.com/skillgen/skillgen/internal/echo"
)

// typeName returns the name of one of the API's types. An agent's variable that
// has the name keeps it, and the type gives way.
func typeName(name string, variables []string) string {
	if slices.Contains(variables, name) {
		return name + "_"
	}
	return name
}

// declareAPI writes the type Agent and its methods.
func declareAPI(f *jen.File, variables []string) {
	source := api.Source
	for _, name := range []string{"SkillInfo", "HandoffCheck", "HandoffError"} {
		source = regexp.MustCompile(`\b`+name+`\b`).ReplaceAllString(source, typeName(name, variables))
	}
	f.Add(declarations(source))
}

// declareEcho writes the code that reads an echo.
func declareEcho(f *jen.File) {
	for _, name := range []string{"check.go", "strip.go", "scan.go"} {
		source, err := echo.Source.ReadFile(name)
		if err != nil {
			panic(err)
		}
		f.Add(declarations(string(source)))
	}
}

// declarations returns what follows the imports of a Go file, with each use of
// a package marked so that jennifer imports it. The file is a part of skillgen,
// so a fault in it is a bug, and panics.
func declarations(source string) *jen.Statement {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		panic(err)
	}
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		imports[path.Base(imported)] = imported
	}
	code := &jen.Statement{}
	from := offset(file.Decls[0].End())
	for node := range ast.Preorder(file) {
		use, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if name, ok := use.X.(*ast.Ident); ok && imports[name.Name] != "" {
			code.Op(source[from:offset(use.Pos())]).Qual(imports[name.Name], use.Sel.Name)
			from = offset(use.End())
		}
	}
	return code.Op(source[from:])
}
