package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillgen": main})
}

// runScripts runs the scripts in testdata/dir. Beside testscript's commands and
// extra, they have:
//
//	status N PROGRAM ARGS...   run a program, and require the exit status N
//	project                    unpack testdata/project.txtar, keeping the script's own files
func runScripts(t *testing.T, dir string, extra map[string]func(*testscript.TestScript, bool, []string)) {
	t.Helper()
	project, err := txtar.ParseFile(filepath.Join("testdata", "project.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	commands := map[string]func(*testscript.TestScript, bool, []string){
		"status": status,
		"project": func(ts *testscript.TestScript, _ bool, _ []string) {
			for _, file := range project.Files {
				name := ts.MkAbs(file.Name)
				if _, err := os.Lstat(name); err != nil {
					ts.Check(os.MkdirAll(filepath.Dir(name), 0o777))
					ts.Check(os.WriteFile(name, file.Data, 0o666))
				}
			}
		},
	}
	for name, command := range extra {
		commands[name] = command
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", dir),
		Cmds:          commands,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			home := t.TempDir() // Run-time state stays out of the project, and out of the real home.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
				env.Setenv(name, home)
			}
			return nil
		},
	})
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
