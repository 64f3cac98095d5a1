package output

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/handoff"
	"github.com/skillgen/skillgen/internal/charset"
)

var testClaim = Claim{
	Entries: generators.Entries{
		Section: "hooks", Key: "command", Label: "matcher", Preamble: []string{"$schema", "version"},
		Endings: []string{" hook t"},
		Render: func(command string) string {
			return fmt.Sprintf(`{"$schema": "s", "hooks": {
				"Stop": [{"hooks": [{"command": %[1]q}]}], "Start": [{"matcher": "m", "command": %[1]q}]}}`, command)
		},
	},
	Locked: "old", Program: "new",
}

// hooks runs with entries that call program, after a run whose entries called the other one.
func (e edit) hooks(program string) edit {
	claim := testClaim
	if program == "old" {
		claim.Locked, claim.Program = "new", "old"
	}
	return e.merged(claim, handoff.Text{claim.Render(program + " hook t")})
}

// unhooked takes the entries out, whichever of the two programs they call.
func (e edit) unhooked() edit {
	claim := testClaim
	if !strings.Contains(e.file, "old hook t") {
		claim.Locked = "new"
	}
	return e.merged(claim, nil)
}

func (e edit) merged(claim Claim, content handoff.Text) edit {
	a := &Artifact{File: generators.File{Path: "shared", Kind: generators.Merge, Content: content}, Claim: claim}
	c := &Change{Artifact: a, Existed: e.exists, Old: e.file}
	if problem := c.merge(); problem != nil || c.State == "" {
		return edit{e.file, e.exists, "", problem}
	}
	return edit{c.New.String(), c.New != nil, c.State, nil}
}

// Nothing here is named as in a file of hooks.
func TestEntriesOfAnotherFormat(t *testing.T) {
	claim := Claim{Program: "sg", Locked: "sg", Entries: generators.Entries{
		Section: "on", Key: "run", Label: "if", Preamble: []string{"format"}, Endings: []string{" hook u"},
	}}
	content := handoff.Text{`{"format": 2, "on": {"done": [{"if": "agent", "run": "sg hook u"}]}}`}
	const user = `{"hooks": [{"command": "sg hook u"}], "on": {"done": [{"run": "lint"}]}}`
	on := edit{file: user, exists: true}.merged(claim, content)
	if on.state != Missing || !strings.Contains(on.file, `[{"run": "lint"}, {"if":"agent","run":"sg hook u"}]`) {
		t.Errorf("turning them on gives %+v", on)
	}
	if again := on.merged(claim, content); again.state != "" {
		t.Errorf("a second run gives %+v", again)
	}
	if off := on.merged(claim, nil); off.file != user {
		t.Errorf("turning them off gives %+v", off)
	}
	if off := (edit{}).merged(claim, content).merged(claim, nil); off.exists {
		t.Errorf("a file that skillgen created stays: %+v", off)
	}
}

func TestEntriesAreMended(t *testing.T) {
	const start, stop = `{"matcher": "m", "command": "new hook t"}`, `{"hooks": [{"command": "new hook t"}]}`
	for name, file := range map[string]string{
		"twice":         `{"hooks": {"Start": [` + start + `, ` + start + `], "Stop": [` + stop + `]}}`,
		"one is gone":   `{"hooks": {"Start": [` + start + `]}}`,
		"moved":         `{"hooks": {"Other": [` + start + `], "Stop": [` + stop + `]}}`,
		"behind a twin": `{"hooks": {"Start": [` + start + `], "Stop": [` + stop + `], "Stop": [1]}}`,
	} {
		got := edit{file: file, exists: true}.hooks("new")
		if got.state != Outdated || strings.Count(got.file, "new hook t") != 2 || got.hooks("new").state != "" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// settings draws a user's file in any layout. Its hooks have no empty list or map.
func settings(t *rapid.T) string {
	newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
	gaps := []string{"", " ", newline, newline + "  ", newline + "\t"}
	lenient := rapid.Bool().Draw(t, "lenient")
	if lenient {
		gaps = append(gaps, " // a, ]"+newline, "/* b */", newline+"  /* c"+newline+"*/ ")
	}
	gap := func() string { return rapid.SampledFrom(gaps).Draw(t, "gap") }
	list := func(open, end string, items ...string) string {
		items = rapid.Permutation(items).Draw(t, "order")[:rapid.IntRange(1, len(items)).Draw(t, "count")]
		for i := range items {
			items[i] = gap() + items[i] + gap()
		}
		if lenient && rapid.Bool().Draw(t, "trailing comma") {
			end = "," + gap() + end
		}
		return open + strings.Join(items, ",") + end
	}
	event := func(name string) string {
		return `"` + name + `":` + gap() + list("[", "]", `{"hooks": [{"command": "lint"}]}`, `{"command": "my hook t"}`)
	}
	hooks := `"hooks"` + gap() + ":" + list("{", "}", event("Stop"), event("Start"), event("Other"))
	root := list("{", "}", hooks, `"$schema": "mine"`, `"env": {"command": "new hook t"}`, `"n": 1.50`, `"é": "\u00e9"`)
	return rapid.SampledFrom([]string{"", charset.BOM}).Draw(t, "mark") + gap() + root + gap()
}

func TestHooksOnAndOffRestoreTheUsersBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		user := settings(t)
		on := edit{file: user, exists: true}.hooks("old")
		changed := on.hooks("new")
		if on.state != Missing || changed.state != Outdated || strings.Count(on.file, "old hook t") != 2 || strings.Contains(changed.file, "old hook t") {
			t.Fatalf("got %+v, and then %+v", on, changed)
		}
		for _, e := range []edit{on, changed} {
			if json.Valid([]byte(user)) && !json.Valid([]byte(e.file)) {
				t.Fatalf("strict JSON became %q", e.file)
			}
			if off := e.unhooked(); off != (edit{user, true, Stale, nil}) {
				t.Fatalf("%q became %q, and then %+v", user, e.file, off)
			}
		}
	})
}

func TestHooksOff(t *testing.T) {
	if got := (edit{}).hooks("old").hooks("new").unhooked(); got.exists {
		t.Errorf("a file that skillgen created stays: %+v", got)
	}
	for user, want := range map[string]string{
		"{\n  \"$schema\": \"s\"\n}\n":    "{\n  \"$schema\": \"s\"\n}\n",
		`{"$schema": "s", "hooks": {}}`:   `{"$schema": "s"}`,
		"{}":                              "{}",
		"{ /* none */\n}":                 "{ /* none */\n}",
		"":                                "{}\n",
		`{"a": 1, "hooks": {"Stop": []}}`: `{"a": 1}`, // An empty list cannot be told from one that skillgen made.
	} {
		if got := (edit{file: user, exists: true}).hooks("new").unhooked(); !got.exists || got.file != want {
			t.Errorf("%q: got %+v, want %q", user, got, want)
		}
	}
}

// userValues counts numbers, booleans and nulls, of which the hooks have none.
func userValues(file string) (n int) {
	root, _ := hujson.Parse([]byte(strings.TrimPrefix(file, charset.BOM) + "\n"))
	for v := range root.All() {
		if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() != '"' {
			n++
		}
	}
	return n
}

func FuzzMerge(f *testing.F) {
	for _, seed := range []string{
		"", "{}", "[]", `{"hooks": null}`, `{"hooks": {"Stop": [1, /* c */], "Stop": [2]}, "a": 1,} // d`, "{\r\n\t\"version\": 1\r\n}",
		`{"hooks": {"X": [[{"command": "new hook t"}], {"y": [{"command": "old hook t"}]}]}}`,
		`{"hooks": {"Stop": [{"hooks": [{"command": "mine", "command": "new hook t"}]}]}}`, edit{}.hooks("old").file,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		on := edit{file: file, exists: true}.hooks("new")
		if on.problem != nil {
			return
		}
		if again := on.hooks("new"); again.state != "" || again.problem != nil {
			t.Fatalf("a second run on %q gives %+v", on.file, again)
		}
		off := on.unhooked()
		if again := off.unhooked(); off.state != Stale || again.state != "" || again.problem != nil {
			t.Fatalf("turning %q off gives %+v, and then %+v", on.file, off, again)
		}
		if json.Valid([]byte(file)) && (!json.Valid([]byte(on.file)) || off.exists && !json.Valid([]byte(off.file))) {
			t.Errorf("strict JSON became %q, and then %q", on.file, off.file)
		}
		if strings.Contains(file, " hook t") || strings.Contains(file, `\`) || !strings.Contains(file, "{") {
			return
		}
		if !off.exists || userValues(off.file) != userValues(file) || strings.Count(off.file, "/") != strings.Count(file, "/") {
			t.Errorf("a value or a comment is lost: %+v", off)
		}
	})
}
