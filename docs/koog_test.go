package docs

import (
	"regexp"
	"strings"
	"testing"
)

// TestKoogSnippets requires that the page's code stands in the example, which the conformance tests build and run.
func TestKoogSnippets(t *testing.T) {
	indent := regexp.MustCompile(`(?m)^ +`)
	var example strings.Builder
	for _, name := range []string{
		"skillgen.yaml", "app/src/main/kotlin/desk/Desk.kt", "triage/src/main/kotlin/triage/Triage.kt",
	} {
		example.WriteString(indent.ReplaceAllString(read(t, "../examples/koog/"+name), ""))
	}
	snippets := blocks(t, "koog.md", "(?:kotlin|yaml)")
	if len(snippets) == 0 {
		t.Error("the page has no code")
	}
	for _, snippet := range snippets {
		if !strings.Contains(example.String(), indent.ReplaceAllString(snippet, "")) {
			t.Errorf("this is not in the example:\n%s", snippet)
		}
	}
}
