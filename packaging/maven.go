package main

import (
	"fmt"
	"io"
	"strings"
)

// mavenGroup is also the group in gradle/build.gradle.
const mavenGroup = "io.github.skillgen"

const pom = `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>%s</groupId>
  <artifactId>skillgen</artifactId>
  <version>%s</version>
  <packaging>pom</packaging>
  <name>skillgen</name>
  <description>%s</description>
  <url>https://%s</url>
  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>
</project>
`

func (r release) mavenPOM() archive {
	return r.mavenFile(".pom", fmt.Appendf(nil, pom, mavenGroup, r.semantic, summary, module))
}

// mavenBinary is named as protoc's are, with the type "exe" on every system.
func (r release) mavenBinary(p platform, binary []byte) archive {
	return r.mavenFile("-"+p.classifier+".exe", binary)
}

func (r release) mavenFile(suffix string, data []byte) archive {
	path := fmt.Sprintf("maven/%s/skillgen/%s/skillgen-%[2]s%s", strings.ReplaceAll(mavenGroup, ".", "/"), r.semantic, suffix)
	return archive{path, []file{{data: data}}, asIs}
}

// asIs encodes a package that is one bare file.
func asIs(w io.Writer, files []file) error {
	_, err := w.Write(files[0].data)
	return err
}
