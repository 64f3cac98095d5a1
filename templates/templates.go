// Package templates holds the text/template files of the generators, in a
// folder for each target. It serves them alone, and is no stable API.
package templates

import "embed"

// FS holds the templates.
//
//go:embed */*.tmpl
var FS embed.FS
