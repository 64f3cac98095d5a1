package main

import (
	"fmt"
	"regexp"
)

// release is what all packages share.
type release struct {
	semantic string // Its version, as npm and Maven spell it.
	python   string // The same, as pip does.
	license  []byte
}

// tagPattern admits only the versions that all can spell.
var tagPattern = regexp.MustCompile(`^v?(((?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*))(?:-(alpha|beta|rc)\.(0|[1-9]\d*))?)$`)

func newRelease(tag string) (release, error) {
	match := tagPattern.FindStringSubmatch(tag)
	if match == nil {
		return release{}, fmt.Errorf("the version %q is not like v1.2.3, or v1.2.3-rc.1 with alpha, beta or rc", tag)
	}
	stage := map[string]string{"alpha": "a", "beta": "b", "rc": "rc"}[match[3]]
	return release{semantic: match[1], python: match[2] + stage + match[4]}, nil
}
