package jsonc

import (
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/syntax"
)

func parse(t *testing.T, src string) *Doc {
	t.Helper()
	doc, problem := Parse("f.json", src)
	if problem != nil {
		t.Fatalf("%q: %s", src, problem.Message)
	}
	return doc
}

func TestParseKeepsEveryByte(t *testing.T) {
	for _, src := range []string{
		"{}", " {\r\n\t\"a\" : 1.50 ,\r\n}\r\n", `/* a */ {"b": [1, /* c */ 2,], "é": "\u00e9"} // no newline`,
	} {
		if got := parse(t, src).Root.String(); got != src {
			t.Errorf("%q became %q", src, got)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, test := range []struct {
		src, message string
		line         int
	}{
		{"{\n\"a\": 1\n\"b\": 2}", "invalid JSON", 3},
		{`{"path": "C:\tiles\work"}`, "invalid JSON", 1},
		{"", "invalid JSON", 2},
		{"\n[]", "not a JSON object", 2},
		{"{\n\"a\": " + strings.Repeat("[", syntax.MaxDepth), syntax.TooDeep(diag.Pos{}).Message, 2},
		{"{\n\"a\": [" + strings.Repeat("0,", syntax.MaxValues), syntax.TooMany(diag.Pos{}).Message, 2},
	} {
		_, problem := Parse("f.json", test.src)
		if problem == nil || !strings.Contains(problem.Message, test.message) || problem.Pos.Line != test.line {
			t.Errorf("%.30q: got %+v, want %q on line %d", test.src, problem, test.message, test.line)
		}
	}
}

func TestLimitsSkipStringsAndComments(t *testing.T) {
	brackets := strings.Repeat("[", syntax.MaxDepth+1)
	parse(t, `{"a": "\"`+brackets+`", /* `+brackets+` */ "b": 1} // `+brackets)
}

func TestGet(t *testing.T) {
	doc := parse(t, "{\"Name\": \"a\\tb\", \"none\": null, \"twice\": 1,\n\"TWICE\": 2}")
	var problems diag.List
	if got := String(doc.Get(doc.Root, "name", &problems)); got != "a\tb" {
		t.Errorf("name is %q", got)
	}
	if doc.Get(doc.Root, "none", &problems) != nil || doc.Get(doc.Root, "absent", &problems) != nil || problems != nil {
		t.Errorf("null or an absent key gives a value, or the problems %v", problems)
	}
	doc.Get(doc.Root, "twice", &problems)
	if len(problems) != 1 || problems[0].Pos.Line != 2 {
		t.Errorf("a key that appears twice gives %v", problems)
	}
}

func TestMemberTakesTheLastOfEqualKeys(t *testing.T) {
	root := parse(t, `{"a": 1, "A": 2, "a": 3}`).Root
	if got := String(Member(root, "a")); got != "3" {
		t.Errorf("got %s", got)
	}
}

func TestItems(t *testing.T) {
	root := parse(t, `{"list": [1, 2], "one": "x", "empty": []}`).Root
	for key, want := range map[string]int{"list": 2, "one": 1, "empty": 0, "absent": 0} {
		if got := len(Items(Member(root, key))); got != want {
			t.Errorf("%s has %d items, want %d", key, got, want)
		}
	}
}

func TestMergeFollowsTheLayout(t *testing.T) {
	const patch = `{"top": 1, "a": {"list": [2]}}`
	for _, test := range []struct{ name, src, newline, want string }{
		{"one line", `{"a": {"list": [1]}}`, "\n", `{"a": {"list": [1, 2]}}`},
		{"empty", "{}", "\n", "{\n  \"a\": {\n    \"list\": [\n      2\n    ]\n  }\n}"},
		{"tabs and CRLF", "{\r\n\t\"a\": {}\r\n}", "\r\n", "{\r\n\t\"a\": {\r\n\t\t\"list\": [\r\n\t\t\t2\r\n\t\t]\r\n\t}\r\n}"},
		{"trailing comma", `{"a": {"list": [1,],},}`, "\n", `{"a": {"list": [1, 2,],},}`},
	} {
		doc := parse(t, test.src)
		problem := NewEditor(doc, test.newline).Merge(parse(t, patch).Root, false)
		if got := doc.Root.String(); got != test.want || problem != nil {
			t.Errorf("%s: got %q and %v, want %q", test.name, got, problem, test.want)
		}
	}
}

func TestMergeKeepsTheDocumentsLiterals(t *testing.T) {
	doc := parse(t, `{"a": 1}`)
	problem := NewEditor(doc, "\n").Merge(parse(t, `{"a": 2, "b": 3}`).Root, true)
	if got, want := doc.Root.String(), `{"a": 1, "b": 3}`; got != want || problem != nil {
		t.Errorf("got %s and %v, want %s", got, problem, want)
	}
}

func TestMergeRefusesAnotherKind(t *testing.T) {
	doc := parse(t, "{\n\"a\": \"text\"}")
	problem := NewEditor(doc, "\n").Merge(parse(t, `{"a": [1]}`).Root, false)
	if problem == nil || problem.Pos.Line != 2 || !strings.Contains(problem.Message, "must be a list") {
		t.Errorf("got %+v", problem)
	}
}

func TestDeleteKeepsCommentsAndCommas(t *testing.T) {
	for _, test := range []struct {
		src, want string
		emptied   bool
	}{
		{`[1, 0, 2]`, `[1, 2]`, false},
		{`[1, 0]`, `[1]`, false},
		{`[1, 0,]`, `[1,]`, false},
		{`[/* why */ 0, 1]`, `[/* why */  1]`, false},
		{"[\n  0\n]", `[]`, true},
		{`[0 /* why */]`, `[ /* why */]`, false},
		{`[0 /* why */, 1]`, `[ /* why */ 1]`, false},
		{`[]`, `[]`, false},
	} {
		list := Member(parse(t, `{"a":`+test.src+`}`).Root, "a")
		emptied := DeleteItems(list, func(v *hujson.Value) bool { return String(v) == "0" })
		if got := list.String(); got != test.want || emptied != test.emptied {
			t.Errorf("%s became %s, emptied %v", test.src, got, emptied)
		}
	}
}

func TestDeleteMembers(t *testing.T) {
	root := parse(t, `{"a": 1, "b": 2}`).Root
	DeleteMembers(root, func(key string, _ *hujson.Value) bool { return key == "b" })
	if got := root.String(); got != `{"a": 1}` {
		t.Errorf("got %s", got)
	}
}
