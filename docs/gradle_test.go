package docs

import (
	"strings"
	"testing"
)

// TestGradleSnippets requires that the page's code stands in the example, which the conformance tests build.
func TestGradleSnippets(t *testing.T) {
	example := read(t, "../examples/koog/settings.gradle.kts") + read(t, "../examples/koog/build.gradle.kts")
	snippets := blocks(t, "gradle.md", "kotlin")
	if len(snippets) == 0 {
		t.Error("the page has no code")
	}
	for _, snippet := range snippets {
		if !strings.Contains(example, snippet) {
			t.Errorf("this is not in the example:\n%s", snippet)
		}
	}
}
