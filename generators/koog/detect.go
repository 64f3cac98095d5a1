package koog

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/generators/internal/code"
	"github.com/skillgen/skillgen/internal/seal"
)

var (
	buildFiles  = []string{"pom.xml", "build.gradle", "build.gradle.kts"}
	sourceRoots = []string{"src/main/kotlin", "src/jvmMain/kotlin", commonRoot, "src/main/java"}
)

// commonRoot is the source root of Multiplatform, which cannot read files.
const commonRoot = "src/commonMain/kotlin"

// module is a Gradle or Maven module.
type module struct {
	dir        string
	root       string // The source root that gets the output.
	pkg        string // The package of its topmost source file.
	packageDir string
	sources    string // The text of all its hand-written source files.
}

// Detect implements [generators.Detector]. It suggests one output for each
// module that runs Koog agents.
func (Generator) Detect(repo generators.Repository) generators.Suggestion {
	suggestion := generators.Suggestion{Comment: "one Kotlin file, for Koog or any JVM program"}
	var packages []string
	for _, m := range agentModules(koogModules(repo), repo.Agents) {
		// Two outputs in one package would hide each other on a class path.
		for slices.Contains(packages, m.pkg) {
			name := "handoff" + strings.ToLower(code.Camel(path.Base(m.dir)))
			m.pkg += "." + name
			m.packageDir = path.Join(m.packageDir, name)
		}
		packages = append(packages, m.pkg)
		suggestion.On = !repo.Adopted
		suggestion.Outputs = append(suggestion.Outputs, m.settings(repo.Agents))
	}
	if suggestion.Outputs == nil {
		return generators.Suggestion{Outputs: [][]generators.Setting{embedSettings(false)}}
	}
	return suggestion
}

func (m module) settings(agents []string) []generators.Setting {
	settings := []generators.Setting{
		{Key: "package", Value: m.pkg},
		{Key: "out", Value: path.Join(m.packageDir, defaultFile)},
	}
	if used := m.usedAgents(agents); used != nil {
		settings = append(settings, generators.Setting{Key: "agents", Value: used, Comment: "those that this module's sources name"})
	}
	return append(settings, embedSettings(m.root == commonRoot)...)
}

func embedSettings(on bool) []generators.Setting {
	return []generators.Setting{
		{Key: "embed", Value: true, Off: !on, Comment: "compile the text in, for a jar or Multiplatform"},
		{Key: "files", Value: true, Off: !on, Comment: "and each skill's files, for readFile"},
	}
}

// usedAgents returns the agents that the sources name: by their constants, or in
// a string, as a hand-written injector names its tiles. It returns nil if they
// name none, or may use any.
func (m module) usedAgents(agents []string) (used []string) {
	if regexp.MustCompile(`\bSubAgent\.(entries|values|valueOf|\*)`).MatchString(m.sources) {
		return nil
	}
	for _, name := range agents {
		byConstant := `\bSubAgent\.` + regexp.QuoteMeta(constant(name)) + `\b`
		byString := `"([\w.-]+/)?` + regexp.QuoteMeta(name) + `"`
		if regexp.MustCompile(byConstant + "|" + byString).MatchString(m.sources) {
			used = append(used, name)
		}
	}
	return used
}

// agentModules leaves out the modules that only support others: those named as test
// doubles, and those that neither make an agent nor name one. It never leaves out all.
func agentModules(modules []module, agents []string) []module {
	double := regexp.MustCompile(`(?i)(^|[/_.-])(mocks?|fakes?|stubs?|tests?|testing|testkit|fixtures)($|[/_.-])`)
	makesAgent := regexp.MustCompile(`\b\w*AIAgent(Service|Config)?\b|\bSubAgent\b|\breadSkill(s|Rules)\b|\baiAgent\b`)
	for _, supports := range []func(module) bool{
		func(m module) bool { return double.MatchString(m.dir) },
		func(m module) bool { return !makesAgent.MatchString(m.sources) && m.usedAgents(agents) == nil },
	} {
		if others := slices.DeleteFunc(slices.Clone(modules), supports); len(others) > 0 {
			modules = others
		}
	}
	return modules
}

// koogModules returns the modules that depend on Koog or import it. A parent's
// build file may name Koog too, so a module with no sources counts only if
// there is no other.
func koogModules(repo generators.Repository) []module {
	dependency := regexp.MustCompile(`(?im)^[ \t]*(?:[^\s#/].*)?(ai\.koog|libs\.[\w.]*koog)`) // On a line that is no comment.
	imports := regexp.MustCompile(`(?m)^import ai\.koog\.`)
	var withSources, empty []module
	seen := map[string]bool{}
	for _, name := range repo.Files {
		dir := path.Dir(name)
		if seen[dir] || !slices.Contains(buildFiles, path.Base(name)) {
			continue
		}
		m := readModule(repo, dir)
		if !dependency.MatchString(readText(repo, name)) && !imports.MatchString(m.sources) {
			continue
		}
		seen[dir] = true
		if m.sources == "" {
			empty = append(empty, m)
		} else {
			withSources = append(withSources, m)
		}
	}
	if withSources == nil && empty != nil {
		return empty[:1]
	}
	return withSources
}

func readModule(repo generators.Repository, dir string) module {
	clause := regexp.MustCompile("(?m)^package[ \t]+([\\w.`]+)")
	m := module{dir: dir}
	var sources strings.Builder
	for _, root := range sourceRoots {
		for _, name := range sourceFiles(repo, path.Join(dir, root)) {
			text := readText(repo, name)
			if strings.Contains(text, seal.Notice) {
				continue
			}
			sources.WriteString(text + "\n")
			match := clause.FindStringSubmatch(text)
			if match != nil && m.pkg == "" {
				m.root = root
				m.pkg = strings.ReplaceAll(match[1], "`", "")
				m.packageDir = path.Dir(name)
			}
		}
	}
	m.sources = sources.String()
	m.pkg = cmp.Or(m.pkg, defaultPackage)
	m.packageDir = cmp.Or(m.packageDir, path.Join(dir, sourceRoots[0], defaultPackage))
	return m
}

func sourceFiles(repo generators.Repository, root string) (names []string) {
	prefix := root + "/"
	for _, name := range repo.Files {
		isSource := path.Ext(name) == ".kt" || path.Ext(name) == ".java"
		if isSource && strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names
}

// readText returns "" for a file that cannot be read, which is then no sign of Koog.
func readText(repo generators.Repository, name string) string {
	data, _ := fs.ReadFile(repo.FS, name)
	return string(data)
}
