// Package code helps the generators that write program text: it gathers what a
// module holds, renders templates, makes identifiers and finds dependencies.
package code

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"text/template"
	"unicode"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/agentfile"
	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/words"
	"github.com/skillgen/skillgen/templates"
)

var funcs = template.FuncMap{
	"header":  generators.Header,
	"origin":  Origin,
	"json":    quote.JSON,
	"kotlin":  quote.Kotlin,
	"python":  quote.Python,
	"ts":      quote.TypeScript,
	"pyValue": quote.PythonSyntax.Value,
	"tsValue": quote.TypeScriptSyntax.Value,
	"upper":   upperSnake,
	"lines":   func(s string) []string { return strings.Split(s, "\n") },
	"linesLF": func(s string) []string { return strings.SplitAfter(s, "\n") },
}

// Template returns a function that renders the first of the named templates,
// which may call the others. They are parsed on first use. They are part of
// skillgen, so a fault in one is a bug, and panics.
func Template(names ...string) func(data any) string {
	parsed := sync.OnceValue(func() *template.Template {
		return template.Must(template.New(path.Base(names[0])).Funcs(funcs).ParseFS(templates.FS, names...))
	})
	return func(data any) string {
		var b strings.Builder
		if err := parsed().Execute(&b, data); err != nil {
			panic(err)
		}
		return b.String()
	}
}

// Origin is [agentfile.Origin] as the text of a line comment in any language.
func Origin(a *handoff.Agent) string {
	return strings.TrimSpace(strings.TrimPrefix(agentfile.Origin(a), "#"))
}

// Camel returns the ASCII letters and digits of name, with each word capitalised.
func Camel(name string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(strings.ReplaceAll(words.Slug(name), "-", " ")) {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}

// upperSnake turns sectionAcmeKit into SECTION_ACME_KIT.
func upperSnake(camel string) string {
	var b strings.Builder
	for _, r := range camel {
		if unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToUpper(r))
	}
	return b.String()
}

// Names hands out private identifiers. They stay short and differ in more than
// letter case, because a JVM class is a file.
type Names map[string]bool

// New returns an unused identifier made of prefix and name.
func (taken Names) New(prefix, name string) string {
	const longest = 80
	first := prefix + Camel(name)
	first = first[:min(len(first), longest)]
	id := first
	for n := 2; taken[strings.ToLower(id)]; n++ {
		id = fmt.Sprint(first, n)
	}
	taken[strings.ToLower(id)] = true
	return id
}
