// Package api is the fixed part of the package that the target "go" writes. It
// is compiled and tested here, and agent.go is copied from here. So that file
// keeps to Go 1.18 and its library.
package api

import (
	_ "embed"

	"github.com/skillgen/skillgen/internal/echo"
)

// Source is the text of agent.go.
//
//go:embed agent.go
var Source string

// A generated package has its own declarations of these.
var (
	checkEcho    = echo.Check
	stripEcho    = echo.Strip
	handoffFiles map[string]handoffFile
)

const handoffFileRemedy = "try another"
