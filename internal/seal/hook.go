package seal

import (
	"slices"
	"strings"
)

// HookCommand returns the command of a target's hook entries. A JSON file holds
// no comment, so this is their mark.
func HookCommand(program, target string) string { return program + " hook " + target }

// IsHookCommand reports whether command is that of a target's hook entries, with
// one of programs or with any plain way to call skillgen. The lock cannot name
// every earlier one: a crash or a merge may have lost it.
func IsHookCommand(command, target string, programs []string) bool {
	program, ok := strings.CutSuffix(command, HookCommand("", target))
	name, _, _ := strings.Cut(strings.Trim(program[strings.LastIndexAny(program, ` /\`)+1:], `"'`), "@")
	plain := strings.TrimSuffix(name, ".exe") == "skillgen" && !strings.ContainsAny(program, "&|;")
	return ok && (plain || slices.Contains(programs, program))
}
