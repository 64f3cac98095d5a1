package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/adopt"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/layout"
)

// projectTree is the project, or a sub-project, as a client sees it that starts there.
type projectTree struct {
	generators.Tree
	dir string // "" for the project itself.
}

func (p projectTree) owns(file string) bool { return p.dir == "" || disk.Within(p.dir, file) }

// subProjects returns the folders with agents of their own, which a client that starts in
// start does not load. Their plugins are the whole project's.
func subProjects(d *disk.FS, start string, platforms []generators.Generator) (projects []projectTree) {
	seen := d.Above(start)
	for _, dir := range layout.Folders(d) {
		hasAgents := func(platform generators.Generator) bool {
			reader, ok := platform.(generators.Reader)
			if !ok {
				return false
			}
			top, _, _ := strings.Cut(reader.Layout().AgentDir, "/")
			return d.Holds(dir, top) && d.IsDir(path.Join(dir, reader.Layout().AgentDir))
		}
		if slices.Contains(seen, dir) || strings.Contains("/"+dir, "/.") || !slices.ContainsFunc(platforms, hasAgents) {
			continue
		}
		if d.LeftOutBy(dir) == "" && !d.Holds(dir, ".git") {
			tree := client.Tree(d, dir)
			tree.Folders = func() []string { return nil }
			projects = append(projects, projectTree{tree, dir})
		}
	}
	return projects
}

// projectOf returns the folder below the root in which a client must start to load a file, or ".".
func projectOf(file string, platforms []generators.Generator) string {
	for _, platform := range platforms {
		if reader, ok := platform.(generators.Reader); ok {
			if dir := adopt.ProjectOf(file, reader.Layout()); dir != "." && !disk.Escapes(dir) {
				return dir
			}
		}
	}
	return "."
}
