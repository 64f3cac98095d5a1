package main

import "testing"

func TestVersions(t *testing.T) {
	for tag, want := range map[string][2]string{
		"v1.2.3": {"1.2.3", "1.2.3"}, "0.10.0": {"0.10.0", "0.10.0"}, "v1.2.3-rc.1": {"1.2.3-rc.1", "1.2.3rc1"}, "v1.0.0-beta.2": {"1.0.0-beta.2", "1.0.0b2"},
		"v1.2": {}, "v01.2.3": {}, "v1.2.3-dev": {}, "main": {},
	} {
		r, err := newRelease(tag)
		if got := [2]string{r.semantic, r.python}; got != want || (err == nil) != (want[0] != "") {
			t.Errorf("%s gives %q and %v, want %q", tag, got, err, want)
		}
	}
}
