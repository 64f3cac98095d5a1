package main

import (
	_ "embed"
	"encoding/json"
)

//go:embed launcher.js
var launcher []byte

// manifest is a package.json.
type manifest struct {
	Name        string            `json:"name"`
	Version     string            `json:"version"`
	Description string            `json:"description"`
	License     string            `json:"license"`
	Repository  string            `json:"repository"`
	Bin         map[string]string `json:"bin,omitempty"`
	Optional    map[string]string `json:"optionalDependencies,omitempty"`
	OS          []string          `json:"os,omitempty"`
	CPU         []string          `json:"cpu,omitempty"`
	Unplugged   bool              `json:"preferUnplugged,omitempty"` // Yarn cannot run a program from within its archives.
}

func (p platform) npmName() string { return name + "-" + p.npmOS + "-" + p.npmCPU }

// npmLauncher depends on the packages of all platforms, of which npm installs the one
// that fits. So no script has to run at install time.
func (r release) npmLauncher() archive {
	m := manifest{Name: name, Bin: map[string]string{"skillgen": "launcher.js"}, Optional: map[string]string{}}
	for _, p := range platforms {
		m.Optional[p.npmName()] = r.semantic
	}
	return r.tarball(m, file{"launcher.js", launcher, executable})
}

func (r release) npmBinary(p platform, binary []byte) archive {
	m := manifest{Name: p.npmName(), OS: []string{p.npmOS}, CPU: []string{p.npmCPU}, Unplugged: true}
	return r.tarball(m, file{p.program(), binary, executable})
}

func (r release) tarball(m manifest, program file) archive {
	m.Version, m.Description, m.License, m.Repository = r.semantic, summary, "MIT", "git+https://"+module+".git"
	data, _ := json.MarshalIndent(m, "", "  ") // It holds only what JSON can.
	program.name = "package/" + program.name
	files := []file{{"package/package.json", append(data, '\n'), plain}, {"package/LICENSE", r.license, plain}, program}
	return archive{"npm/" + m.Name + "-" + r.semantic + ".tgz", files, asTarball}
}
