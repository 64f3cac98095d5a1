// Package conformance tests skillgen's output against the real clients, SDKs and
// compilers. Goldens show that output has not changed; these show that it works.
//
// The tests need the build tag "conformance", and the pinned tools and the
// isolation that the script conformance/run sets up.
package conformance
