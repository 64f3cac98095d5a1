package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestLimits(t *testing.T) {
	isolateState(t)
	const mib = 1 << 20
	repeat := strings.Repeat
	numbered := func(n int, format string) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	nested := func(n int) string { return repeat("[", n) + repeat("]", n) }
	agents := func(n int) string {
		return "targets: go\nagents:\n" + numbered(n, "  a%d: {description: D., tiles: lamps}\n")
	}
	tiles := func(n int) string {
		return `{"dependencies": {"acme/camera": {}, "acme/lamps": {},` + numbered(n-2, `"w/t%d": {},`) + "}}"
	}
	bomb := "x-0: &a0 [a, a]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct {
		name, file, content string
		refusal             string // "" if it is within the limit.
	}{
		{"4 MiB", "tessl.json", "{}" + repeat(" ", 4*mib-2), ""},
		{"a larger tessl.json", "tessl.json", "{}" + repeat(" ", 4*mib-1), "4194305 bytes, and the limit is 4 MiB"},
		{"a larger configuration", sampleConfig, repeat("#", 4*mib+1), "the limit is 4 MiB"},
		{"a larger manifest", sampleTile, repeat(" ", 4*mib+1), "the limit is 4 MiB"},
		{"a larger skill", sampleSkill, repeat("a", 4*mib+1), "the limit is 4 MiB"},
		{"10,000 tiles", "tessl.json", tiles(10_000), ""},
		{"more tiles", "tessl.json", tiles(10_001), "more tiles than the limit of 10000"},
		{"2,000 agents", sampleConfig, agents(2000), ""},
		{"more agents", sampleConfig, agents(2001), "2001 agents, and the limit is 2000"},
		{"64 levels of YAML", sampleConfig, "x-a: " + nested(63), ""},
		{"deeper YAML", sampleConfig, "x-a: " + nested(64), "skillgen.yaml:1:69: nested deeper than 64 levels"},
		{"deeper YAML by an alias", sampleConfig, "x-a: &a " + nested(63) + "\nx-b: [*a]", "nested deeper than 64 levels"},
		{"YAML of only brackets", sampleConfig, repeat("[", 4*mib), "nested deeper than 64 levels"},
		{"64 levels of JSON", "tessl.json", `{"a": ` + nested(63) + "}", ""},
		{"deeper JSON", "tessl.json", `{"a": ` + nested(64) + "}", "tessl.json:1:70: nested deeper than 64 levels"},
		{"JSON of only brackets", sampleTile, repeat("[", 4*mib), "nested deeper than 64 levels"},
		{"brackets in JSON text", "tessl.json", `{"a": "\"` + repeat("[", 99) + `"} // ` + repeat("{", 99), ""},
		{"many YAML values", sampleConfig, "x-a: [" + repeat("a,", mib) + "]", "more values than the limit of 200000"},
		{"many JSON values", samplePlugin, `{"a": [` + repeat("0,", mib) + "]}", "more values than the limit of 200000"},
		{"an alias bomb", sampleConfig, bomb, "aliases expand to more than"},
		{"aliases of a long text", sampleConfig, "x-a: &a " + repeat("a", mib) + "\nx-b: [" + repeat("*a,", 17) + "]", "aliases expand to more than"},
		{"an alias bomb in front matter, which is not expanded", sampleSkill, "---\n" + bomb + "name: *a40\n---\nText.", ""},
		{"a large agent file", sampleRule, repeat("a", mib-4096), ""},
		{"a larger agent file", sampleRule, repeat("a", mib), "Claude Code drops a file of over 1048576"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree := sampleTree(t)
			tree[sampleConfig] = "agents: {a: {description: D., tiles: [camera, lamps]}}\n"
			tree[c.file] = c.content
			dir := tree.Write(t, t.TempDir())
			r := runHere(dir, "--quiet")
			if refused := c.refusal != ""; refused != (r.status == 2) || !strings.Contains(r.stderr, c.refusal) || refused != (testkit.Differing(tree, testkit.Read(t, dir)) == nil) {
				t.Errorf("exit status %d with %.500q, want %q", r.status, r.stderr, c.refusal)
			}
		})
	}
}
