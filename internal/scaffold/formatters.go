package scaffold

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/report"
)

// formatter is a tool that rewrites some outputs. A copy in the bundle can have no
// comment that keeps a tool off, and a few tools overlook those of the other files.
type formatter struct {
	name     string
	configs  string // Matches the names of its own files in the project's root.
	sign     string // Matches its mention in a manifest there.
	where    string // Where its ignore lines go.
	quoted   bool
	negated  bool
	rewrites func(d *Draft, settings string) []string // The outputs beside the bundle. It may be nil.
}

var formatters = []formatter{
	{name: "Prettier", configs: `\.prettier|prettier\.config\.`, sign: `"prettier"\s*:`, where: ".prettierignore", rewrites: (*Draft).withSemicolons},
	{name: "Oxfmt", configs: `\.oxfmtrc`, sign: `"oxfmt"\s*:`, where: ".prettierignore", rewrites: (*Draft).withSemicolons},
	{
		name: "Biome", configs: `\.?biome\.json`, sign: `"@biomejs/biome"\s*:`, where: `files.includes in biome.json, after "**"`,
		quoted: true, negated: true, rewrites: (*Draft).markdownPlaces,
	},
	{name: "ESLint", configs: `eslint\.config\.`, sign: `"eslint"\s*:`, where: "globalIgnores in its configuration", quoted: true},
	{name: "markdownlint", configs: `\.markdownlint`, sign: `"markdownlint-cli"\s*:`, where: ".markdownlintignore"},
	{name: "Ruff", configs: `\.?ruff\.toml`, sign: `(?m)^\[tool\.ruff\b`, where: "extend-exclude in its configuration", quoted: true},
	{name: "Black", sign: `(?m)^\[tool\.black\]`, where: "extend-exclude in pyproject.toml"},
}

// Ignores returns the lines that the project's formatters lack, and need to leave the outputs alone.
func (d *Draft) Ignores() (ignores []report.Ignore) {
	for _, f := range formatters {
		settings, used := d.settingsOf(f)
		if !used {
			continue
		}
		var paths []string
		if d.bundle != "" {
			paths = []string{d.bundle}
		}
		if f.rewrites != nil {
			paths = append(paths, f.rewrites(d, settings)...)
		}
		ignore := report.Ignore{Tool: f.name, Where: f.where}
		for _, name := range paths {
			if !strings.Contains(settings, name) {
				ignore.Lines = append(ignore.Lines, f.line(name))
			}
		}
		if ignore.Lines != nil {
			ignores = append(ignores, ignore)
		}
	}
	return ignores
}

func (f formatter) line(name string) string {
	if f.negated {
		name = "!" + name
	}
	if f.quoted {
		return `"` + name + `",`
	}
	return name
}

// settingsOf returns the text of the root's files that configure or name a formatter.
func (d *Draft) settingsOf(f formatter) (settings string, used bool) {
	configs, sign := regexp.MustCompile(`^(?:`+f.configs+`)`), regexp.MustCompile(f.sign)
	entries, _ := d.disk.List(".") // What cannot be read is no sign of a formatter.
	for _, entry := range entries {
		name := entry.Name()
		isConfig := f.configs != "" && configs.MatchString(name)
		if !isConfig && name != "package.json" && name != "pyproject.toml" {
			continue
		}
		if in, _ := d.disk.ReadText(name); isConfig || sign.MatchString(in.Text) {
			settings, used = settings+in.Text+"\n", true
		}
	}
	return settings, used
}

// withSemicolons returns the TypeScript outputs if the settings drop semicolons, which
// Prettier does even in a statement that it is told to ignore.
func (d *Draft) withSemicolons(settings string) (paths []string) {
	if !regexp.MustCompile(`\bsemi\W+false|--no-semi`).MatchString(settings) {
		return nil
	}
	for _, t := range d.targets {
		for _, setting := range slices.Concat(t.Outputs...) {
			if name, _ := setting.Value.(string); t.On && !setting.Off && path.Ext(name) == ".ts" {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// markdownPlaces returns where the targets write Markdown, whose front matter Biome breaks.
func (d *Draft) markdownPlaces(string) (patterns []string) {
	for _, t := range d.targets {
		for _, place := range t.Places {
			if t.On && path.Ext(place.Pattern) == ".md" {
				patterns = append(patterns, place.Pattern)
			}
		}
	}
	return patterns
}
