package docs

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestFileTools requires that each page's tool for files is the one that the conformance tests run.
func TestFileTools(t *testing.T) {
	indent := regexp.MustCompile(`(?m)^ +`)
	for _, c := range []struct{ page, language, opening, program string }{
		{"frameworks.md", "python", "def read_file", "frameworks.py"},
		{"go.md", "go", "func readFileTool", "driver.go"},
	} {
		program := indent.ReplaceAllString(read(t, "../conformance/testdata/code/"+c.program), "")
		isRun := func(block string) bool {
			return strings.HasPrefix(block, c.opening) && strings.Contains(program, indent.ReplaceAllString(block, ""))
		}
		if !slices.ContainsFunc(blocks(t, c.page, c.language), isRun) {
			t.Errorf("the tool of %s is not that of %s", c.page, c.program)
		}
	}
}
