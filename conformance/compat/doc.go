// Package compat tests that programs written against a released Go API still
// compile and work. Run it with `go test -tags conformance ./conformance/compat`.
//
// testdata has one file for each release. To add one, run this in its checkout:
//
//	apidiff -m -w RELEASE.api github.com/skillgen/skillgen
package compat
