package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/skillgen/skillgen/generators"
	"github.com/skillgen/skillgen/internal/checkout"
	"github.com/skillgen/skillgen/internal/client"
	"github.com/skillgen/skillgen/internal/config"
	"github.com/skillgen/skillgen/internal/conflict"
	"github.com/skillgen/skillgen/internal/diag"
	"github.com/skillgen/skillgen/internal/disk"
	"github.com/skillgen/skillgen/internal/generated"
	"github.com/skillgen/skillgen/internal/par"
)

// File is a hand-written agent file.
type File struct {
	*generators.AgentFile
	Path   string
	Format string            // The target whose format it has.
	Home   string            // The target in whose folder it is, or "".
	Layout generators.Layout // That of its format.
	Text   string
}

// Reader reads agent files, each once.
type Reader struct {
	// Ignored are the files that were skipped because git ignores them.
	Ignored []string
	// Bare are the hand-written files, other than a README, that have no agent's front matter.
	Bare []string

	disk      *disk.FS
	clients   []client.Client
	generated *generated.Files
	seen      map[string]bool // Files and folders, without links.
	leftOut   leftOut
}

// NewReader returns a reader of the platforms' formats.
func NewReader(d *disk.FS, platforms []generators.Generator) *Reader {
	return &Reader{disk: d, clients: client.All(d, platforms, "."), generated: generated.In(d), seen: map[string]bool{}}
}

// Read reads the agents in a file or folder that it has not read before. It passes
// over skillgen's own files, what git ignores, and Markdown that is no agent.
func (r *Reader) Read(written config.Name) ([]File, diag.List) {
	top, err := r.disk.Find(written.Text)
	if err != nil {
		return nil, diag.List{checkout.Problem(r.disk, written.Pos, top, err)}
	}
	if r.isLeftOut(top) || !r.isNew(top) {
		return nil, nil
	}
	ignoredBefore, leftBefore := len(r.Ignored), len(r.leftOut.met)
	files, problems := r.readAll(top)
	if len(files) == 0 && len(problems) == 0 && len(r.leftOut.met) == leftBefore {
		problem := noAgent(r.disk, top, written.Pos)
		if len(r.Ignored) > ignoredBefore {
			problem.Message += ", apart from what git ignores (" + r.disk.LeftOutBy(r.Ignored[ignoredBefore]) + ")"
		}
		problems.Add(problem)
	}
	return files, problems.WithCode(diag.Source)
}

// Search is [Reader.Read] for a place that the user has not named, and that need not
// exist or hold an agent. It returns no warnings.
func (r *Reader) Search(place string) ([]File, diag.List) {
	info, err := r.disk.Stat(place)
	switch {
	case err != nil, !info.IsDir() && !isMarkdown(place), !r.isNew(place):
		return nil, nil
	case !info.IsDir() && r.disk.LeftOutBy(place) != "":
		r.Ignored = append(r.Ignored, place)
		return nil, nil
	}
	files, problems := r.readAll(place)
	return files, slices.DeleteFunc(problems, func(p *diag.Problem) bool { return p.Warning })
}

func (r *Reader) readAll(top string) ([]File, diag.List) {
	names := []string{top}
	if r.disk.IsDir(top) {
		names = r.markdownFiles(top)
	}
	files, found := make([]File, len(names)), make([]diag.List, len(names))
	par.Each(names, func(i int, name string) { files[i], found[i] = r.readFile(name) })
	for i, file := range files {
		if file.Path != "" && file.AgentFile == nil && found[i] == nil && !strings.EqualFold(path.Base(file.Path), "README.md") {
			r.Bare = append(r.Bare, file.Path)
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return f.AgentFile == nil }), slices.Concat(found...).WithCode(diag.Source)
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

func (r *Reader) isNew(name string) bool {
	resolved, err := r.disk.Real(name)
	isNew := err != nil || !r.seen[resolved] // Reading it gives the error.
	r.seen[resolved] = true
	return isNew
}

// FrontMatterRemedy says how a Markdown file becomes an agent.
const FrontMatterRemedy = "start each agent's file with `name` and `description` between two lines of ---"

func noAgent(d *disk.FS, name string, pos diag.Pos) *diag.Problem {
	if d.IsDir(name) {
		return diag.Warnf(pos, "%s holds no hand-written agent", name).
			WithCode(diag.EmptyFolder).Hint("%s; or correct the path, or remove it from `adopt`", FrontMatterRemedy)
	}
	return diag.Errorf(pos, "%s is not a hand-written agent", name).Hint("name a Markdown file whose front matter has `name` and `description`")
}

// markdownFiles also returns what cannot be listed or followed, since reading it says why.
func (r *Reader) markdownFiles(dir string) (names []string) {
	_ = disk.Walk(r.disk, dir, func(e disk.Entry) disk.Step { // The caller has listed it.
		_, err := r.disk.Real(e.Path)
		switch {
		case r.isLeftOut(e.Path):
		case !e.Dir && !isMarkdown(e.Base) && err == nil:
		case r.disk.LeftOutBy(e.Path) != "":
			r.Ignored = append(r.Ignored, e.Path)
		case e.Err != nil:
			names = append(names, e.Path)
		case !r.isNew(e.Path):
		case e.Dir:
			return disk.Enter
		default:
			names = append(names, e.Path)
		}
		return disk.Skip
	})
	return names
}

// readFile returns a file with no agent for one that is to be skipped.
func (r *Reader) readFile(name string) (File, diag.List) {
	in, err := r.disk.ReadTextOnce(name)
	if err != nil {
		return File{}, diag.List{disk.Problem(diag.Pos{File: name}, name, err)}
	}
	if r.generated.Has(in.Name, in.Text) {
		return File{}, nil
	}
	c, atHome := r.clientOf(in)
	if problem := checkout.Refuse(r.disk, in); problem != nil && (problem.Code != diag.Conflict || mayBeAgent(c, in)) {
		return File{}, diag.List{problem}
	}
	file := File{Path: in.Name, Format: c.Target, Layout: c.Layout, Text: in.Text}
	if atHome {
		file.Home = c.Target
	}
	var problems diag.List
	file.AgentFile, problems = c.ReadAgent(in.Name, in.Text)
	return file, problems
}

// mayBeAgent reports whether a file with a merge conflict may be an agent. Notes
// among the agents reach no copy, so their markers do no harm.
func mayBeAgent(c client.Client, in disk.Input) bool {
	ours, theirs := conflict.Sides(in.Text)
	return slices.ContainsFunc([]string{in.Text, ours, theirs}, func(text string) bool {
		agent, problems := c.ReadAgent(in.Name, text)
		return agent != nil || problems != nil
	})
}

// clientOf returns the client whose format a file has: the one in whose folder it is.
// Failing that, it chooses among those that load it from a plugin, or else among all,
// by the longest ending that the file has and then by the order of the platforms.
func (r *Reader) clientOf(in disk.Input) (best client.Client, atHome bool) {
	for _, c := range r.clients {
		realDir, _ := r.disk.Real(c.AgentDir) // A folder beyond reach holds no adopted file.
		if disk.Within(c.AgentDir, in.Name) || disk.Within(realDir, in.Real) {
			return c, true
		}
	}
	var loaders []client.Client
	for _, c := range r.clients {
		if ProjectOf(in.Name, c.Layout) != "." {
			return c, false
		}
		if c.InPlugin(in.Name) {
			loaders = append(loaders, c)
		}
	}
	if loaders == nil {
		loaders = r.clients
	}
	fit := func(c client.Client) int {
		if !strings.HasSuffix(in.Name, c.Suffix) {
			return 0
		}
		return len(c.Suffix)
	}
	return slices.MaxFunc(loaders, func(a, b client.Client) int { return fit(a) - fit(b) }), false
}

// ProjectOf returns the folder of the project whose own agent a file is. That is "."
// unless it is another project's, in the same repository.
func ProjectOf(file string, layout generators.Layout) string {
	if project, _, found := strings.Cut(file, "/"+layout.AgentDir+"/"); found {
		return project
	}
	return "."
}
