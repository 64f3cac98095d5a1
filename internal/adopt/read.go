package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/par"
	"github.com/skillgen/skillgen/internal/seal"
)

// maxDepth ends the walk through a link to a folder above.
const maxDepth = 16

// File is a hand-written agent file.
type File struct {
	*generators.AgentFile
	Path   string
	Format string            // The target whose format it has.
	Home   string            // The target in whose folder it lies, or "".
	Layout generators.Layout // That of its format.
	Text   string
}

// format is a platform that can read its own agent files.
type format struct {
	generators.Layout
	target  string
	reader  generators.Reader
	realDir string // AgentDir with links resolved.
}

func formats(d *disk.FS, platforms []generators.Generator) (all []format) {
	for _, g := range platforms {
		if reader, ok := g.(generators.Reader); ok {
			f := format{Layout: reader.Layout(), target: g.Target().Name, reader: reader}
			f.realDir, _ = d.Real(f.AgentDir) // A folder beyond reach holds no adopted file.
			all = append(all, f)
		}
	}
	return all
}

// Read reads the agents in the given files and folders, each once. It passes
// over skillgen's own files, and Markdown that is no agent.
func Read(d *disk.FS, paths []config.Name, platforms []generators.Generator) (files []File, problems diag.List) {
	known, seen := formats(d, platforms), map[string]bool{}
	for _, written := range paths {
		top, err := d.Find(written.Text)
		if err != nil {
			problems.Add(checkout.Problem(d, written.Pos, top, err))
			continue
		}
		resolved, _ := d.Real(top)
		repeated, before := seen[resolved], len(problems)
		names := markdownFiles(d, top, maxDepth, seen)
		read, found := make([]File, len(names)), make([]diag.List, len(names))
		par.Each(names, func(i int, name string) { read[i], found[i] = readFile(d, name, known) })
		problems.Add(slices.Concat(found...)...)
		read = slices.DeleteFunc(read, func(f File) bool { return f.AgentFile == nil || f.Generated })
		files = append(files, read...)
		if len(read) == 0 && !repeated && len(problems) == before {
			problems.Add(noAgent(d, top, written.Pos))
		}
	}
	return files, problems.WithCode(diag.Source)
}

func noAgent(d *disk.FS, name string, pos diag.Pos) *diag.Problem {
	if d.IsDir(name) {
		return diag.Warnf(pos, "%s holds no hand-written agent", name).
			WithCode(diag.EmptyFolder).Hint("correct the path, or remove it from `adopt`")
	}
	return diag.Errorf(pos, "%s is no hand-written agent", name).Hint("name a Markdown file whose front matter has `name` and `description`")
}

// markdownFiles returns those at or below name that are not yet seen.
func markdownFiles(d *disk.FS, name string, depth int, seen map[string]bool) (names []string) {
	resolved, err := d.Real(name)
	if err != nil {
		return []string{name} // Reading it says why.
	}
	if seen[resolved] || depth == 0 {
		return nil
	}
	entries, err := d.List(name)
	if disk.Missing(err) && !strings.EqualFold(path.Ext(name), ".md") {
		return nil
	}
	seen[resolved] = true
	if err != nil {
		return []string{name}
	}
	for _, entry := range entries {
		if entry.Name() != "node_modules" && entry.Name() != ".git" {
			names = append(names, markdownFiles(d, path.Join(name, entry.Name()), depth-1, seen)...)
		}
	}
	return names
}

func readFile(d *disk.FS, name string, known []format) (File, diag.List) {
	in, err := d.ReadText(name)
	if err != nil {
		return File{}, diag.List{disk.Problem(diag.Pos{File: name}, name, err)}
	}
	if problem := checkout.Refuse(d, in); problem != nil && !seal.Marked(in.Text) {
		return File{}, diag.List{problem}
	}
	f, atHome := formatOf(in, known)
	file := File{Path: in.Name, Format: f.target, Layout: f.Layout, Text: in.Text}
	if atHome {
		file.Home = f.target
	}
	var problems diag.List
	file.AgentFile, problems = f.reader.ReadAgent(in.Name, in.Text)
	return file, problems
}

// formatOf goes by the folder that a file lies in, else by the longest ending
// that it has, else by the order of the platforms.
func formatOf(in disk.Input, known []format) (f format, atHome bool) {
	for _, f := range known {
		if strings.HasPrefix(in.Name, f.AgentDir+"/") || strings.HasPrefix(in.Real, f.realDir+"/") {
			return f, true
		}
	}
	best, longest := known[0], 0
	for _, f := range known {
		if strings.Contains(in.Name, "/"+f.AgentDir+"/") { // Another project's, in the same repository.
			return f, false
		}
		if len(f.Suffix) > longest && strings.HasSuffix(in.Name, f.Suffix) {
			best, longest = f, len(f.Suffix)
		}
	}
	return best, false
}
