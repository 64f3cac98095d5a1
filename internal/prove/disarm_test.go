package prove

import (
	"strings"
	"testing"

	"github.com/skillgen/skillgen/generators"
)

func TestDisarm(t *testing.T) {
	d := newDisarmer([]generators.Key{{Name: "hooks", OnlyMap: true}, {Name: "servers"}})
	// Each front matter has a ^ wherever a key is to be renamed.
	for _, marked := range []string{
		"^hooks:\n  Stop: []\n^servers: [a]",
		"^hooks:\r\n  Stop: []\r",
		`"^hooks" : {a: b}`,
		`"^\x68oo\u006Bs": {a: b}`,
		"? \"^ho\\\n  oks\"\n: {a: b}",
		"? |-\n  ^hooks\n: {a: b}",
		"{name: a, ^hooks: {a: b}}",
		"{^hooks # why\n : {a: b}}",
		"!!str ^hooks: {a: b}",
		"[^servers]: a",
		"name: &key ^hooks\n*key : {a: b}",
		"base: &hooks {^servers: a}\n<<: *hooks",
		"map: &map {a: b}\n^hooks: *map",
		"description: not YAML: at all\n^servers: a",
		"hooks: []",
		"hooks:\n  - a",
		"hooks: none",
		"hooks:\nname: a",
		"name: hooks\nskills: [hooks, servers]\nweb-hooks: {a: b}",
	} {
		for _, above := range []string{"", "\ufeff", "<!-- a -->\n\n"} {
			file := above + "---\n" + marked + "\n---\nhooks: {stay: here}\n"
			got, err := d.disarm(strings.ReplaceAll(file, "^", ""))
			if want := strings.ReplaceAll(file, "^", "x-"); got != want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		}
	}
	for _, file := range []string{"---js\n{a: 1}\n---\n", "---\n!!binary c2VydmVycw==: a\n---\n"} {
		if got, err := d.disarm(file); err == nil {
			t.Errorf("%q is let through as %q", file, got)
		}
	}
}
