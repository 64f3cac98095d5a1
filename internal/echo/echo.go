// Package echo finds a sub-agent's receipts in its reply, judges them, and
// takes them out.
//
// The target "go" copies scan.go, check.go and strip.go into the package that it
// writes. So those files keep to Go 1.18 and its library, export nothing, and
// have "echo" in each name. The Python, TypeScript and Kotlin templates follow
// them step by step, and the vectors of internal/testkit hold all to the same results.
package echo

import "embed"

// Source holds the files that a generated package gets.
//
//go:embed scan.go check.go strip.go
var Source embed.FS

// Verdict is what is wrong with an echo.
type Verdict = echoVerdict

// Check judges the echo in reply. With no receipts, every reply passes.
func Check(receipts []string, reply string) Verdict { return checkEcho(receipts, reply) }

// Strip returns the trimmed reply without its echo.
func Strip(receipts []string, reply string) string { return stripEcho(receipts, reply) }
