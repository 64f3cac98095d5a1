package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
//	remember                note every file, folder and link
//	unchanged               require them to be as noted
func TestFiles(t *testing.T) {
	write := func(ts *testscript.TestScript, name, content string) {
		ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o777))
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(content), 0o666))
	}
	runScripts(t, "files", map[string]func(*testscript.TestScript, bool, []string){
		"put": func(ts *testscript.TestScript, _ bool, args []string) { write(ts, args[0], unescape(ts, args[1])) },
		"append": func(ts *testscript.TestScript, _ bool, args []string) {
			write(ts, args[0], ts.ReadFile(args[0])+unescape(ts, args[1]))
		},
		"replace": func(ts *testscript.TestScript, _ bool, args []string) {
			content, old := ts.ReadFile(args[0]), unescape(ts, args[1])
			if !strings.Contains(content, old) {
				ts.Fatalf("%s has no %q", args[0], old)
			}
			write(ts, args[0], strings.ReplaceAll(content, old, unescape(ts, args[2])))
		},
		"remember": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Setenv("NOTED", inventory(ts)) },
		"unchanged": func(ts *testscript.TestScript, _ bool, _ []string) {
			if now := inventory(ts); now != ts.Getenv("NOTED") {
				ts.Fatalf("the files were\n%s\nand are\n%s", ts.Getenv("NOTED"), now)
			}
		},
	})
}

func unescape(ts *testscript.TestScript, s string) string {
	s, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`)
	ts.Check(err)
	return s
}

// inventory lists all under the script's folder. The time shows a file that was
// written again with the same bytes.
func inventory(ts *testscript.TestScript) string {
	var lines strings.Builder
	ts.Check(fs.WalkDir(os.DirFS(ts.Getenv("WORK")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if fmt.Fprintf(&lines, "%s %v", name, entry.Type()); err == nil && !entry.IsDir() {
			fmt.Fprintf(&lines, " %d %d", info.Size(), info.ModTime().UnixNano())
		}
		lines.WriteByte('\n')
		return err
	}))
	return lines.String()
}
