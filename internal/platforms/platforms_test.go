package platforms

import (
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// A language's name, such as "go", is an ordinary word too, so only its
// generator's import path is looked for.
var languages = []string{"go", "python", "typescript"}

// A Claude plugin is a kind of source, with its own manifest and folder variables. So is a Cursor rule.
var sourceFormats = regexp.MustCompile(`\.claude-plugin|Claude plugin|ClaudePlugin|CLAUDE_|CursorRule`)

// named returns the names and strings in Go source that name a platform.
func named(src string) (found []string) {
	patterns := []string{`generators/(golang|python|typescript)"`}
	for _, g := range All {
		if name := g.Target().Name; !slices.Contains(languages, name) {
			// It starts a word, as "zed" does in "isZed" and not in "initialized".
			titled := strings.ToUpper(name[:1]) + name[1:]
			patterns = append(patterns, `(?:^|[^a-zA-Z]|\\[nt])(?i:`+name+`)`, titled)
		}
	}
	platform := regexp.MustCompile(strings.Join(patterns, "|"))

	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(src)), []byte(src), nil, 0)
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return found
		}
		if platform.MatchString(sourceFormats.ReplaceAllString(text, "")) {
			found = append(found, text)
		}
	}
}

func TestANameCountsOnlyAtTheStartOfAWord(t *testing.T) {
	got := named(`isCodex(".gemini/x", KOOG_HOME, "a\ncopilot", unicodex)`)
	want := []string{"isCodex", `".gemini/x"`, "KOOG_HOME", `"a\ncopilot"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoEngineNamesAPlatform(t *testing.T) {
	for name, src := range testkit.Read(t, "..") {
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		found := named(src)
		if found != nil && path.Dir(name) != "platforms" {
			t.Errorf("internal/%s names platforms: %.300q", name, found)
		}
		if found == nil && name == "platforms/platforms.go" {
			t.Error("no platform is found in the list of them")
		}
	}
}
