package code

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
)

// PythonFolder returns the source folder of the topmost Python project that depends
// on a package whose name matches packages, or "".
func PythonFolder(repo generators.Repository, packages string) string {
	// The name is at the start of a line or of a string, or after "=" in setup.cfg.
	dependency := regexp.MustCompile(`(?im)^(?:[ \t]*|[^#\n]*["']|install_requires *= *)(?:` + packages + `)[ \t]*(?:["'\[<>=!~;@#]|$)`)
	project := folderWith(repo, dependency, func(name string) bool {
		isRequirements := strings.HasPrefix(name, "requirements") && path.Ext(name) == ".txt"
		return isRequirements || slices.Contains([]string{"pyproject.toml", "setup.py", "setup.cfg", "Pipfile"}, name)
	})
	if project == "" {
		return ""
	}
	return PythonSources(repo, project)
}

// PythonSources returns the folder from which a module of a Python project gets into
// its wheel: the package of the project's name, or else the topmost under src. For a
// project of loose modules, it is their folder.
func PythonSources(repo generators.Repository, project string) string {
	src := path.Join(project, "src")
	name := pythonProjectName(repo, project)
	var packages []string
	loose := project
	for _, file := range repo.Files {
		dir := path.Dir(file)
		inSrc := strings.HasPrefix(file, src+"/")
		switch {
		case path.Base(file) == "__init__.py" && (inSrc || path.Dir(dir) == project) && pythonName(path.Base(dir)) == name:
			return dir
		case path.Base(file) == "__init__.py" && inSrc && path.Base(dir) != "tests":
			packages = append(packages, dir)
		case path.Ext(file) == ".py" && inSrc && loose == project:
			loose = dir
		}
	}
	return append(packages, loose)[0]
}

func pythonProjectName(repo generators.Repository, project string) string {
	key := regexp.MustCompile(`(?m)(?:^[ \t]*|setup\()name[ \t]*=[ \t]*["']?([\w.-]+)`)
	for _, manifest := range []string{"pyproject.toml", "setup.cfg", "setup.py"} {
		data, _ := fs.ReadFile(repo.FS, path.Join(project, manifest))
		if match := key.FindSubmatch(data); match != nil {
			return pythonName(string(match[1]))
		}
	}
	return ""
}

// pythonName spells a project's name as its package does.
func pythonName(name string) string {
	return strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(name))
}

// TypeScriptFolder returns the source folder of the topmost npm package that
// depends on a package whose name matches packages, or "".
func TypeScriptFolder(repo generators.Repository, packages string) string {
	dependency := regexp.MustCompile(`[dD]ependencies"\s*:\s*\{[^}]*"(?:` + packages + `)"\s*:`)
	folder := folderWith(repo, dependency, func(name string) bool { return name == "package.json" })
	if folder == "" {
		return ""
	}
	src := path.Join(folder, "src")
	if info, err := fs.Stat(repo.FS, src); err == nil && info.IsDir() {
		return src
	}
	return folder
}

func folderWith(repo generators.Repository, dependency *regexp.Regexp, isManifest func(name string) bool) string {
	for _, name := range repo.Files {
		if !isManifest(path.Base(name)) {
			continue
		}
		// A manifest that cannot be read counts as empty.
		if data, _ := fs.ReadFile(repo.FS, name); dependency.Match(data) {
			return path.Dir(name)
		}
	}
	return ""
}

// Suggest returns the settings of a target that writes out and compiles files in.
// It offers the target only if the project uses a framework for it.
func Suggest(repo generators.Repository, used bool, comment, out string) generators.Suggestion {
	if !used {
		comment = ""
	}
	return generators.Suggestion{On: used && !repo.Adopted, Comment: comment, Outputs: [][]generators.Setting{{
		{Key: "out", Value: out},
		{Key: FilesOption.Name, Value: true, Comment: "compile in each skill's files, for an agent to read"},
	}}}
}
