package main

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"strings"
)

//go:embed unsupported.py
var unsupportedScript []byte

// wheel has the binary as its script, so that no Python starts before it. A hook runs it
// at every event.
func (r release) wheel(p platform, binary []byte) archive {
	return r.wheelWith(p.wheelTag, file{p.program(), binary, executable})
}

// fallbackWheel is what pip takes where no other fits. Without it, pip would say only
// that it finds no version.
func (r release) fallbackWheel() archive {
	return r.wheelWith("any", file{"skillgen", unsupportedScript, executable})
}

func (r release) wheelWith(tags string, script file) archive {
	stem := strings.ReplaceAll(name, "-", "_") + "-" + r.python
	info := stem + ".dist-info/"
	metadata := fmt.Sprintf("Metadata-Version: 2.4\nName: %s\nVersion: %s\nSummary: %s\nLicense-Expression: MIT\nLicense-File: LICENSE\nProject-URL: Source, https://%s\n",
		name, r.python, summary, module)
	about := fmt.Sprintf("Wheel-Version: 1.0\nGenerator: skillgen\nRoot-Is-Purelib: %t\n", tags == "any")
	for tag := range strings.SplitSeq(tags, ".") {
		about += "Tag: py3-none-" + tag + "\n"
	}
	script.name = stem + ".data/scripts/" + script.name
	files := []file{script, {info + "METADATA", []byte(metadata), plain}, {info + "WHEEL", []byte(about), plain}, {info + "licenses/LICENSE", r.license, plain}}

	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	files = append(files, file{info + "RECORD", fmt.Appendf(record, "%sRECORD,,\n", info), plain})
	return archive{"pypi/" + stem + "-py3-none-" + tags + ".whl", files, asZip}
}
