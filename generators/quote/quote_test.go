package quote_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/generators/quote"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/testkit"
)

// anyText mixes arbitrary text with what means something in one language or another.
var anyText = rapid.Map(rapid.SliceOf(rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
	`"`, `"""`, `'`, `\`, `\u0041`, `\N`, "$", "${a}", "`", "-", "---", "<!--", "-->", "*/", ": ", " #", " ", "\t", "\n", "\r", "\x00", "\x1b", "\x7f",
	"\u0085", "\u00a0", "\u2028", "\u2029", "\ufeff", "\ufffd", "\uffff", "🤖", "null", "No", "1e3", "0x1", "~", "<<", "a",
}))), func(parts []string) string { return strings.Join(parts, "") })

// grammar is what a language allows in a string literal in double quotes.
type grammar struct {
	escapes   string // The characters that may follow a backslash, beside u.
	forbidden string // Those that may not appear as they are.
}

// decode knows only escapes whose meaning is beyond doubt, and refuses the rest.
func (g grammar) decode(literal string) (any, error) {
	rest, opened := strings.CutPrefix(literal, `"`)
	rest, closed := strings.CutSuffix(rest, `"`)
	if !opened || !closed || !utf8.ValidString(rest) {
		return nil, errors.New("no literal")
	}
	var out []rune
	for in := []rune(rest); len(in) > 0; {
		switch {
		case in[0] == '"' || strings.ContainsRune(g.forbidden, in[0]):
			return nil, fmt.Errorf("a bare %q", in[0])
		case in[0] != '\\':
			out, in = append(out, in[0]), in[1:]
		case len(in) >= 6 && in[1] == 'u':
			code, err := strconv.ParseUint(string(in[2:6]), 16, 16)
			if err != nil || !utf8.ValidRune(rune(code)) {
				return nil, fmt.Errorf("the escape %s", string(in[:6]))
			}
			out, in = append(out, rune(code)), in[6:]
		case len(in) >= 2 && strings.ContainsRune(g.escapes, in[1]):
			out, in = append(out, []rune(strings.NewReplacer("n", "\n", "r", "\r", "t", "\t").Replace(string(in[1])))...), in[2:]
		default:
			return nil, errors.New("an unknown escape")
		}
	}
	return string(out), nil
}

func fromYAML(literal string) (any, error) {
	var doc map[string]any
	err := yaml.Unmarshal([]byte("v: "+literal+"\n"), &doc)
	return doc["v"], err
}

func fromTOML(literal string) (any, error) {
	var doc map[string]any
	err := toml.Unmarshal([]byte("v = "+literal+"\n"), &doc)
	return doc["v"], err
}

func fromJSON(literal string) (v any, err error) {
	err = json.Unmarshal([]byte(literal), &v)
	return v, err
}

func TestAnyTextSurvives(t *testing.T) {
	for name, language := range map[string]struct {
		quote  func(string) string
		decode func(string) (any, error)
	}{
		"YAML":       {quote.YAML, fromYAML},
		"TOML":       {quote.TOML, fromTOML},
		"JSON":       {quote.JSON, fromJSON},
		"Go":         {quote.Go, func(s string) (any, error) { return strconv.Unquote(s) }},
		"Kotlin":     {quote.Kotlin, grammar{`nrt"\$`, "\n\r$"}.decode},
		"Python":     {quote.Python, grammar{`nrt"\`, "\n\r\x00"}.decode},
		"TypeScript": {quote.TypeScript, grammar{`nrt"\`, "\n\r\u2028\u2029"}.decode},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			want := anyText.Draw(t, "text")
			literal := language.quote(want)
			// Go refuses a byte order mark and a NUL anywhere in its source.
			if got, err := language.decode(literal); err != nil || got != want || strings.ContainsAny(literal, "\n\r\x00\ufeff") {
				t.Fatalf("%s reads as %q, with the error %v", literal, got, err)
			}
		}))
	}
}

func TestYAMLCannotEndFrontMatter(t *testing.T) {
	testkit.CheckSeeded(t, "1000", func(t *rapid.T) {
		if literal := quote.YAML(anyText.Draw(t, "text")); strings.Contains(literal, "---") || strings.Contains(literal, "<!--") {
			t.Fatal(literal)
		}
	})
}

func TestTOMLLinesCanBeJoined(t *testing.T) {
	testkit.CheckSeeded(t, "1000", func(t *rapid.T) {
		parts, literal := rapid.SliceOf(anyText).Draw(t, "parts"), `"""`+"\n"
		for _, part := range parts {
			literal += quote.TOMLLines(part)
		}
		if got, err := fromTOML(literal + `"""`); err != nil || got != strings.Join(parts, "") {
			t.Fatalf("%s reads as %q, with the error %v", literal, got, err)
		}
	})
}

func TestValuesSurvive(t *testing.T) {
	testkit.CheckSeeded(t, "1000", func(t *rapid.T) {
		key, s, x := anyText.Draw(t, "key"), anyText.Draw(t, "text"), rapid.Float64Range(-1e30, 1e30).Draw(t, "number")
		value, want := []handoff.Field{{Key: key, Value: []any{s, true, x}}}, map[string]any{key: []any{s, true, x}}
		for _, language := range []struct {
			syntax quote.Syntax
			decode func(string) (any, error)
		}{{quote.YAMLSyntax, fromYAML}, {quote.TOMLSyntax, fromTOML}, {quote.TypeScriptSyntax, fromJSON}} {
			literal := language.syntax.Value(value)
			if got, err := language.decode(literal); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s reads as %#v, with the error %v", literal, got, err)
			}
		}
	})
}
