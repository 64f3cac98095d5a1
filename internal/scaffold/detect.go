package scaffold

import (
	"io/fs"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/internal/disk"
)

// findings are the modules that depend on a framework; of each kind, the one
// nearest the root.
type findings struct {
	python, typescript string // The folder for the module.
	koog               *kotlinModule
}

type kotlinModule struct {
	root     string // Its source root.
	dir, pkg string // Those of its topmost Kotlin file, if it has one.
}

var skipped = []string{"node_modules", "build", "target", "dist", "out", "vendor", "venv", "site-packages", "testdata"}

// files yields the files below dir, the shallowest first.
func files(d *disk.FS, dir string, skip []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
			entries, _ := d.List(queue[0])
			for _, entry := range entries {
				name := path.Join(queue[0], entry.Name())
				switch {
				case strings.HasPrefix(entry.Name(), ".") || entry.Type()&fs.ModeSymlink != 0:
				case !entry.IsDir():
					if !yield(name) {
						return
					}
				case !slices.Contains(skip, entry.Name()):
					queue = append(queue, name)
				}
			}
		}
	}
}

func detect(d *disk.FS) (found findings) {
	// Each pattern takes a line that is no comment.
	code := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?im)^[ \t]*(?:[^\s#/].*)?` + pattern) }
	var (
		koog       = code(`(ai\.koog|libs\.[\w.]*koog)`)
		python     = code(`claude[-_.]agent[-_.]sdk`)
		typescript = code(`"@anthropic-ai/claude-agent-sdk"\s*:`)
	)
	for name := range files(d, ".", skipped) {
		has := func(pattern *regexp.Regexp) bool {
			in, _ := d.ReadText(name)
			return pattern.MatchString(in.Text)
		}
		switch dir, base := path.Dir(name), path.Base(name); {
		case slices.Contains([]string{"pom.xml", "build.gradle", "build.gradle.kts"}, base):
			// A parent's build file may name Koog, and have no sources.
			if (found.koog == nil || found.koog.dir == "") && has(koog) {
				if module := kotlinIn(d, dir); found.koog == nil || module.dir != "" {
					found.koog = module
				}
			}
		case slices.Contains([]string{"pyproject.toml", "setup.py", "setup.cfg", "Pipfile"}, base) ||
			strings.HasPrefix(base, "requirements") && path.Ext(base) == ".txt":
			if found.python == "" && has(python) {
				found.python = dir
			}
		case base == "package.json" && found.typescript == "" && has(typescript):
			if found.typescript = dir; d.IsDir(path.Join(dir, "src")) {
				found.typescript = path.Join(dir, "src")
			}
		}
	}
	return found
}

func kotlinIn(d *disk.FS, module string) *kotlinModule {
	clause := regexp.MustCompile("(?m)^package[ \t]+([\\w.`]+)")
	roots := []string{"src/main/kotlin", "src/jvmMain/kotlin", "src/commonMain/kotlin", "src/main/java"}
	for _, root := range roots {
		root = path.Join(module, root)
		for name := range files(d, root, nil) {
			if path.Ext(name) != ".kt" && path.Ext(name) != ".java" {
				continue
			}
			in, _ := d.ReadText(name)
			if match := clause.FindStringSubmatch(in.Text); match != nil {
				return &kotlinModule{root, path.Dir(name), strings.ReplaceAll(match[1], "`", "")}
			}
		}
	}
	return &kotlinModule{root: path.Join(module, roots[0])}
}
