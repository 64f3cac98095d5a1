package markdown

import (
	"strings"
	"testing"
)

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		`[a](a.md), ![b](img/b.png "Title") and [![c](c.svg)](d.md)`:  "a.md|img/b.png|c.svg|d.md",
		"[a](<a b.md>) [b](a%20b.md#top) [c](c(1).md?raw) [d](5%.md)": "a b.md|a b.md|c(1).md|5%.md",
		`[a](docs\a.md) [b](b\(1\).md)`:                               "docs/a.md|b(1).md",
		"[`code`](a.md) `[no](b.md)` ``a ` [no](c.md)`` ` [d](d.md)":  "a.md|d.md",
		"```\n[no](a.md)\n```\n[b](b.md)":                             "b.md",
		"[a]: a.md 'Title'\n[^1]: note.md\n[Note]: see this.\n[x]: y": "a.md",
		`<img alt="x" src="a.png"> <A HREF='b.md'>`:                   "a.png|b.md",
		"[a](https://x.io/a.md) [b](#top) [c](mailto:a@b) [d](//x)":   "|||",
		"list[0] (not a link) and [a](two words)":                     "",
	} {
		var paths []string
		for _, link := range Links(text) {
			if !strings.HasPrefix(text[link.Offset:], link.Target) {
				t.Errorf("%q: %q is not at %d", text, link.Target, link.Offset)
			}
			paths = append(paths, link.Path())
		}
		if got := strings.Join(paths, "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
