package cli

import "runtime/debug"

// version is set by the release build.
var version string

var versionCommand = command{
	name:     "version",
	summary:  "Print skillgen's version",
	examples: []string{"skillgen version"},
	run: func(*run) outcome {
		v := version
		if info, ok := debug.ReadBuildInfo(); ok && v == "" {
			v = info.Main.Version
		}
		return outcome{result: versioned{v}}
	},
}

type versioned struct {
	Version string `json:"version"`
}

func (v versioned) print(r *run) { r.stdout.printf("skillgen %s\n", v.Version) }
