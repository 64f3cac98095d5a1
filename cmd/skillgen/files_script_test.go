package main

import (
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func putFile(ts *testscript.TestScript, _ bool, args []string) {
	writeFile(ts, args[0], unescape(ts, args[1]))
}

func appendFile(ts *testscript.TestScript, _ bool, args []string) {
	writeFile(ts, args[0], ts.ReadFile(args[0])+unescape(ts, args[1]))
}

func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	content, old := ts.ReadFile(args[0]), unescape(ts, args[1])
	if !strings.Contains(content, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	writeFile(ts, args[0], strings.ReplaceAll(content, old, unescape(ts, args[2])))
}

func unescape(ts *testscript.TestScript, s string) string {
	s, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`)
	ts.Check(err)
	return s
}
