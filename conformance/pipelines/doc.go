// Package pipelines tests the ways in which skillgen is installed and run: from a
// release archive, from a git URL, as a Go tool, by pre-commit and as an action.
//
// The tests need the build tag "conformance", goreleaser and pre-commit on PATH,
// and a Go module proxy. No AI client runs in them.
package pipelines
