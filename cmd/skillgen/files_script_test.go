package main

import (
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestFiles runs the scripts about what skillgen reads, writes and leaves alone.
// They have these further commands, where TEXT takes Go's escapes:
//
//	put FILE TEXT           write a file
//	append FILE TEXT        add to its end
//	replace FILE OLD NEW    replace every OLD, which must be there
func TestFiles(t *testing.T) {
	runScripts(t, "files", map[string]func(*testscript.TestScript, bool, []string){
		"put": func(ts *testscript.TestScript, _ bool, args []string) { writeFile(ts, args[0], unescape(ts, args[1])) },
		"append": func(ts *testscript.TestScript, _ bool, args []string) {
			writeFile(ts, args[0], ts.ReadFile(args[0])+unescape(ts, args[1]))
		},
		"replace": func(ts *testscript.TestScript, _ bool, args []string) {
			content, old := ts.ReadFile(args[0]), unescape(ts, args[1])
			if !strings.Contains(content, old) {
				ts.Fatalf("%s has no %q", args[0], old)
			}
			writeFile(ts, args[0], strings.ReplaceAll(content, old, unescape(ts, args[2])))
		},
	})
}

func unescape(ts *testscript.TestScript, s string) string {
	s, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`)
	ts.Check(err)
	return s
}
